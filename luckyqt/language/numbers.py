"""Numbers as a language writes them."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple


class Marks(NamedTuple):
    decimal: str
    group: str
    percent: str
    """With `{}` for the number."""


# Babel knows these too, but importing it would slow every start.
_SHIPPED = {
    "en": Marks(".", ",", "{}%"),
    "de": Marks(",", ".", "{}\xa0%"),
    "es": Marks(",", ".", "{}\xa0%"),
}


def format_number(value: int | float | Decimal, spec: str, language: str) -> str:
    """Like `format(value, spec)`."""
    marks = _SHIPPED.get(language) or babels_marks(language)
    text = format(value, spec).translate({ord("."): marks.decimal, ord(","): marks.group})
    return marks.percent.format(text[:-1]) if text.endswith("%") else text


@cache
def babels_marks(language: str) -> Marks:
    from babel import Locale, UnknownLocaleError
    from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

    try:
        locale = Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return _SHIPPED["en"]
    percent = format_percent(0, locale=locale).replace("0", "{}")
    return Marks(get_decimal_symbol(locale), get_group_symbol(locale), percent)
