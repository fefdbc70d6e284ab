"""Wording that several rules share."""

from collections.abc import Iterable, Sequence

from luckyqt import tr


def stand_ins(wilds: Iterable[str]) -> list[str]:
    return [tr("“{wild}” stands in for any symbol.", wild=wild) for wild in wilds]


def any_of(words: Sequence[str]) -> str:
    *others, last = words
    return tr("{some} or {last}", some=", ".join(others), last=last) if others else last


def all_of(words: Sequence[str]) -> str:
    *others, last = words
    return tr("{some} and {last}", some=", ".join(others), last=last) if others else last
