"""All that the plugins offer, by name."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckyqt.engine.errors import PaytableError, did_you_mean, refuse
from luckyqt.engine.features import Feature, FeatureKinds
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.translated import translated
from luckyqt.engine.paytable.validation import cabinet_problems
from luckyqt.engine.rules import LineRule, RuleKinds, WindowRule
from luckyqt.formats.packs import is_machine_file, is_pack
from luckyqt.language import tr
from luckyqt.registry.names import FIRST_CABINETS, FIRST_PAYTABLES, FIRST_RULE_KINDS, Names

if TYPE_CHECKING:
    from luckyqt.formats.writer import Origin

CabinetMaker = Callable[[Any], Any]

DEFAULT_PAYTABLE = "lucky-sevens"
_BUILT_IN_CABINET = "reels"


@dataclass(frozen=True)
class Loaded:
    """A paytable, and where it came from."""

    paytable: Paytable
    name: str
    """What loads it again: its id, or its absolute path."""
    wallet_key: str
    rule_kinds: RuleKinds
    """What each kind means to this paytable."""
    cabinet: CabinetMaker | None
    """None for the built-in one."""
    paths: tuple[Path, ...] = ()
    """The files that it was read from, the paytable file first."""
    warnings: tuple[str, ...] = ()
    named: frozenset[str] | None = None
    """The symbols that the keys of its file mention. None if it was made in Python."""
    feature_kinds: FeatureKinds = field(default_factory=dict)
    pack: Path | None = None
    """The `.luckyqt` file, if it is from one. Then `paths` are temporary copies."""

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files that the user has, which are watched and must not be written over."""
        return (self.pack,) if self.pack else self.paths

    @property
    def origin(self) -> "Origin":
        from luckyqt.formats.writer import Origin

        return Origin(next(iter(self.paths), None), self.rule_kinds, self.feature_kinds)


class Catalogue:
    def __init__(self) -> None:
        self.rule_kinds = Names[type[LineRule | WindowRule]](
            FIRST_RULE_KINDS, lambda name: tr("the rule kind “{name}” is already taken.", name=name)
        )
        self.feature_kinds = Names[type[Feature]](
            (), lambda name: tr("the feature kind “{name}” is already taken.", name=name)
        )
        self.cabinets = Names[CabinetMaker | None](
            FIRST_CABINETS, lambda name: tr("the cabinet “{name}” is already taken.", name=name)
        )
        self.sources = Names[Paytable | Path](
            FIRST_PAYTABLES, lambda name: tr("the id “{name}” is already taken.", name=name)
        )
        self.cabinets.bundled[_BUILT_IN_CABINET] = None

    @property
    def paytables(self) -> Mapping[str, tuple[str, bool]]:
        """For each name that loads an installed paytable, its id and whether it is bundled."""
        owners = [(id, bundled) for bundled in (True, False) for id in self.sources.of(bundled)]
        return {self.name_of(*owner): owner for owner in owners}

    def name_of(self, id: str, bundled: bool) -> str:
        return _bundled_name(id) if bundled and id in self.sources.users else id

    def is_bundled(self, name: str) -> bool:
        return self.paytables.get(name, ("", False))[1]

    def full_name(self, name: str) -> str:
        """As `Loaded.name` would be, without loading anything."""
        is_file = name not in self.paytables and is_machine_file(name)
        return os.path.realpath(os.path.expanduser(name)) if is_file else name  # noqa: PTH111

    def load(self, name: str) -> Loaded:
        """An installed paytable by its id, or a file by its path. Files are read afresh."""
        # Settings may remember this name from when a user's plugin had the plain one.
        known = {_bundled_name(id): (id, True) for id in self.sources.bundled} | {**self.paytables}
        if name in known:
            return self._load_installed(*known[name])
        # Path's own methods raise for an unknown “~user”, and for a name that is too long.
        path = Path(os.path.expanduser(name))  # noqa: PTH111
        if is_machine_file(name):
            loaded, absolute = self.open(path), self.full_name(name)
            return replace(loaded, name=absolute, wallet_key=f"{loaded.paytable.id}@{absolute}")
        if name and os.path.exists(path):  # noqa: PTH110
            raise PaytableError(f"{name}: {_why_it_is_no_paytable(path)}")
        if not known:
            raise PaytableError(tr("No paytable is available: no enabled plugin offers one."))
        nearby = [path.name for path in Path().glob("*") if is_machine_file(path)]
        raise PaytableError(
            tr("There is no paytable “{name}”.", name=name)
            + did_you_mean(name, [*self.paytables, *nearby])
        )

    def open(self, source: Paytable | Path, bundled: bool = False) -> Loaded:
        kinds, cabinets = self.rule_kinds.seen_by(bundled), self.cabinets.seen_by(bundled)
        features = self.feature_kinds.seen_by(bundled)
        if isinstance(source, Paytable):
            refuse(replace(p, file=source.id) for p in cabinet_problems(source.cabinet, cabinets))
            return Loaded(
                translated(source) if bundled else source,
                source.id,
                source.id,
                kinds,
                cabinets[source.cabinet],
                feature_kinds=features,
            )
        # Late, as pydantic is slow to import and the default machine needs no file.
        if pack := source.absolute() if is_pack(source) else None:
            from luckyqt.formats.packs.reading import read_pack

            file = read_pack(source, kinds, cabinets, features)
        else:
            from luckyqt.formats.loading.paytable_file import read_paytable

            file = read_paytable(source, kinds, cabinets, not bundled, features)
        paths = tuple(path.absolute() for path in file.paths)
        loaded = self.open(file.paytable, bundled)
        return replace(loaded, paths=paths, warnings=file.warnings, named=file.named, pack=pack)

    def _load_installed(self, id: str, bundled: bool) -> Loaded:
        loaded = self.open(self.sources.of(bundled)[id], bundled)
        if loaded.name != id:
            raise PaytableError(
                tr("The id of “{name}” has changed. Restart to install it anew.", name=id)
            )
        # Never the wallet of a user's machine with that id, even while its plugin is disabled.
        wallet_key = _bundled_name(id) if bundled and id not in FIRST_PAYTABLES else id
        return replace(loaded, name=self.name_of(id, bundled), wallet_key=wallet_key)


def _bundled_name(id: str) -> str:
    return f"bundled:{id}"


def _why_it_is_no_paytable(path: Path) -> str:
    if path.is_dir():
        inside = sorted(path.glob("*.toml"))
        return tr("this is a folder, and a paytable is a .toml file.") + (
            " " + tr("Did you mean “{word}”?", word=inside[0]) if inside else ""
        )
    if path.suffix.lower() in (".csv", ".json", ".ods", ".tsv", ".xls", ".xlsm", ".xlsx"):
        return tr(
            "this is a table, and a paytable is a .toml file. “luckyqt new NAME” writes one, which "
            'can take its strips from a CSV, XLSX or JSON table, as in: reels = "{name}"',
            name=path.name,
        )
    if path.suffix.lower() in (".7z", ".gz", ".rar", ".tar", ".zip"):
        return tr("this is an archive. Unpack it, and open the .toml file inside.")
    return tr("this is not a paytable, whose name has to end in .toml or .luckyqt.")
