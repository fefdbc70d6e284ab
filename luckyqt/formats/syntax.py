"""Parsing TOML and JSON, within limits that keep a small file from taking minutes or gigabytes."""

import re
from collections.abc import Callable
from typing import Any

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import MAX_DIGITS, decode_text
from luckyqt.language import tr

MAX_DEPTH = 32
MAX_DOTS = 100_000
_TOO_LARGE = 10**MAX_DIGITS

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_DEPTH}}}")
_LONG_NUMBER = re.compile(rf"(?<!\w)[0-9]\w{{{MAX_DIGITS}}}")


def text_of(data: bytes) -> str:
    return decode_text(data).replace("\r\n", "\n").replace("\r", "\n")


def parse(data: bytes, loads: Callable[[str], Any]) -> Any:
    text = text_of(data)
    _check_text(text)
    try:
        value = loads(text)
    except ValueError as error:
        raise PaytableError(tr("syntax error: {cause}.", cause=error)) from error
    except RecursionError as error:
        raise PaytableError(_too_deep()) from error
    _check_value(value, MAX_DEPTH)
    return value


def _check_text(text: str) -> None:
    """The parsers' work grows with the square of a key's depth, and of a number's length."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for pattern, cause in ((_DEEP_KEY, _too_deep), (_LONG_NUMBER, _too_long)):
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise PaytableError(tr("line {line}: {cause}", line=line, cause=cause()))
    if bare.count(".") > MAX_DOTS:
        raise PaytableError(
            tr("its keys and numbers are over the limit of {limit:,} dots.", limit=MAX_DOTS)
        )


def _check_value(value: object, depth_left: int) -> None:
    if isinstance(value, dict | list):
        if not depth_left:
            raise PaytableError(_too_deep())
        for part in value.values() if isinstance(value, dict) else value:
            _check_value(part, depth_left - 1)
    elif isinstance(value, int) and value >= _TOO_LARGE:  # Written in hexadecimal.
        raise PaytableError(_too_long())


def _too_deep() -> str:
    return tr("keys and lists are nested over the limit of {limit} deep.", limit=MAX_DEPTH)


def _too_long() -> str:
    return tr("a number is over the limit of {limit:,} digits.", limit=MAX_DIGITS)
