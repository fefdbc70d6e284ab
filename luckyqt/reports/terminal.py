"""A table as lines of plain text. rich would take minutes over the longest strips."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from unicodedata import combining, east_asian_width

from luckyqt.language import printable
from luckyqt.reports.entries import text_and_interval
from luckyqt.reports.tables import PaylineTable, ReportTable

_GAP = "  "
_NARROWEST_WORDS = 24


def text_of(table: ReportTable, width: int) -> str:
    """It fits `width` if a number and its label can."""
    body = _drawn(table, width) if isinstance(table, PaylineTable) else _laid_out(table, width)
    return "\n".join(line.rstrip() for line in (table.title, *wrap(table.note, width), "", *body))


class _Column:
    def __init__(self, table: ReportTable, index: int) -> None:
        self._heading, self.is_numeric = table.header[index], table.is_numeric(index)
        self.cells, self.width = list[list[str]](), 0
        """The lines of the heading, and of each row."""
        entries = (text_and_interval(row[index]) for row in table.rows)
        self._entries = [(_one_line(text), _set_off(span)) for text, span in entries]
        room = max(len(span) for _, span in self._entries)
        self._fill([[f"{text} {span:{room}}" if room else text] for text, span in self._entries])
        if room:  # The heading belongs over the figures.
            self.cells[0] = [line + " " * (room + 1) for line in self.cells[0]]
            self.width = max(self.width, *map(_width, self.cells[0]))

    def stack(self) -> None:
        """Put each interval under its figure, and a heading on several lines."""
        cells = [[text, span] if span else [text] for text, span in self._entries]
        self._fill(cells, max(map(_width, self._heading.split()), default=1))

    def narrow(self, width: int) -> None:
        cells = [
            [line for text in cell for line in wrap(text, width, subsequent_indent=_GAP)]
            for cell in self.cells[1:]
        ]
        self._fill(cells, 1)

    def padded(self, text: str) -> str:
        room = " " * (self.width - _width(text))
        return room + text if self.is_numeric else text + room

    def _fill(self, cells: list[list[str]], least: int = 0) -> None:
        widest = max((_width(line) for cell in cells for line in cell), default=0)
        self.cells = [wrap(self._heading, max(widest, least or len(self._heading), 1)), *cells]
        self.width = max([widest, *map(_width, self.cells[0])])


def _laid_out(table: ReportTable, width: int) -> Iterator[str]:
    columns = [_Column(table, index) for index in range(len(table.header))]
    if _span(columns) > width:
        for column in columns:
            column.stack()
    wordy = [column for column in columns if not column.is_numeric or len(columns) == 2]
    for column in sorted(wordy, key=lambda column: -column.width):
        if (over := _span(columns) - width) > 0 and column.width > _NARROWEST_WORDS:
            column.narrow(max(_NARROWEST_WORDS, column.width - over))
    # What still does not fit goes on in further blocks, each with the labels of the rows.
    has_two_labels = len(columns) > 2 and not (columns[0].is_numeric or columns[1].is_numeric)
    labels = columns[: 1 + has_two_labels]
    blocks = [[*labels]]
    for column in columns[len(labels) :]:
        if len(blocks[-1]) > len(labels) and _span([*blocks[-1], column]) > width:
            blocks.append([*labels])
        blocks[-1].append(column)
    for block in blocks:
        yield from _block(block, len(table.rows) - table.totals)
        yield ""


def _block(columns: Sequence[_Column], last_before_totals: int) -> Iterator[str]:
    rows = [*zip(*(column.cells for column in columns), strict=True)]
    for place, cells in enumerate(rows):
        for texts in zip_longest(*cells, fillvalue=""):
            yield _GAP + _GAP.join(map(_Column.padded, columns, texts))
        if place in (0, last_before_totals) and place < len(rows) - 1:
            yield _GAP + "─" * (_span(columns) - len(_GAP))


def _span(columns: Sequence[_Column]) -> int:
    return sum(column.width + len(_GAP) for column in columns)


def _drawn(table: PaylineTable, width: int) -> Iterator[str]:
    pictures = [
        [
            f"{n}:",
            " ".join(map(str, line)),
            *(" ".join("■" if at == row else "·" for at in line) for row in range(table.height)),
        ]
        for n, line in enumerate(table.paylines, 1)
    ]
    each = max(4, 2 * len(table.paylines[0])) + 3
    across = max(1, (width - len(_GAP)) // each)
    for start in range(0, len(pictures), across):
        for lines in zip(*pictures[start : start + across], strict=True):
            yield _GAP + "".join(line.ljust(each) for line in lines)
        yield ""


def _set_off(interval: str) -> str:
    return f"({interval})" if interval and not interval.startswith("±") else interval


def _one_line(text: str) -> str:
    return text if text.isprintable() else printable(text).replace("\n", " ").replace("\t", " ")


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))
