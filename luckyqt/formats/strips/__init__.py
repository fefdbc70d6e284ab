"""Tables of reel strips and of their weights, as people keep them: CSV, TSV, XLSX and JSON.

A table goes through four stages, each of which refuses it rather than guess:

1. `source` has the readers in `files/` split the `area` that the `keys` name into rows of `cells`.
2. `header` drops the titles and finds the header, if there is one, and `gaps` drops the totals.
3. `columns` picks the columns that are reels, and leaves out an index and notes.
4. `stops` drops the padding and checks that every other cell can be a symbol.

`json_table` has no need of 2. Throughout, `labels` says which words are headings,
`spelling` which names are the same symbol, and `advice` which range would have been read.
`weights/` takes numbers through the same stages, with a stage 2 of its own.
`book` keeps whole sheets, from which a user picks the area.
"""

from collections.abc import Collection
from functools import partial
from pathlib import Path

from luckyqt.formats.strips.advice import advise_on_gaps, cells_below, goes_on, read_or_advise
from luckyqt.formats.strips.columns import reel_columns, split_table
from luckyqt.formats.strips.gaps import Warn, without_lone_label, without_totals
from luckyqt.formats.strips.json_table import read_json
from luckyqt.formats.strips.keys import TableKeys
from luckyqt.formats.strips.source import Grid, read_source
from luckyqt.formats.strips.spelling import KnownNames, respell
from luckyqt.formats.strips.stops import symbol_names
from luckyqt.formats.strips.weights.reader import read_weights, weights_in

__all__ = ["TableKeys", "read_strips", "read_weights", "respell", "strips_in", "weights_in"]


def read_strips(
    path: Path, known: Collection[str], warn: Warn, keys: TableKeys | None = None
) -> list[list[str]]:
    """The symbol names on each reel of the table at `path`.

    `known` holds the names that the paytable mentions. The strips may hold others too.
    Whatever the file holds, the only error is `PaytableError`, which does not start with the file's
    name. Its problem has a path only if one of the `keys` is at fault.
    """
    names = KnownNames(known)
    source = read_source(path, keys, names)
    if isinstance(source, str):
        return respell(symbol_names(read_json(source, names, warn), names), known)
    return strips_in(source, known, warn)


def strips_in(grid: Grid, known: Collection[str], warn: Warn) -> list[list[str]]:
    return respell(read_or_advise(partial(_symbols, KnownNames(known)), grid, warn), known)


def _symbols(known: KnownNames, grid: Grid, warn: Warn) -> list[list[str]]:
    header, stops = split_table(grid.rows)
    stops = without_totals(stops, warn)
    if grid.keys.range is not None:
        stops = without_lone_label(stops)
    advise_on_gaps(grid, stops, warn)
    columns = reel_columns(header, stops)
    strips = symbol_names(columns, known)
    reels = [cells[: len(strip)] for cells, strip in zip(columns, strips, strict=True)]
    below = cells_below(grid, reels)
    if not all(cell.number == len(reels[reel]) for reel, cell in below):
        seen = {cell.plain for reel in reels for cell in reel}
        more = [cell for _, cell in below if cell.is_known or cell.plain in seen]
        if 2 * len(more) >= len(below):
            warn(goes_on(more[0]))
    return strips
