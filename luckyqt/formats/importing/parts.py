"""A selection of cells as one part of a machine, held against what the machine has already."""

from dataclasses import dataclass, replace
from enum import Enum
from itertools import chain

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_SYMBOLS
from luckyqt.formats.importing.paylines import likely_top_row, lines_in, paylines_of
from luckyqt.formats.importing.pays import Pays, pays_in
from luckyqt.formats.strips import strips_in, weights_in
from luckyqt.formats.strips.area import Area
from luckyqt.formats.strips.book import Sheet
from luckyqt.formats.strips.cells import Row, first_few
from luckyqt.formats.strips.gaps import Warn
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.formats.strips.weights.numbers import Figures
from luckyqt.language import tr, tr_count

_NAMES_LISTED = 8
# More than any table of pays or paylines has, with all its headings and remarks.
_MAX_CELLS = 10_000


class Part(Enum):
    """Each has the name of its field in `Imported`."""

    REELS = "reels"
    FREE_REELS = "free_reels"
    WEIGHTS = "weights"
    FREE_WEIGHTS = "free_weights"
    PAYS = "pays"
    PAYLINES = "paylines"


@dataclass(frozen=True)
class Imported:
    """What was taken. Rows of paylines count from 0 at the top."""

    reels: list[list[str]] | None = None
    free_reels: list[list[str]] | None = None
    weights: list[list[int]] | None = None
    free_weights: list[list[int]] | None = None
    pays: Pays | None = None
    paylines: list[list[int]] | None = None


@dataclass(frozen=True, kw_only=True)
class Shape:
    """What an import needs to know of the machine."""

    symbols: tuple[str, ...]
    lengths: tuple[int, ...]
    """The stops on each base reel."""
    rows: tuple[int, ...]
    """The rows of each reel."""
    free_lengths: tuple[int, ...] = ()
    """Empty if the free spins have no strips of their own."""

    def after(self, taken: Imported) -> "Shape":
        names = chain(self.symbols, *taken.reels or (), *taken.free_reels or (), taken.pays or ())
        shape = replace(self, symbols=tuple(dict.fromkeys(names)))
        if taken.reels:
            rows = self.rows + (max(self.rows, default=1),) * len(taken.reels)
            shape = replace(shape, lengths=(*map(len, taken.reels),), rows=rows[: len(taken.reels)])
        if taken.free_reels:
            shape = replace(shape, free_lengths=(*map(len, taken.free_reels),))
        return shape


@dataclass(frozen=True)
class Reading:
    """What a selection holds, or its problem."""

    taken: Imported | None = None
    problem: str = ""
    warnings: tuple[str, ...] = ()
    top_row: int | None = None
    """For paylines, the number that their top row was taken to have."""


def read_part(
    sheet: Sheet, area: Area, part: Part, machine: Shape, top_row: int | None = None
) -> Reading:
    """With no `top_row`, paylines count from whichever number is likelier."""
    warnings: list[str] = []
    warn = warnings.append
    try:
        if part is Part.PAYS:
            pays = pays_in(_small(sheet, area, machine), machine.symbols, warn)
            _warn_of_new([*pays], machine, warn)
            taken = Imported(pays=pays)
        elif part is Part.PAYLINES:
            if not machine.rows:
                raise PaytableError(tr("The machine has no reels yet. Import its strips first."))
            lines = lines_in(_small(sheet, area, machine), machine.rows, warn)
            top_row = likely_top_row(lines, machine.rows, warn) if top_row is None else top_row
            taken = Imported(paylines=paylines_of(lines, machine.rows, top_row, warn))
        elif part is Part.REELS:
            taken = Imported(reels=_strips(sheet, area, machine, warn))
        elif part is Part.FREE_REELS:
            taken = Imported(free_reels=_free_strips(sheet, area, machine, warn))
        elif part is Part.WEIGHTS:
            taken = Imported(weights=_weights(sheet, area, machine.lengths, warn))
        else:
            lengths = machine.free_lengths or machine.lengths
            taken = Imported(free_weights=_weights(sheet, area, lengths, warn))
    except PaytableError as error:
        return Reading(problem=str(error), top_row=top_row)
    return Reading(taken, warnings=tuple(warnings), top_row=top_row)


def _small(sheet: Sheet, area: Area, machine: Shape) -> list[Row]:
    """Unlike strips, pays and paylines may be many columns wide."""
    rows, known = area.crop(sheet.rows), KnownNames(machine.symbols)
    if not rows:
        raise PaytableError(tr("These cells are empty. Select a table."))
    if sum(len(row.cells) for row in rows) > _MAX_CELLS:
        raise PaytableError(
            tr("Pays and paylines take at most {limit:,} cells. Select fewer.", limit=_MAX_CELLS)
        )
    return [Row(r.number, {at: c.knowing(known) for at, c in r.cells.items()}) for r in rows]


def _strips(sheet: Sheet, area: Area, machine: Shape, warn: Warn) -> list[list[str]]:
    strips = strips_in(sheet.grid(area, KnownNames(machine.symbols)), machine.symbols, warn)
    names = [*dict.fromkeys(chain(*strips))]
    if len(names) > MAX_SYMBOLS:
        raise PaytableError(
            tr(
                "The strips have {n:,} different symbols, over the limit of {limit:,}.",
                n=len(names),
                limit=MAX_SYMBOLS,
            )
        )
    _warn_of_new(names, machine, warn)
    return strips


def _free_strips(sheet: Sheet, area: Area, machine: Shape, warn: Warn) -> list[list[str]]:
    strips = _strips(sheet, area, machine, warn)
    _check_reels(len(strips), len(machine.lengths))
    return strips


def _weights(sheet: Sheet, area: Area, lengths: tuple[int, ...], warn: Warn) -> list[list[int]]:
    weights = weights_in(sheet.grid(area, Figures()), warn)
    _check_reels(len(weights), len(lengths))
    for reel, (own, stops) in enumerate(zip(weights, lengths, strict=True), 1):
        if len(own) != stops:
            raise PaytableError(
                tr_count(
                    "Reel {reel} has {count} weight here, but its strip’s length is {stops:,}.",
                    "Reel {reel} has {count} weights here, but its strip’s length is {stops:,}.",
                    len(own),
                    reel=reel,
                    stops=stops,
                )
                + " "
                + tr("If the strips are new too, import them first.")
            )
        if not any(own):
            raise PaytableError(tr("Every weight of reel {reel} is 0.", reel=reel))
    return weights


def _check_reels(here: int, reels: int) -> None:
    if here != reels:
        raise PaytableError(
            tr_count(
                "The table is for {count} reel, but the machine has {reels}.",
                "The table is for {count} reels, but the machine has {reels}.",
                here,
                reels=reels,
            )
            + " "
            + tr("If the base strips are new too, import them first.")
        )


def _warn_of_new(names: list[str], machine: Shape, warn: Warn) -> None:
    if new := [name[:40] for name in names if name not in machine.symbols]:
        warn(
            tr_count(
                "{count} symbol is new to the machine: {names}.",
                "{count} symbols are new to the machine: {names}.",
                len(new),
                names=first_few(new, _NAMES_LISTED),
            )
        )
