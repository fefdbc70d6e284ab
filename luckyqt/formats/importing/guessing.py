"""Which part of a machine a selection seems to be, until the user says."""

import re
from itertools import chain

from luckyqt.formats.importing.parts import Part, Reading, Shape, read_part
from luckyqt.formats.strips.area import Area
from luckyqt.formats.strips.book import Sheet
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.language import tr

_FREE = re.compile(r"free|bonus|feature|(?<![a-z])f[gs](?![a-z])", re.IGNORECASE)
_ROWS_SAMPLED = 30
_NAMED = {Part.PAYLINES: "(?<!base)line", Part.PAYS: "pay", Part.WEIGHTS: "weight"}


def guess_part(
    sheet: Sheet, area: Area, machine: Shape, otherwise: Part, top_row: int | None
) -> tuple[Part, Reading]:
    """The first part that reads well. If none does, the problem of the likeliest."""
    is_free = bool(_FREE.search(sheet.name))
    strips = Part.FREE_REELS if is_free else Part.REELS
    weights = Part.FREE_WEIGHTS if is_free else Part.WEIGHTS
    named = next(
        (part for part, word in _NAMED.items() if re.search(word, sheet.name.lower())), None
    )
    named = weights if named is Part.WEIGHTS else named
    has_symbols = _are_mostly_symbols(sheet, area, machine)
    if has_symbols:
        order = [named, Part.PAYLINES, strips, weights, Part.PAYS]
    else:
        order = [named, weights, Part.PAYLINES, Part.PAYS, None if named else strips]
    readings = {}
    for part in dict.fromkeys(filter(None, order)):
        readings[part] = read_part(sheet, area, part, machine, top_row)
        if _is_likely(readings[part]):
            return part, readings[part]
    if likeliest := named or (strips if has_symbols else None):
        return likeliest, readings[likeliest]
    if not area.crop(sheet.rows):
        return otherwise, readings[Part.PAYS]
    problem = tr("It is not clear what these cells are. Select a table, or choose what they hold.")
    return otherwise, Reading(problem=problem)


def _are_mostly_symbols(sheet: Sheet, area: Area, machine: Shape) -> bool:
    known = KnownNames(machine.symbols)
    rows = area._replace(bottom=min(area.bottom, area.top + _ROWS_SAMPLED)).crop(sheet.rows)
    cells = [cell.plain in known for row in rows for cell in row.cells.values()]
    return 2 * sum(cells) > len(cells)


def _is_likely(reading: Reading) -> bool:
    """Nearly any cells can be strips, but real ones repeat their symbols."""
    taken = reading.taken
    if taken is None:
        return False
    stops = [*chain(*taken.reels or (), *taken.free_reels or ())]
    return 2 * len({*stops}) <= len(stops)
