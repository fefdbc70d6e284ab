"""Names that differ only by spaces, letter case or Unicode form are one symbol."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import chain
from unicodedata import normalize

from luckyqt.engine.errors import PaytableError
from luckyqt.language import tr

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
# These shape emoji and some scripts, so a name keeps them and only comparisons leave them out.
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))


def tidy(name: str) -> str:
    """`name` without stray spaces, in the usual Unicode form."""
    words = name.translate(_INVISIBLE).split()
    return normalize("NFC", " ".join(words).strip(" \u200c\u200d"))


def fold(name: str) -> str:
    """What all the spellings of `name` have in common."""
    if name.isascii():
        return " ".join(name.lower().split())
    plain = normalize("NFKC", name.translate(_INVISIBLE).translate(_JOINERS))
    return " ".join(normalize("NFKC", plain.casefold()).split())


class KnownNames:
    """The names that a paytable mentions. `in` takes a folded name."""

    def __init__(self, names: Collection[str]) -> None:
        self._spellings: dict[str, list[str]] = {}
        for name in sorted(set(names)):
            self._spellings.setdefault(fold(name), []).append(name)

    def __contains__(self, folded: object) -> bool:
        return folded in self._spellings

    def spelling(self, name: str, place: str) -> str | None:
        """The paytable's spelling of `name`, if it has one. `place` starts any message."""
        spellings = self._spellings.get(fold(name), [])
        if name in spellings:
            return name
        if len(spellings) < 2:
            return spellings[0] if spellings else None
        # “a ” is the known “a” rather than the known “A”, as only a space is astray.
        same_case = [other for other in spellings if tidy(other) == tidy(name)]
        if len(same_case) == 1:
            return same_case[0]
        raise PaytableError(
            tr(
                "{place}: “{name}” is ambiguous: it could be “{one}” or “{other}”. "
                "Spell it exactly as one of them.",
                place=place,
                name=name,
                one=spellings[0],
                other=spellings[1],
            )
        )


def respell(reels: list[list[str]], known: Collection[str]) -> list[list[str]]:
    """`reels` with one spelling for each symbol: the known one, else the commonest."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, count in Counter(chain.from_iterable(reels)).items():
        votes[fold(name)][tidy(name)] += count
    commonest = {folded: tally.most_common(1)[0][0] for folded, tally in votes.items()}
    known_names = KnownNames(known)
    chosen: dict[str, str] = {}
    for reel, strip in enumerate(reels):
        for stop, name in enumerate(strip):
            if name not in chosen:
                spelling = known_names.spelling(name, f"reels[{reel}][{stop}]")
                chosen[name] = spelling or commonest[fold(name)]
    return [[chosen[name] for name in strip] for strip in reels]
