"""Characters that are not text."""

import re

_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With a visible mark for each character that a terminal would obey, or XML refuse."""
    return _NOT_TEXT.sub("\ufffd", text)
