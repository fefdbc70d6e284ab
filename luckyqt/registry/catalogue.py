"""All that the plugins offer, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from luckyqt.engine.errors import PaytableError, did_you_mean
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import LineRule, WindowRule
from luckyqt.language import tr

DEFAULT_PAYTABLE = "lucky-sevens"
BUILT_IN_CABINET = "reels"


@dataclass(frozen=True)
class Loaded:
    """A paytable, and where it came from."""

    paytable: Paytable
    name: str
    """What loads it again: its id, or its absolute path."""
    wallet_key: str
    paths: tuple[Path, ...] = ()
    """The files that it was read from, the paytable file first."""
    warnings: tuple[str, ...] = ()


class Catalogue:
    def __init__(self) -> None:
        self.paytables: dict[str, Paytable | Path] = {}
        self.rule_kinds: dict[str, type[LineRule | WindowRule]] = {}
        self.cabinets: dict[str, Callable[[Any], Any]] = {}

    def load(self, name: str) -> Loaded:
        """An installed paytable by its id, or a file by its path. Files are read afresh."""
        if name in self.paytables:
            loaded = self.open(self.paytables[name])
            if loaded.name != name:
                raise PaytableError(
                    tr("The id of “{name}” has changed. Restart to install it anew.", name=name)
                )
            return loaded
        if name.lower().endswith(".toml"):
            path = Path(name).expanduser()
            loaded = self.open(path)
            absolute = str(path.resolve())
            return replace(loaded, name=absolute, wallet_key=f"{loaded.paytable.id}@{absolute}")
        if not self.paytables:
            raise PaytableError(tr("No paytable is available: no enabled plugin offers one."))
        nearby = [path.name for path in Path().glob("*.toml")]
        raise PaytableError(
            tr("There is no paytable “{name}”.", name=name)
            + did_you_mean(name, [*self.paytables, *nearby])
        )

    def open(self, source: Paytable | Path) -> Loaded:
        if isinstance(source, Paytable):
            loaded = Loaded(source, source.id, source.id)
        else:
            # Late, as pydantic is slow to import and the default machine needs no file.
            from luckyqt.formats.paytable_file import read_paytable

            file = read_paytable(source, self.rule_kinds)
            paths = tuple(path.absolute() for path in file.paths)
            loaded = Loaded(file.paytable, file.paytable.id, file.paytable.id, paths, file.warnings)
        cabinet, known = loaded.paytable.cabinet, [BUILT_IN_CABINET, *self.cabinets]
        if cabinet not in known:
            place = source if isinstance(source, Path) else source.id
            raise PaytableError(
                tr("{place}: cabinet: unknown cabinet “{name}”.", place=place, name=cabinet)
                + did_you_mean(cabinet, known)
            )
        return loaded
