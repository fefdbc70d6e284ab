"""The strips, stop by stop and symbol by symbol."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest

from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.reel import Reel
from luckyqt.engine.wins import guarded
from luckyqt.language import tr, tr_in
from luckyqt.odds.figures import Figure
from luckyqt.reports.entries import Entry, live, percent, whole
from luckyqt.reports.sections.game import reel_names
from luckyqt.reports.tables import ReportTable
from luckyqt.reports.window_chances import window_chances


def reel_tables(paytable: Paytable) -> Iterator[ReportTable]:
    yield _window_table(paytable, paytable.reels, tr("Symbols in the window"))
    yield _counts_table(paytable, paytable.reels, tr("Symbol counts"), "count")
    yield _strips_table(paytable, paytable.reels, tr("Strips"))
    if (free := paytable.free_reels) != paytable.reels:
        yield _window_table(paytable, free, tr("Free-spin window"))
        yield _counts_table(paytable, free, tr("Free-spin counts"), "free_count")
        yield _strips_table(paytable, free, tr("Free-spin strips"))
    entry = cache(whole)
    yield ReportTable(
        tr("Result patterns"),
        (tr_in("fixed result of a spin", "Pattern"), *reel_names(paytable)),
        [(entry(n), *map(entry, stops)) for n, stops in enumerate(paytable.result_patterns, 1)],
        note=tr("Each spin takes its stops from one of these, and all are equally likely."),
    )


def _window_table(paytable: Paytable, reels: Sequence[Reel], title: str) -> ReportTable:
    chances = window_chances(paytable, reels)
    rows: list[Sequence[Entry]] = [
        (name, *(percent(Figure(p), 3) for p in (*chances[name].by_reel, chances[name].anywhere)))
        for name in _in_order(paytable, reels)
    ]
    note = tr("The chance of at least one, on any row, as the reels land.")
    return ReportTable(
        title, (tr("Symbol"), *reel_names(paytable), tr("Any reel")), rows, note=note
    )


def _counts_table(paytable: Paytable, reels: Sequence[Reel], title: str, key: str) -> ReportTable:
    counts = [Counter(reel.symbols) for reel in reels]
    rows: list[Sequence[Entry]] = [
        (name, *(live(whole(own[name]), key=f"{key}{row}_{n}") for n, own in enumerate(counts)))
        for row, name in enumerate(_in_order(paytable, reels))
    ]
    totals = [
        live(whole(len(reel)), f"SUM([{key}0_{n}:{key}{len(rows) - 1}_{n}])")
        for n, reel in enumerate(reels)
    ]
    note = ""
    if _are_weighted(reels) or paytable.result_patterns:
        note = tr("The stops are not equally likely, so these counts are not chances.")
    header = (tr("Symbol"), *reel_names(paytable))
    return ReportTable(title, header, [*rows, (tr("Total"), *totals)], note=note, totals=1)


def _strips_table(paytable: Paytable, reels: Sequence[Reel], title: str) -> ReportTable:
    entry, width = cache(whole), len(reels)
    header, readable = (
        [tr_in("place on a strip", "Stop"), *reel_names(paytable)],
        {"reels": range(1, 1 + width)},
    )
    columns: list[Sequence[Entry]] = [[*map(entry, range(max(map(len, reels))))]]
    columns += [reel.symbols for reel in reels]
    note = tr(
        "A reel shows its stop on row {row}, from 0 at the top, and the later stops below it.",
        row=paytable.rows // 2,
    )
    if _are_weighted(reels):
        header += [tr("Weight {n}", n=n + 1) for n in range(width)]
        columns += [[*map(entry, reel.weights)] for reel in reels]
        readable["weights"] = range(1 + width, 1 + 2 * width)
    elif not paytable.result_patterns:
        note += " " + tr("Every stop has a weight of 1.")
    rows = [*zip_longest(*columns, fillvalue="")]
    return ReportTable(title, header, rows, note=note, readable_as=readable)


def _are_weighted(reels: Sequence[Reel]) -> bool:
    return any(set(reel.weights) != {1} for reel in reels)


def _in_order(paytable: Paytable, reels: Sequence[Reel]) -> list[str]:
    """The symbols on `reels`, as the rules and features name them."""
    named = [name for part in parts_of(paytable) for name in guarded(part, part.named_symbols)]
    on_strips = {symbol for reel in reels for symbol in reel.symbols}
    return [name for name in dict.fromkeys([*named, *paytable.symbols]) if name in on_strips]
