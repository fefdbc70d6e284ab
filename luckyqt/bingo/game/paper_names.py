"""A paper winner's name, which is English where it is stored or sent, and translated when shown."""

import re

from luckyqt.language import tr

_PAPER_NAME = re.compile(r"Card ([0-9]+)|(.+) \(card ([0-9]+)\)")


def paper_name(number: int, holder: str) -> str:
    return f"{holder} (card {number})" if holder else f"Card {number}"


def shown_winner(name: str) -> str:
    """`words.js` does the same on a phone."""
    if not (match := _PAPER_NAME.fullmatch(name)):
        return name
    if match[1]:
        return tr("Card {number}", number=match[1])
    return tr("{name} (card {number})", name=match[2], number=match[3])
