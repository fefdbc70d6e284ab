"""Writing a copy of a paytable. The original's comments and layout are kept."""

import filecmp
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import PydanticSerializationError, to_jsonable_python

from luckyqt.engine.errors import KeyPath, PaytableError
from luckyqt.engine.features import FeatureKinds
from luckyqt.engine.paytable import FreeSpins, Paytable, Theme, during_of, parts_of
from luckyqt.engine.paytable.fingerprint import part_facts
from luckyqt.engine.paytable.translated import in_english
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import Part, RuleKinds, kind_of
from luckyqt.formats.document import Document
from luckyqt.formats.loading.paytable_file import PaytableFile, load_document
from luckyqt.formats.loading.versions import format_needed
from luckyqt.formats.schema import FIRST_FORMAT
from luckyqt.language import tr
from luckyqt.storage.files import cannot_write


class Origin(NamedTuple):
    """Where a paytable came from."""

    file: Path | None
    """None if it was made in Python."""
    rule_kinds: RuleKinds
    feature_kinds: FeatureKinds

    def load(self, document: Document) -> PaytableFile:
        return load_document(document, self.rule_kinds, feature_kinds=self.feature_kinds)


def write_copy(original: Paytable, origin: Origin, new: Paytable, name: str, out: Path) -> Paytable:
    """Write `out` with the strips of `new` and a new id, and copy the files it needs beside it.

    Returns `out` as it reads back.
    """
    if origin.file:
        document = Document.read(origin.file)
    else:
        needed = _image_places(original, out)
        document = _new_document(_keys(original, origin, needed), out)
    new_id = out.stem if out.stem != original.id else f"{out.stem}-tuned"
    document.edit({("id",): new_id, ("name",): name, **dict(_strip_changes(original, new))})
    if origin.file:
        folder, (_, *others) = origin.file.parent.resolve(), origin.load(document).paths
        document.path, needed = out, {path: path.relative_to(folder) for path in others}
    _copy_beside(out, needed)
    written = origin.load(document).paytable
    document.save()
    return written


def write_as_file(paytable: Paytable, origin: Origin, out: Path) -> None:
    """Write a paytable that was made in Python just as it is, and copy its art beside it."""
    needed = _image_places(paytable, out)
    keys = _keys(paytable, origin, needed)
    if paytable.result_patterns:
        keys = {"result_patterns": paytable.result_patterns, **keys}
    document = _new_document(keys, out)
    _copy_beside(out, needed)
    origin.load(document)
    document.save()


def _new_document(keys: Mapping[str, Any], out: Path) -> Document:
    document = Document(out)
    document.edit({(key,): value for key, value in keys.items()})
    return document


def _copy_beside(out: Path, needed: Mapping[Path, Path]) -> None:
    try:
        out.parent.stat()  # The folders of art are made as needed, but not this one.
        for source, place in needed.items():
            _copy(source, out.parent / place)
    except OSError as error:
        raise cannot_write(out, error) from error


def _strip_changes(old: Paytable, new: Paytable) -> Iterator[tuple[KeyPath, object]]:
    """A key whose value stays is left as it is written, which may be the name of a table."""
    has_new_base = _symbols(old.reels) != _symbols(new.reels)
    if has_new_base:
        yield ("reels",), _symbols(new.reels)
    if _weights(old.reels) != _weights(new.reels):
        yield ("weights",), _weights(new.reels)
    if old.free_spins and new.free_spins and new.free_spins.reels:
        # Free spins that state only one of the two keys take the base reels' symbols.
        may_follow_base = has_new_base and _symbols(old.free_reels) == _symbols(old.reels)
        has_new_weights = _weights(old.free_reels) != _weights(new.free_reels)
        has_new_symbols = _symbols(old.free_reels) != _symbols(new.free_reels)
        if may_follow_base or has_new_symbols or (has_new_weights and not _weights(new.free_reels)):
            yield ("free_spins", "reels"), _symbols(new.free_reels)
        if has_new_weights or not old.free_spins.reels:
            yield ("free_spins", "weights"), _weights(new.free_reels)


def _symbols(reels: tuple[Reel, ...]) -> list[tuple[str, ...]]:
    return [reel.symbols for reel in reels]


