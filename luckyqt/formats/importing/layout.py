"""What tables of pays and of paylines share: titles above them, and two ways round."""

from collections import defaultdict
from collections.abc import Callable
from itertools import dropwhile

from luckyqt.formats.strips.cells import Row, TableCell, cell_name


def transposed(rows: list[Row]) -> list[Row]:
    """Each column as a row. The cells keep their places, for messages."""
    columns: defaultdict[int, dict[int, TableCell]] = defaultdict(dict)
    for row in rows:
        for column, cell in row.cells.items():
            columns[column][row.number] = cell
    return [Row(at, columns[at], lambda row, at: cell_name(at, row)) for at in sorted(columns)]


def columns_of(rows: list[Row]) -> list[int]:
    return sorted({column for row in rows for column in row.cells})


def without_titles(rows: list[Row], is_data: Callable[[TableCell], bool]) -> list[Row]:
    """Drops each row with one remark alone, above or below the table."""

    def is_title(row: Row) -> bool:
        return len(row.cells) == 1 and not is_data(row.first)

    from_the_end = dropwhile(is_title, reversed([*dropwhile(is_title, rows)]))
    return [*from_the_end][::-1]
