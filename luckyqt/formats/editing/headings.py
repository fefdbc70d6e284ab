"""Keeping the comments above a `[heading]` with it, when tables come and go.

To tomlkit they are the end of the table before. So while it works, they stand beside the heading.
"""

import re

_LINE_END = "\uf8f0"
"""From the private use area."""
_HEADING = r"[ \t]*\[\[?[^\[\],\n]+\]\]?[ \t]*(?:#.*)?"
_ABOVE = re.compile(rf"(?<=\n\n)((?:[ \t]*#.*\n)++)({_HEADING})$", re.MULTILINE)
_BESIDE = re.compile(rf"^(.*?) #{_LINE_END}(.*)$", re.MULTILINE)


def with_comments_beside(text: str) -> str:
    def moved(found: re.Match[str]) -> str:
        return f"{found[2]} #{_LINE_END}" + found[1].replace("\n", _LINE_END)

    return _ABOVE.sub(moved, text)


def with_comments_above(text: str) -> str:
    return _BESIDE.sub(lambda found: found[2].replace(_LINE_END, "\n") + found[1], text)
