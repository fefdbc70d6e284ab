"""The solver for any small game, a stranger's features included: it plays real spins.

Each spin is played once for each way that its stops and draws can come up, from each state that
earlier spins can leave. So a round of many free spins costs their sum, and not their product.
"""

import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import lcm, prod
from random import Random
from typing import Any, NamedTuple

from luckyqt.engine.features import Play, RoundProgress
from luckyqt.engine.paytable import Paytable, cap_of, lineup_of
from luckyqt.engine.reel import Reel
from luckyqt.engine.round.round_play import DrawLog
from luckyqt.engine.round.spin_play import Carried, SpinPlay
from luckyqt.engine.window import Cell
from luckyqt.language import tr
from luckyqt.odds import budget
from luckyqt.odds.budget import Budget
from luckyqt.odds.facts import Facts
from luckyqt.odds.laws.rounds import chain_from, first_law, round_facts
from luckyqt.odds.laws.spin_law import Ending, SpinLaw, SpinOutcomes
from luckyqt.odds.ledger import Ledger
from luckyqt.odds.spin_accounts import Account, Accountant
from luckyqt.odds.wager import Wager

_PROBES = 100
_HOPELESS = 10
"""Times the limit. The probes' estimate is fair, so a game within it seldom seems so large."""


class _Memory(NamedTuple):
    """All that a spin leaves to the next."""

    states: bytes
    held: tuple[tuple[Cell, str], ...]
    under_the_cap: int | None


def solve(paytable: Paytable, wager: Wager, time: Budget) -> Iterator[Facts]:
    time.report(doing=tr("Playing every path"), done=None)
    player = _Player(paytable, wager.bet, time)
    start = _Memory(b"", (), cap_of(paytable))
    first = first_law(paytable, wager, start) or player.law(False, start)
    chain = chain_from(first, partial(player.law, True), player.require_room_for)
    yield from round_facts(paytable, wager, [(1, chain)], time)


class _Player:
    def __init__(self, paytable: Paytable, bet: int, time: Budget) -> None:
        self._paytable, self._bet, self._time = paytable, bet, time
        self._accountant = Accountant(paytable, bet)
        self._stops = {free: _distinct_stops(paytable, free) for free in (False, True)}
        self._paths: dict[bool, int] = {}
        # A tree has fewer forks than ends, so a round with so many paths has at most these spins.
        self._plays_left = 2 * budget.MAX_PATHS

    def law(self, free: bool, memory: Any) -> SpinLaw:
        budget.require(self._windows(free), budget.MAX_PATHS)
        paths = self._paths[free] = self._paths.get(free) or self._probe(free, memory)
        odometer, weights = _Odometer(), Counter[tuple[int, Account, Ending]]()
        played = 0
        while not played or odometer.advance():
            played, self._plays_left = played + 1, self._plays_left - 1
            budget.require(0, self._plays_left)
            self._time.check()
            self._time.report(done=min(1.0, played / paths))
            account, ending = self._play(free, memory, odometer.draw)
            weights[odometer.total, account, ending] += odometer.weight
        return self._law_of(weights)

    def require_room_for(self, states: int) -> None:
        """Free spins that can leave very many, as sticky wilds do, show it early."""
        budget.require(states * self._windows(True), self._plays_left)

    def _windows(self, free: bool) -> int:
        return len(self._paytable.result_patterns) or prod(len(own) for own, _ in self._stops[free])

    def _probe(self, free: bool, memory: _Memory) -> int:
        """About how many paths there are: the mean product of the choices along random ones."""
        random, sizes = Random(0), list[int]()

        def draw(weights: Sequence[int]) -> int:
            options = [index for index, weight in enumerate(weights) if weight]
            sizes[-1] *= len(options)
            budget.require(sum(sizes), _PROBES * _HOPELESS * budget.MAX_PATHS)
            return random.choice(options)

        for _ in range(_PROBES):
            self._time.check()
            sizes.append(1)
            self._play(free, memory, draw)
        return sum(sizes) // _PROBES

    def _play(
        self, free: bool, memory: _Memory, draw: Callable[[Sequence[int]], int]
    ) -> tuple[Account, Ending]:
        paytable = self._paytable
        if patterns := paytable.result_patterns:
            stops = patterns[draw([1] * len(patterns))]
        else:
            stops = tuple([stops[draw(weights)] for stops, weights in self._stops[free]])
        log = DrawLog(draw)
        log.start_spin()
        progress = RoundProgress(paytable, self._bet, log.draw)
        carried = Carried(progress, self._accountant.ask_line, memory.under_the_cap)
        carried.held.update(memory.held)
        for index, state in pickle.loads(memory.states) if memory.states else ():
            carried.plays[index] = Play(progress)
            carried.plays[index].state = state
        spin = SpinPlay(carried, stops, free).play()
        goes_on = (free or spin.awarded) and carried.under_the_cap != 0
        ending = Ending(spin.awarded, _memory_of(carried)) if goes_on else Ending(0, None)
        return self._accountant.account_of(spin), ending

    def _law_of(self, weights: Counter[tuple[int, Account, Ending]]) -> SpinLaw:
        total = lcm(*{own for own, _, _ in weights})
        outcomes, endings = defaultdict[Any, int](int), defaultdict[Ending, int](int)
        whole_pays, whole_changes, pays, changes = Ledger(), Ledger(), Ledger(), Ledger()
        for (own_total, account, ending), weight in weights.items():
            weight *= total // own_total
            outcomes[account.won, ending] += weight
            endings[ending] += weight
            self._accountant.enter(account, whole_pays, whole_changes, weight)
        pays.include(whole_pays, Fraction(1, total))
        changes.include(whole_changes, Fraction(1, total))
        chances = {ending: Fraction(weight, total) for ending, weight in endings.items()}
        law = SpinLaw(chances=chances, pays=pays, changes=changes)
        return law.with_outcomes(SpinOutcomes(outcomes, total))


