"""The game itself, but for its strips: pays, rules, features and paylines."""

import json
import re
from collections.abc import Iterator, Sequence

from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.prizes import listed_name, rare_lines_of
from luckyqt.engine.rules import LineRule, Prize, kind_of
from luckyqt.engine.wins import guarded
from luckyqt.language import number, tr, tr_in
from luckyqt.reports.definition import Keys, free_spin_keys, part_keys, top_keys
from luckyqt.reports.entries import Entry, credits, live, whole
from luckyqt.reports.tables import PaylineTable, ReportTable

_RUN = re.compile(r"([1-9][0-9]{0,2}) × (.+)")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_MOST_IN_A_ROW = 16


def part_name(paytable: Paytable, part: int) -> str:
    parts = parts_of(paytable)
    return f"{part + 1}. {kind_of(parts[part])}" if part < len(parts) else "max_win"


def pay_key(part: int, place: int) -> str:
    return f"prize{part}_{place}"


def reel_names(paytable: Paytable) -> list[str]:
    return [tr("Reel {n}", n=n + 1) for n in range(len(paytable.reels))]


def pays_table(paytable: Paytable, prizes: Sequence[Sequence[Prize]]) -> ReportTable:
    """Runs of one symbol share a row, with a column for each count. Column 0 has the others."""
    rows: list[tuple[int, str, dict[int, Entry]]] = []
    for part, own in enumerate(prizes):
        for place, prize in enumerate(own):
            run = _RUN.fullmatch(prize.name)
            count, name = (int(run[1]), run[2]) if run else (0, prize.name)
            if not rows or rows[-1][:2] != (part, name) or count in rows[-1][2]:
                rows.append((part, name, {}))
            rows[-1][2][count] = live(credits(prize.credits), key=pay_key(part, place))
    counts = sorted({count for _, _, pays in rows for count in pays})
    return ReportTable(
        tr("Pays"),
        (tr("Rule"), tr("Combination"), *(f"{number(n)} ×" if n else tr("Pay") for n in counts)),
        [
            (
                part_name(paytable, part),
                listed_name(paytable, name),
                *(pays.get(count, "") for count in counts),
            )
            for part, name, pays in rows
        ],
        note=tr("In credits for each unit bet, before any multiplier."),
    )


def definition_table(paytable: Paytable) -> ReportTable:
    groups = [(tr("Machine"), "", top_keys(paytable))]
    for index, part in enumerate(parts_of(paytable)):
        keys = {"kind": kind_of(part)} | part_keys(paytable, index)
        groups.append((part_name(paytable, index), str(guarded(part, part.describe)), keys))
    if free_spins := free_spin_keys(paytable):
        groups.append(("free_spins", "", free_spins))
    rows = []
    for name, description, keys in groups:
        lines = [f"# {' '.join(description.split())}"] * bool(description) + [*_toml_lines(keys)]
        rows += [("" if place else name, line) for place, line in enumerate(lines)]
    note = tr("As a paytable file has them. Here, reels count from 0.")
    return ReportTable(
        tr("Rules and features"), (tr("Part"), tr_in("of a file", "Keys")), rows, note=note
    )


def paylines_table(paytable: Paytable) -> ReportTable:
    are_used = (
        len(paytable.paylines) > 1
        or any(isinstance(rule, LineRule) for rule in paytable.rules)
        or any(map(rare_lines_of, paytable.features))
    )
    paylines = paytable.paylines if are_used else ()
    return PaylineTable(
        tr("Paylines"),
        (tr("Line"), *reel_names(paytable)),
        [(whole(n), *map(whole, line)) for n, line in enumerate(paylines, 1)],
        note=tr("The row on each reel, from 0 at the top."),
        paylines=paylines,
        height=paytable.rows,
    )


def _toml_lines(keys: Keys, prefix: str = "") -> Iterator[str]:
    for key, value in keys.items():
        name = prefix + _toml_key(key)
        items = value.values() if isinstance(value, dict) else value
        is_long = isinstance(value, dict | list) and (
            len(value) > _MOST_IN_A_ROW or any(isinstance(item, dict) for item in items)
        )
        if is_long and isinstance(value, dict):
            yield from _toml_lines(value, f"{name}.")
        elif is_long:
            yield from (f"{name} = [", *(f"  {_toml(item)}," for item in value), "]")
        elif value is not None:
            yield f"{name} = {_toml(value)}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_toml_key(key)} = {_toml(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _toml_key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _toml(key)
