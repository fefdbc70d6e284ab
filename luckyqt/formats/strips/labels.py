"""The words that people put at the top of a column."""

import re
from typing import NamedTuple

from luckyqt.formats.strips.cells import TableCell

_REEL_WORD = (
    r"(?:reel[ _]?strip|reel|strip|wheel|drum|column|col|walze|rolle|rouleau|bobine|rodillo"
    r"|carrete|rullo|rolo|hjul|барабан|リール|转轴|卷轴)"
)
_NUMBERED = re.compile(
    rf"(?P<word>r|(?:.{{1,30}}[ _-]|base|free|bg|fg)?{_REEL_WORD})[ _.#-]*(?:no\.? ?)?"
    r"(?P<number>[0-9]{1,2}|[a-j]\b|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"(?: ?\(.*\)| symbols?)?:?"
)
COUNTING_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_INDEX = re.compile(
    r"(?:#|№|i|n|no|nr|num|number|id|idx|index|line|row|stop|pos|position|unnamed: 0)"
    r"(?:s|[ _](?:#|no|number|index|position))?[.:]?"
)
_NOTES = re.compile(r"(?:note|remark|comment|description)s?:?")
_WEIGHTS = re.compile(r"weight|probab|chance|count|freq")
_TOTAL_WORD = (
    r"(?:(?:sub)?totals?|sum|counts?|length|len|size|stops|gesamt|summe|anzahl|länge|somme|suma"
    r"|totale|итого|всего|合計|合计)"
)
_TOTAL = re.compile(
    rf"(?:(?:grand|reel|strip|number of|no\. of|[0-9]+) )?{_TOTAL_WORD}"
    rf"(?: {_TOTAL_WORD}| symbols| of \S+)?[ :=]*[0-9]*"
)
_UNNUMBERED = re.compile(
    rf"(?:left|middle|mid|cent(?:er|re)|right|first|second|third|fourth|fifth|[1-9](?:st|nd|rd|th))"
    rf"(?:[ _]{_REEL_WORD})?|{_REEL_WORD}s?|symbols?|segments?|names?"
)


class ReelLabel(NamedTuple):
    number: int
    # R1 is named like the H1 and L1 of many games. No symbol is called Reel 1.
    could_be_symbol: bool = False


def reel_label(cell: TableCell) -> ReelLabel | None:
    """Reads R1, Reel 1, base_reel_1, Reel A, Reel one and the like."""
    match = _NUMBERED.fullmatch(cell.folded)
    if not match:
        return None
    word, number = match["word"], match["number"]
    if number.isdigit():
        return ReelLabel(int(number), could_be_symbol=word == "r")
    # Without a break, it is a word such as “stripe” or “cola”.
    if word == "r" or match.end("word") == match.start("number"):
        return None
    if number in COUNTING_WORDS:
        return ReelLabel(COUNTING_WORDS.index(number) + 1)
    return ReelLabel(ord(number) - ord("a") + 1)


def is_index(cell: TableCell) -> bool:
    return bool(_INDEX.fullmatch(cell.folded))


def is_notes(cell: TableCell) -> bool:
    return bool(_NOTES.fullmatch(cell.folded))


def is_weights(cell: TableCell) -> bool:
    return bool(_WEIGHTS.search(cell.folded))


def is_total(cell: TableCell) -> bool:
    return bool(_TOTAL.fullmatch(cell.folded))


def is_common(cell: TableCell) -> bool:
    """Whether `cell` is a usual heading without a number: Left, Symbol, Stop and the like."""
    is_reel = bool(_UNNUMBERED.fullmatch(cell.folded))
    return is_reel or is_index(cell) or is_notes(cell) or is_weights(cell)
