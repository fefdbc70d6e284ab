"""Writing a paytable file with new weights. The original's comments and layout are kept."""

import filecmp
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from pydantic_core import PydanticSerializationError, to_jsonable_python
from tomlkit.items import Array

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.paytable import Paytable, Theme
from luckyqt.engine.rules import Rule, RuleKinds, keys_of, kind_of
from luckyqt.formats.files import decode_text, read_bytes
from luckyqt.formats.paytable_file import read_paytable
from luckyqt.formats.schema import FORMAT
from luckyqt.language import tr
from luckyqt.storage.files import replacing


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
        text = decode_text(read_bytes(paths[0])).replace("\r\n", "\n")
        folder = paths[0].parent.resolve()
        document, needed = tomlkit.parse(text), {p: p.relative_to(folder) for p in paths[1:]}
    else:
        needed = _image_places(paytable, out)
        document = tomlkit.parse(tomlkit.dumps(_keys(paytable, kinds, needed)))
    document["id"] = out.stem if out.stem != paytable.id else f"{out.stem}-tuned"
    document["name"] = name
    _set_weights(document, weights)
    with replacing(out) as scratch:
        scratch.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\n")
        for source, place in needed.items():
            _copy(source, out.parent / place)
        return read_paytable(scratch, kinds).paytable


def _set_weights(document: Any, weights: list[list[int]]) -> None:
    if "weights" not in document:
        document["weights"] = _one_list_a_line(weights)
        return
    for written, wanted in zip(document["weights"], weights, strict=True):
        for stop, weight in enumerate(wanted):
            if written[stop] != weight:
                written[stop] = weight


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
    return places


def _keys(paytable: Paytable, kinds: RuleKinds, images: Mapping[Path, Path]) -> dict[str, Any]:
    """The file for a paytable that was made in Python."""
    keys: dict[str, Any] = {"format": FORMAT}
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
    keys["paylines"] = _one_list_a_line(paytable.paylines)
    keys["reels"] = _one_list_a_line([reel.symbols for reel in paytable.reels])
    if paytable.theme != Theme():
        keys["theme"] = vars(paytable.theme)
    keys["symbols"] = {
        symbol: ({"label": art.label} if art.label != symbol else {})
        | ({"image": images[art.image].as_posix()} if art.image else {})
        for symbol, art in paytable.symbols.items()
    }
    keys["rules"] = [_rule_keys(rule, kinds) for rule in paytable.rules]
    if free := paytable.free_spins:
        keys["free_spins"] = to_jsonable_python(
            {k: v for k, v in vars(free).items() if k != "reels"}
        )
        if free.reels:
            keys["free_spins"]["reels"] = _one_list_a_line([reel.symbols for reel in free.reels])
            keys["free_spins"]["weights"] = _one_list_a_line([reel.weights for reel in free.reels])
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
        keys = to_jsonable_python(keys_of(rule))
    except PydanticSerializationError as error:
        raise unwritable from error
    return {"kind": rule.kind} | {key: value for key, value in keys.items() if value is not None}


def _one_list_a_line(lists: Sequence[Sequence[object]]) -> Array:
    array = tomlkit.array()
    array.extend(map(list, lists))
    return array.multiline(True)