def _memory_of(carried: Carried) -> _Memory:
    """States are kept as bytes, as a feature might change its own in place."""
    states = [
        (i, play.state) for i, play in sorted(carried.plays.items()) if play.state is not None
    ]
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        kept = pickle.dumps(states) if states else b""
        return _Memory(kept, tuple(sorted(carried.held.items())), carried.under_the_cap)
    raise budget.OverBudgetError


class _Odometer:
    """Counts through all the ways in which a series of draws can come up."""

    def __init__(self) -> None:
        self._untried: list[list[int]] = []
        """For each draw on the path, the entry that is taken and those still to come."""
        self._depth, self.weight, self.total = 0, 1, 1

    def advance(self) -> bool:
        """To the next path, if there is one."""
        while self._untried and len(self._untried[-1]) == 1:
            self._untried.pop()
        if self._untried:
            self._untried[-1].pop()
        self._depth, self.weight, self.total = 0, 1, 1
        return bool(self._untried)

    def draw(self, weights: Sequence[int]) -> int:
        if self._depth == len(self._untried):
            self._untried.append([index for index, weight in enumerate(weights) if weight])
        index, self._depth = self._untried[self._depth][-1], self._depth + 1
        self.weight, self.total = self.weight * weights[index], self.total * sum(weights)
        return index


def _distinct_stops(paytable: Paytable, free: bool) -> list[tuple[list[int], list[int]]]:
    """For each reel, a stop for each thing that it can do, and the weights."""
    can_fall = bool(lineup_of(paytable, free).phases["remove"])

    def distinct(reel: Reel) -> tuple[list[int], list[int]]:
        first_stops: dict[object, int] = {}
        weights = Counter[int]()
        for stop, weight in enumerate(reel.weights):
            if weight:
                look = stop if can_fall else reel.view(stop, paytable.rows)
                weights[first_stops.setdefault(look, stop)] += weight
        return [*weights], [*weights.values()]

    return [*map(distinct, paytable.free_reels if free else paytable.reels)]
