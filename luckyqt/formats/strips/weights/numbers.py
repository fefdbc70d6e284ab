"""A cell as a whole number, such as a weight or a pay."""

import re

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_AMOUNT
from luckyqt.formats.strips.cells import TableCell
from luckyqt.language import tr

_FIGURE = re.compile(r"\+?[0-9][0-9.,'’ ]*(?:e[+-]?[0-9]+)? ?%?")
_DECIMAL = re.compile(r"\+?[0-9]+(?:[.,][0-9]+)?(?:e[+-]?[0-9]+)?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]0+)?")
# A thousand in one country, and one in the next.
GROUPED_OR_DECIMAL = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class Figures:
    """What is known in a table of weights: a figure is data, and never a title or a heading."""

    def __contains__(self, folded: object) -> bool:
        return isinstance(folded, str) and bool(_FIGURE.fullmatch(folded))


def whole_number(cell: TableCell) -> int | None:
    """None unless the cell surely holds a whole number of 0 or more."""
    text = cell.folded
    if cell.fault or GROUPED_OR_DECIMAL.fullmatch(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1].replace(grouped[2], "")
    if not _DECIMAL.fullmatch(text):
        return None
    # A spreadsheet shows 15 digits, so its 0.07 × 100 is 7 although it saves 7.000000000000001.
    value = float(f"{float(text.replace(',', '.')):.15g}")
    return int(value) if value.is_integer() else None


def weight(cell: TableCell) -> int:
    value = whole_number(cell)
    if cell.fault:
        raise cell.error(cell.fault)
    if GROUPED_OR_DECIMAL.fullmatch(cell.folded):
        raise thousands_or_decimals(cell)
    if value is None:
        raise cell.error(
            tr("“{text}” is not a weight. Write a whole number of 0 or more.", text=cell.shown)
        )
    return within_the_limit(cell, value)


def thousands_or_decimals(cell: TableCell) -> PaytableError:
    return cell.error(
        tr(
            "it is ambiguous whether “{text}” has thousands or decimals. Write a whole number "
            "with digits alone.",
            text=cell.shown,
        )
    )


def within_the_limit(cell: TableCell, value: int) -> int:
    if value > MAX_AMOUNT:
        raise cell.error(
            tr("“{text}” is over the limit of {limit:,}.", text=cell.shown, limit=MAX_AMOUNT)
        )
    return value
