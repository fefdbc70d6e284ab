"""Which old entry each new one has come from, so that it keeps that one's comments."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any

from luckyqt.formats.keys import Keys, spelling_of, value_at

_Likeness = Callable[[Any], str]


def matched(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For places in `new`, those in `old`, in order: of equals, of one kind, or else by place."""
    if len(old) == len(new) and not any(isinstance(entry, dict) for entry in old):
        return {place: place for place in range(len(old))}
    return _matched(old, new, range(len(old)), range(len(new)), [spelling_of, _kind])


def with_moves(pairs: dict[int, int], old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Also pairs the tables that have changed places."""
    pairs = {**pairs}
    for likeness in (spelling_of, _kind):
        for place in sorted({*range(len(new))} - pairs.keys()):
            spare = sorted({*range(len(old))} - {*pairs.values()})
            if alike := [at for at in spare if likeness(old[at]) == likeness(new[place])]:
                pairs[place] = alike[0]
    return pairs


def new_names(old: Keys, new: Keys) -> dict[str, str]:
    """A key that stands in the place of another, and holds the like, is that one renamed."""
    before, after, names = [*old], [*new], dict[str, str]()
    for tag, old_start, old_end, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "replace":
            gone = (name for name in before[old_start:old_end] if name not in new)
            come = (name for name in after[start:end] if name not in old)
            pairs = zip(gone, come, strict=False)
            names |= {was: now for was, now in pairs if type(old[was]) is type(new[now])}
    return names


def _matched(
    old: Sequence[Any], new: Sequence[Any], before: range, after: range, tests: list[_Likeness]
) -> dict[int, int]:
    if not tests:
        return dict(zip(after, before, strict=False))
    likeness, pairs = tests[0], dict[int, int]()
    sides = [likeness(old[at]) for at in before], [likeness(new[at]) for at in after]
    for tag, old_start, old_end, start, end in SequenceMatcher(None, *sides).get_opcodes():
        further = [] if tag == "equal" else tests[1:]
        pairs |= _matched(old, new, before[old_start:old_end], after[start:end], further)
    return pairs


def _kind(entry: object) -> str:
    return str(value_at(entry, ("kind",)))
