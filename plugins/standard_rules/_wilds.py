"""The keys `wild` and `wild_multiplier`."""

from collections.abc import Iterator, Sequence

from luckyqt import Problem, tr

from ._counts import MAX_MULTIPLIER, range_problems

Wild = str | list[str] | None
WildMultiplier = int | dict[str, int]
Factors = dict[str, int]
"""Each wild, in the order given, with its multiplier."""

_LONGEST_TYPO = 200


def wilds_of(wild: Wild) -> tuple[str, ...]:
    if not wild:
        return ()
    return (wild,) if isinstance(wild, str) else tuple(wild)


def factors_of(wild: Wild, multiplier: WildMultiplier = 1) -> Factors:
    if isinstance(multiplier, dict):
        return {name: multiplier.get(name, 1) for name in wilds_of(wild)}
    return dict.fromkeys(wilds_of(wild), multiplier)


def wild_problems(wild: Wild, multiplier: WildMultiplier = 1) -> Iterator[Problem]:
    wilds, seen = wilds_of(wild), set[str]()
    if not wilds and wild not in (None, ""):
        yield Problem(("wild",), tr("must not be empty."))
    for index, name in enumerate(wilds):
        if name in seen:
            yield Problem(("wild", index), tr("“{name}” is listed twice.", name=name))
        seen.add(name)
    if not isinstance(multiplier, dict):
        yield from range_problems(("wild_multiplier",), multiplier, 1, MAX_MULTIPLIER)
        return
    for name, factor in multiplier.items():
        path = ("wild_multiplier", name)
        if name not in seen:
            cause = tr("“{name}” is not a wild of this rule.", name=name)
            yield Problem(path, cause + _did_you_mean(name, wilds))
        yield from range_problems(path, factor, 1, MAX_MULTIPLIER)


def _did_you_mean(word: str, choices: Sequence[str]) -> str:
    from difflib import get_close_matches  # Late, as plugins load at every start.

    if len(word) > _LONGEST_TYPO:  # Comparing takes the square of the length.
        return ""
    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), by_folded, n=1)
    return " " + tr("Did you mean “{word}”?", word=by_folded[near[0]]) if near else ""
