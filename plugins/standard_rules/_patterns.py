"""`kind = "patterns"`: the best of a list of patterns, on each payline."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, reduce
from math import prod
from operator import and_

from luckyqt import Note, Pay, Paytable, Prize, Problem, tr
from luckyqt.fastforms import Automaton, FastLineRule, Paid

from ._counts import MAX_MULTIPLIER, MAX_PAY, range_problems, refuse
from ._prepared import Prepared

ANY = "*"
_Fitting = tuple[tuple[int, ...], int]
"""The patterns that still fit a line, and its multiplier so far."""


@dataclass(frozen=True)
class Pattern:
    original_keys = ("match", "pay", "name")

    match: list[str | list[str]]
    pay: int
    name: str = ""

    @property
    def title(self) -> str:
        return self.name or " ".join("/".join(self.choices(i)) for i in range(len(self.match)))

    def choices(self, reel: int) -> list[str]:
        wanted = self.match[reel]
        return [wanted] if isinstance(wanted, str) else wanted

    def fits(self, reel: int, symbol: str) -> bool:
        return self.match[reel] == ANY or symbol in self.choices(reel)


class _Matcher:
    """A set of patterns is a whole number, with a bit for each and the best pattern's lowest."""

    def __init__(self, patterns: list[Pattern]) -> None:
        self._ranked = sorted(patterns, key=lambda pattern: -pattern.pay)
        self._fitting = cache(self._find_fitting)

    def best(self, line: tuple[str, ...]) -> Pattern | None:
        fitting = reduce(and_, map(self._fitting, range(len(line)), line))
        return self._ranked[(fitting & -fitting).bit_length() - 1] if fitting else None

    def _find_fitting(self, reel: int, symbol: str) -> int:
        return sum(pattern.fits(reel, symbol) << bit for bit, pattern in enumerate(self._ranked))


@dataclass(frozen=True)
class Patterns(FastLineRule, Prepared[_Matcher]):
    kind = "patterns"
    original_keys = ("patterns", "multipliers")

    patterns: list[Pattern]
    multipliers: dict[str, int] = field(default_factory=dict)

    def pay(self, line: tuple[str, ...]) -> Pay | None:
        best = self._prepared.best(line)
        if best is None:
            return None
        factor = prod(self.multipliers.get(symbol, 1) for symbol in line)
        lit = [i for i, s in enumerate(line) if best.match[i] != ANY or s in self.multipliers]
        staying = tuple([i for i in lit if best.match[i] == ANY])
        return Pay(best.pay * factor, best.title, lit, staying=staying)

    def _prepare(self) -> _Matcher:
        return _Matcher(self.patterns)

    def automata(self, paytable: Paytable) -> list[Automaton[str, str, _Fitting]]:
        def step(state: _Fitting, symbol: str, reel: int) -> tuple[_Fitting, Paid]:
            fitting = tuple(i for i in state[0] if self.patterns[i].fits(reel, symbol))
            factor = state[1] * self.multipliers.get(symbol, 1)
            best = _best(self.patterns[i] for i in fitting)
            is_last = reel == len(paytable.reels) - 1
            return (fitting, factor), ((best.title, best.pay * factor),) if best and is_last else ()

        return [Automaton((tuple(range(len(self.patterns))), 1), str, step)]

    def describe(self) -> str:
        multipliers = (
            tr("Each “{symbol}” multiplies it by {factor}.", symbol=symbol, factor=factor)
            for symbol, factor in self.multipliers.items()
        )
        return " ".join([_how_it_pays(), *multipliers])

    def help_notes(self, paytable: Paytable) -> Iterable[Note]:
        notes = [Note(_how_it_pays())]
        for symbol, factor in self.multipliers.items():
            if factor > 1:
                text = tr(
                    "Each {symbol} on a winning payline multiplies its pay by {factor:,}.",
                    symbol=paytable.label(symbol),
                    factor=factor,
                )
                notes.append(Note(text, tr("Multiplier"), [symbol]))
        return notes

    def named_symbols(self) -> Iterable[str]:
        yield from self.multipliers
        for pattern in self.patterns:
            for reel, wanted in enumerate(pattern.match):
                if wanted != ANY:
                    yield from pattern.choices(reel)

    def check(self, paytable: Paytable) -> None:
        problems: list[Problem] = []
        for symbol, factor in self.multipliers.items():
            problems += range_problems(("multipliers", symbol), factor, 1, MAX_MULTIPLIER)
        for index, pattern in enumerate(self.patterns):
            problems += range_problems(("patterns", index, "pay"), pattern.pay, 0, MAX_PAY)
            if len(pattern.match) != len(paytable.reels) or not all(pattern.match):
                cause = tr("needs an entry for each reel, {n} in all.", n=len(paytable.reels))
                problems.append(Problem(("patterns", index, "match"), cause))
        refuse(*problems)

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        """One for each name and pay. A pattern like “any bars” is shown as a mixed line."""
        prizes: dict[tuple[str, int], Prize] = {}
        for pattern in sorted(self.patterns, key=lambda pattern: -pattern.pay):
            choices = [pattern.choices(reel) for reel in range(len(pattern.match))]
            example = tuple(symbols[0] for symbols in choices)
            paid = self.pay(example)
            if paid and paid.name != pattern.title:
                example = tuple(symbols[i % len(symbols)] for i, symbols in enumerate(choices))
            prize = Prize(pattern.title, pattern.pay, example)
            prizes.setdefault((prize.name, prize.credits), prize)
        return [prize for prize in prizes.values() if prize.credits]


def _how_it_pays() -> str:
    return tr("The best combination on a payline pays.")


def _best(matching: Iterable[Pattern]) -> Pattern | None:
    return max(matching, key=lambda pattern: pattern.pay, default=None)
