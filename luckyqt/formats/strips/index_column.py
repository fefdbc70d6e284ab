"""Tells a column of stop numbers from a reel of numeric symbols."""

from itertools import pairwise

from luckyqt.formats.strips.grid import Cell, Row
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.language import tr

# So many numbers in order, none of them a symbol elsewhere, are not a reel.
_CONVINCING_RUN = 5


def is_unlabelled_index(column: int, body: list[Row], known: KnownNames) -> bool:
    cells = [row.cell(column) for row in body]
    steps = sum(
        above.number is not None and below.number == above.number + 1
        for above, below in pairwise(cells)
    )
    # An index with a slip in it must still be seen, or it would become a reel.
    if not steps or 2 * steps < len(cells) - 1:
        return False
    others = {c.plain: c for row in body for at, c in row.cells.items() if at != column}
    if not others:
        return False
    strangers = {
        cell.plain
        for cell in cells
        if cell.number is not None and cell.plain not in others and not cell.is_known(known)
    }
    beside_words = any(cell.number is None for cell in others.values())
    if len(strangers) >= _CONVINCING_RUN or (beside_words and 2 * len(strangers) > len(cells)):
        return True
    if column == min(body[0].cells) and cells[0].number in (0, 1) and steps == len(cells) - 1:
        raise cells[0].error(
            tr(
                "it is ambiguous whether this column numbers the stops or is a reel: it counts "
                "up, but the symbols are numbers too. Add a header, with “Stop” over an index "
                "and “Reel 1”, “Reel 2” and so on over the reels."
            )
        )
    return False


def check_index(cells: list[Cell]) -> None:
    """A break in the count betrays a lost row, a total, or rows sorted by something else."""
    expected = None
    for cell in cells:
        if cell.folded:
            if cell.number is None:
                raise cell.error(
                    tr(
                        "“{text}” is not a stop’s number. Correct it, or delete the row if it "
                        "holds no stops.",
                        text=cell.shown,
                    )
                )
            if expected not in (None, cell.number):
                raise cell.error(
                    tr(
                        "the index has {number} where {expected} is due. Look for a missing or "
                        "misplaced row, or number the rows again.",
                        number=cell.number,
                        expected=expected,
                    )
                )
            expected = cell.number
        if expected is not None:
            expected += 1
