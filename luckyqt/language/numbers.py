"""Numbers as a language writes them."""

import re
from copy import copy
from decimal import Decimal, localcontext
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol, get_group_symbol, get_plus_sign_symbol

_FIXED_POINT = re.compile(r"(?P<plus>\+)?(?P<grouped>,)?(\.(?P<places>\d+)(?P<style>[f%]))?")


def format_number(value: int | float | Decimal, spec: str, language: str) -> str:
    """Like `format(value, spec)`, for specs such as `,`, `+,.2f`, `.1%` and `.2e`."""
    locale, parts = _locale(language), _FIXED_POINT.fullmatch(spec)
    if parts is None or not (parts["style"] or isinstance(value, int)):
        symbols = {".": get_decimal_symbol(locale), ",": get_group_symbol(locale)}
        return format(value, spec).translate(str.maketrans(symbols))
    exact, places = Decimal(value), int(parts["places"] or 0)
    patterns = locale.percent_formats if parts["style"] == "%" else locale.decimal_formats
    pattern = copy(patterns[None])
    pattern.frac_prec = (places, places)
    # Credits are exact at any size, and Babel rounds to the context's 28 digits.
    with localcontext(prec=len(f"{exact:f}") + places + 2):
        text: str = pattern.apply(exact, locale, group_separator=bool(parts["grouped"]))
    return get_plus_sign_symbol(locale) + text if parts["plus"] and value >= 0 else text


@cache
def _locale(language: str) -> Locale:
    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return Locale("en")
