"""A table of pays, to each symbol's pay by count."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_ROWS, MAX_SYMBOLS
from luckyqt.formats.importing.pay_cells import Count, count_in, pay_in, thousands_marks
from luckyqt.formats.importing.pay_layouts import Entry, entries_of
from luckyqt.formats.strips.cells import Row, TableCell, cell_name
from luckyqt.formats.strips.gaps import Warn
from luckyqt.formats.strips.spelling import KnownNames, fold, tidy
from luckyqt.formats.strips.stops import symbol_name
from luckyqt.language import tr

Pays = dict[str, dict[int, int]]

MAX_COUNT = MAX_REELS * MAX_ROWS
_Step = tuple[Count, int | None, Entry]


def pays_of_cells(
    cells: Sequence[Sequence[str]], known: Collection[str] = (), warn: Warn = lambda _: None
) -> Pays:
    """As `pays_in`, for rows of text with their headings. Messages call the first cell A1."""
    names, rows = KnownNames(known), []
    for number, texts in enumerate(cells, 1):
        filled = {
            at: TableCell(cell_name(at, number), t, names) for at, t in enumerate(texts) if fold(t)
        }
        rows += [Row(number, filled)] if filled else []
    return pays_in(rows, known, warn)


def pays_in(rows: list[Row], known: Collection[str], warn: Warn) -> Pays:
    """A symbol that pays nothing is left out. Raises `PaytableError`."""
    entries = entries_of(rows, warn) if rows else []
    thousands = thousands_marks(entry.pay for entry in entries)
    names = KnownNames(known)
    spellings: dict[str, str] = {}
    steps: dict[str, list[_Step]] = {}
    for entry in entries:
        count, pay = count_in(entry.how_many), pay_in(entry.pay, thousands)
        assert count
        if pay and not entry.symbol.folded:
            raise entry.symbol.error(tr("the pay at {cell} has no symbol.", cell=entry.pay.place))
        if entry.symbol.folded:
            name = symbol_name(entry.symbol, set(), names)
            if name not in known:
                name = spellings.setdefault(fold(name), tidy(name))
            steps.setdefault(name, []).append((count, pay, entry))
    pays = {name: table for name, own in steps.items() if (table := _by_count(own, warn))}
    if not pays:
        raise PaytableError(tr("The table holds no pays."))
    if len(pays) > MAX_SYMBOLS:
        _, _, extra = steps[[*pays][MAX_SYMBOLS]][0]
        raise extra.symbol.error(
            tr("the table is over the limit of {limit:,} symbols.", limit=MAX_SYMBOLS)
        )
    return pays


def _by_count(steps: list[_Step], warn: Warn) -> dict[int, int]:
    """The highest count reached applies, so a 0 is kept only where it ends a pay."""
    if not any(pay for _, pay, _ in steps):
        return {}
    steps = sorted(steps, key=lambda step: step[0].least)
    for (low, _, first), (high, _, second) in pairwise(steps):
        if high.least <= low.most:
            raise second.pay.error(
                tr(
                    "“{symbol}” already has a pay for {n}, at {cell}. Select only one of them.",
                    symbol=second.symbol.shown,
                    n=high.least,
                    cell=first.pay.place,
                )
            )
    table: dict[int, int] = {}
    below = 0
    for count, pay, entry in steps:
        if pay and not 1 <= count.least <= MAX_COUNT:
            raise entry.how_many.error(
                tr("a count is from 1 to {most}, not {n}.", most=MAX_COUNT, n=count.least)
            )
        if pay is None:
            if below:
                warn(
                    tr(
                        "{cell} is empty, so that count pays {pay:,}, as the one below it does.",
                        cell=entry.pay.place,
                        pay=below,
                    )
                )
        elif pay or below:
            table[count.least] = below = pay
    return table
