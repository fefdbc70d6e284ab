"""From a value to the text of its field, and back.

Text that makes no sense is kept as text. The loader then says what is wrong with it, and typing
is never held up.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import tomli
from babel.numbers import NumberFormatError, parse_decimal

from luckyqt.drafts.fields import Sort
from luckyqt.formats.editing.layout import toml_of
from luckyqt.formats.strips.spelling import fold, tidy
from luckyqt.language import language_in_use

_LONGEST_NUMBER = 100
_SEPARATOR = re.compile(r"\s*[,;]\s*")
_PAIR = re.compile(r"(.+?)\s*[=:]\s*(\S+)")


def text_of(value: object, sort: Sort) -> str:
    if value is None:
        return ""
    if sort is Sort.OTHER:
        return toml_of(value)
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} = {item}" for key, item in value.items())
    return toml_of(value) if isinstance(value, bool) else str(value)


def value_of(text: str, sort: Sort, symbols: Sequence[str] = ()) -> object:
    """None if it is blank."""
    if not text.strip():
        return None
    match sort:
        case Sort.TEXT:
            return text
        case Sort.SYMBOL:
            return symbol_named(text, symbols)
        case Sort.SYMBOLS | Sort.SYMBOL_LIST:
            names = _symbols(text, symbols)
            return names[0] if sort is Sort.SYMBOLS and len(names) == 1 else names
        case Sort.NUMBERS:
            return [_number(word) for word in re.findall(r"[^\s,;]+", text)]
        case Sort.WHOLE_OR_BY_SYMBOL if all(pairs := [*map(_PAIR.fullmatch, _parts(text))]):
            return {symbol_named(p[1], symbols): _number(p[2]) for p in pairs if p}
        case Sort.WHOLE | Sort.NUMBER | Sort.WHOLE_OR_BY_SYMBOL:
            return _number(text)
    with suppress(ValueError, RecursionError):
        return tomli.loads(f"value = {text}")["value"]
    return text


def symbol_named(text: str, symbols: Sequence[str]) -> str:
    """As the machine spells it, if it has that symbol."""
    if text in symbols:
        return text
    return next((name for name in symbols if fold(name) == fold(text)), tidy(text))


def _symbols(text: str, symbols: Sequence[str]) -> list[str]:
    whole = symbol_named(text, symbols)
    return [whole] if whole in symbols else [symbol_named(part, symbols) for part in _parts(text)]


def _parts(text: str) -> list[str]:
    return [part for part in _SEPARATOR.split(text.strip()) if part]


def _number(text: str) -> object:
    """As the user's language writes it, such as 1,000, or as a file does."""
    text = text.strip()
    if len(text) <= _LONGEST_NUMBER:
        with suppress(NumberFormatError, ArithmeticError):
            is_plain = re.fullmatch(r"-?\d+(\.\d\d?)?", text)
            number = parse_decimal(text, "en" if is_plain else language_in_use(), not is_plain)
            if math.isfinite(number):
                return int(number) if number == int(number) else float(number)
    return text
