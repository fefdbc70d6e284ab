"""Writing a paytable file with new weights. The original's comments and layout are kept."""

import filecmp
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError, to_jsonable_python

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.paytable import FreeSpins, Paytable, Theme, during_of
from luckyqt.engine.paytable.fingerprint import rule_facts
from luckyqt.engine.rules import Rule, RuleKinds, kind_of
from luckyqt.formats.document import Document
from luckyqt.formats.paytable_file import load_document
from luckyqt.formats.schema import FIRST_FORMAT
from luckyqt.formats.versions import format_needed
from luckyqt.language import tr
from luckyqt.storage.files import cannot_write


def write_reweighted(
    paytable: Paytable,
    paths: Sequence[Path],
    kinds: RuleKinds,
    weights: list[list[int]],
    name: str,
    out: Path,
) -> Paytable:
    """Write `out` with a new id, and copy the files that it needs beside it.

    `paths` are the files that `paytable` came from, if any. Returns `out` as it reads back.
    """
    if paths:
        document, folder = Document.read(paths[0]), paths[0].parent.resolve()
        document.path, needed = out, {path: path.relative_to(folder) for path in paths[1:]}
    else:
        document, needed = Document(out), _image_places(paytable, out)
        document.edit({(key,): value for key, value in _keys(paytable, kinds, needed).items()})
    new_id = out.stem if out.stem != paytable.id else f"{out.stem}-tuned"
    document.edit({("id",): new_id, ("name",): name, ("weights",): weights})
    try:
        out.parent.stat()  # The folders of art are made as needed, but not this one.
        for source, place in needed.items():
            _copy(source, out.parent / place)
    except OSError as error:
        raise cannot_write(out, error) from error
    written = load_document(document, kinds).paytable
    document.save()
    return written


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


def _keys(paytable: Paytable, kinds: RuleKinds, images: Mapping[Path, Path]) -> dict[str, Any]:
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
    ):
        keys[key] = getattr(paytable, key)
    keys["paylines"] = paytable.paylines
    keys["reels"] = [reel.symbols for reel in paytable.reels]
    if paytable.theme != Theme():
        keys["theme"] = {key: getattr(paytable.theme, key) for key in ("cabinet", "trim", "reel")}
    if backdrop := paytable.theme.backdrop:
        keys["theme"]["backdrop"] = images[backdrop].as_posix()
    keys["symbols"] = {
        symbol: ({"label": art.label} if art.label != symbol else {})
        | ({"image": images[art.image].as_posix()} if art.image else {})
        for symbol, art in paytable.symbols.items()
    }
    keys["rules"] = [_rule_keys(rule, kinds) for rule in paytable.rules]
    for index, table in enumerate(keys["rules"]):
        if when := during_of(paytable, index):
            table["during"] = when
    if paytable.free_spins:
        keys["free_spins"] = _free_spin_keys(paytable.free_spins)
    return keys | {"format": format_needed(keys, kinds)}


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


def _rule_keys(rule: Rule, kinds: RuleKinds) -> dict[str, Any]:
    unwritable = PaytableError(
        tr(
            "The rule “{kind}” cannot be written to a file. Its plugin has to offer it in "
            "luckyqt_rule_kinds, with keys that TOML can hold.",
            kind=kind_of(rule),
        )
    )
    if kinds.get(rule.kind) is not type(rule):
        raise unwritable
    try:
        keys = to_jsonable_python(rule_facts([rule])[0][1])
    except PydanticSerializationError as error:
        raise unwritable from error
    return {"kind": rule.kind} | {key: value for key, value in keys.items() if value is not None}
