"""A cell of a table of pays: as a count, as a pay, or as a heading."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from luckyqt.formats.strips.cells import TableCell
from luckyqt.formats.strips.labels import COUNTING_WORDS
from luckyqt.formats.strips.spelling import tidy
from luckyqt.formats.strips.weights.numbers import (
    GROUPED_OR_DECIMAL,
    Figures,
    thousands_or_decimals,
    whole_number,
    within_the_limit,
)
from luckyqt.language import tr

_COUNT = re.compile(
    r"(?P<before>(?:[x×*≥]|>=|pay(?:s|out)?|win|match|count|size|any)[ _]?(?:x ?)?)?"
    r"(?P<least>[0-9]{1,3})(?: ?(?:-|—|~|\.\.|to) ?(?P<most>[0-9]{1,3}))?"
    r"(?P<after>[ _-]?(?:[x×*+]|or more|and up|of[ _-]a[ _-]kind|of[ _]?kind|oak|ok|kind"
    r"|in a row|symbols?|match(?:es)?|reels?)){0,2}"
)
_COUNT_WORD = re.compile(f"({'|'.join(COUNTING_WORDS)})(?= of a kind)")
_RUNS = (
    re.compile(r"(?P<count>[0-9]{1,3})(?: ?[xX] | ?× ?| )(?P<symbol>.+)"),
    re.compile(r"(?P<symbol>.+?)(?: [xX]| ?×) ?(?P<count>[0-9]{1,3})"),
)
_NO_PAY = re.compile(r"[-—_]{1,3}|n/a|none")
SYMBOL_HEADING = re.compile(
    r"(?:sym(?:bol)?e?|s[ií]mbolo|icon|name|combination|символ)s?(?:[ _]?name)?:?"
)
ID_HEADING = re.compile(r"(?:sym(?:bol)?[ _]?)?(?:id|code|#|no\.?|number|index)")
COUNT_HEADING = re.compile(
    r"(?:count|n|of[ _]?a[ _]?kind|kind|oak|match(?:es)?|length|(?:cluster )?size|anzahl|qty)s?:?"
)
PAY_HEADING = re.compile(
    r"(?:pay(?:[ _]?out)?|prize|win|award|credit|amount|value|gewinn)s?(?: ?\(.*\))?:?"
)


class Count(NamedTuple):
    least: int
    most: int
    is_marked: bool
    """Whether it is written as nothing but a count would be, like 5x or 8-9."""


def count_in(cell: TableCell) -> Count | None:
    text = _COUNT_WORD.sub(lambda word: str(COUNTING_WORDS.index(word[1]) + 1), cell.plain)
    match = None if cell.fault else _COUNT.fullmatch(text)
    if not match:
        return None
    ends = sorted([int(match["least"]), int(match["most"] or match["least"])])
    return Count(ends[0], ends[1], is_marked=cell.number is None)


def run_in(cell: TableCell) -> tuple[TableCell, TableCell] | None:
    """The symbol and the count of “3 × bell” or “bell x3”."""
    for pattern in () if cell.is_known or count_in(cell) else _RUNS:
        if run := pattern.fullmatch(tidy(cell.text)):
            return TableCell(cell.place, run["symbol"]), TableCell(cell.place, run["count"])
    return None


def is_figure(cell: TableCell) -> bool:
    return cell.plain in Figures()


def is_word(cell: TableCell) -> bool:
    """Whether it is neither a pay nor the lack of one."""
    return bool(cell.folded) and not is_figure(cell) and not _NO_PAY.fullmatch(cell.plain)


def thousands_marks(cells: Iterable[TableCell]) -> set[str]:
    """Those of “.” and “,” that surely group thousands in these pays.

    As a decimal, 2,500 would not end in a zero unless every pay had three decimals.
    """
    texts = [cell.folded for cell in cells]
    marks = {text[-4] for text in texts if GROUPED_OR_DECIMAL.fullmatch(text) and text[-1] == "0"}
    return marks if any(text.isdecimal() and text != "0" for text in texts) else set()


def pay_in(cell: TableCell, thousands: set[str]) -> int | None:
    """None for an empty cell, and 0 for a dash."""
    if cell.fault:
        raise cell.error(cell.fault)
    if not cell.folded:
        return None
    if _NO_PAY.fullmatch(cell.plain):
        return 0
    if GROUPED_OR_DECIMAL.fullmatch(cell.folded):
        if cell.folded[-4] in thousands:
            return int(cell.folded[:-4] + cell.folded[-3:])
        raise thousands_or_decimals(cell)
    pay = whole_number(cell)
    if pay is None and re.fullmatch(r"[0-9]+[.,][0-9]+", cell.folded):
        raise cell.error(
            tr(
                "“{text}” is not a whole number of credits. Multiply all the pays, and the cost "
                "of a spin, by the same number.",
                text=cell.shown,
            )
        )
    if pay is None:
        raise cell.error(
            tr("“{text}” is not a pay. Write a whole number of 0 or more.", text=cell.shown)
        )
    return within_the_limit(cell, pay)
