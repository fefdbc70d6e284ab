"""Keeping the comments above a `[heading]` with it, when tables come and go.

To tomlkit they are the end of the table before. So while it works, they stand beside the heading.
"""

import re

# Marks from the private use area.
_LINE_END = "\uf8f0"
NEW_HEADING = "\uf8f1"
"""Stands before one, and becomes a single blank line."""
_HEADING = r"[ \t]*\[\[?[^\[\],\n]+\]\]?[ \t]*(?:#.*)?"
_ABOVE = re.compile(rf"(?<=\n\n)((?:[ \t]*#.*\n)++)({_HEADING})$", re.MULTILINE)
_BESIDE = re.compile(rf"^(.*?) #{_LINE_END}(.*)$", re.MULTILINE)


def with_comments_beside(text: str) -> str:
    def moved(found: re.Match[str]) -> str:
        return f"{found[2]} #{_LINE_END}" + found[1].replace("\n", _LINE_END)

    return _ABOVE.sub(moved, text)


def with_headings_in_place(text: str) -> str:
    text = re.sub(rf"\n*+{NEW_HEADING}\n?", "\n\n", text)
    return _BESIDE.sub(lambda found: found[2].replace(_LINE_END, "\n") + found[1], text)