def _weights(reels: tuple[Reel, ...]) -> list[tuple[int, ...]] | None:
    """None if all are 1."""
    weights = [reel.weights for reel in reels]
    return weights if {weight for own in weights for weight in own} != {1} else None


def _copy(source: Path, target: Path) -> None:
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    elif not filecmp.cmp(source, target, shallow=False):
        raise PaytableError(
            tr("The new paytable needs {target}, but a different file is there.", target=target)
        )


def _image_places(paytable: Paytable, out: Path) -> dict[Path, Path]:
    """Where each image will be, relative to the new file."""
    folder, places = out.parent.resolve(), {}
    for symbol, art in paytable.symbols.items():
        if art.image and art.image.resolve().is_relative_to(folder):
            places[art.image] = art.image.resolve().relative_to(folder)
        elif art.image:
            stem = re.sub(r"\W", "_", symbol)
            places[art.image] = Path(f"{out.stem}-art", stem + art.image.suffix)
    if backdrop := paytable.theme.backdrop:
        places[backdrop] = Path(f"{out.stem}-art", "backdrop", Path(backdrop).name)
    return places


def _keys(paytable: Paytable, origin: Origin, images: Mapping[Path, Path]) -> dict[str, Any]:
    paytable = in_english(paytable)
    """The file for a paytable that was made in Python."""
    keys: dict[str, Any] = {"format": FIRST_FORMAT}
    for key in (
        "id",
        "name",
        "description",
        "cabinet",
        "rows",
        "cost",
        "max_bet",
        "starting_credits",
        "max_win",
    ):
        keys[key] = getattr(paytable, key)
    keys["paylines"] = paytable.paylines
    keys["reels"] = _symbols(paytable.reels)
    keys["weights"] = _weights(paytable.reels)
    if paytable.theme != Theme():
        keys["theme"] = {key: getattr(paytable.theme, key) for key in ("cabinet", "trim", "reel")}
    if backdrop := paytable.theme.backdrop:
        keys["theme"]["backdrop"] = images[backdrop].as_posix()
    keys["symbols"] = {
        symbol: ({"label": art.label} if art.label != symbol else {})
        | ({"image": images[art.image].as_posix()} if art.image else {})
        for symbol, art in paytable.symbols.items()
    }
    parts = [_part_keys(part, origin) for part in parts_of(paytable)]
    for index, table in enumerate(parts):
        if when := during_of(paytable, index):
            table["during"] = when
    keys["rules"], keys["features"] = (
        parts[: len(paytable.rules)],
        parts[len(paytable.rules) :] or None,
    )
    if paytable.free_spins:
        keys["free_spins"] = _free_spin_keys(paytable.free_spins)
    keys = {key: value for key, value in keys.items() if value is not None}
    return keys | {"format": format_needed(keys, origin.rule_kinds)}


def _free_spin_keys(free: FreeSpins) -> dict[str, Any]:
    keys = {key: getattr(free, key) for key in ("symbol", "awards", "multiplier", "retrigger")}
    for key in ("on_reels", "count", "retrigger_awards", "buy"):
        if getattr(free, key) != getattr(FreeSpins, key):
            keys[key] = getattr(free, key)
    if free.other_symbols:
        keys["symbol"] = [free.symbol, *free.other_symbols]
    if free.reels:
        keys["reels"] = [reel.symbols for reel in free.reels]
        keys["weights"] = [reel.weights for reel in free.reels]
    return keys


def _part_keys(part: Part, origin: Origin) -> dict[str, Any]:
    unwritable = PaytableError(
        tr(
            "“{kind}” cannot be written to a file. Its plugin has to offer it in "
            "luckyqt_rule_kinds or luckyqt_feature_kinds, with keys that TOML can hold.",
            kind=kind_of(part),
        )
    )
    if type(part) not in (origin.rule_kinds.get(part.kind), origin.feature_kinds.get(part.kind)):
        raise unwritable
    try:
        keys = to_jsonable_python(part_facts([part])[0][1])
    except PydanticSerializationError as error:
        raise unwritable from error
    return {"kind": part.kind} | {key: value for key, value in keys.items() if value is not None}
