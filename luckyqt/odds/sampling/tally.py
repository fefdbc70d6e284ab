"""Adding up batches of rounds, each by its weight, and making estimates of the sums."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import Array
from luckyqt.odds.facts import Facts, Shape
from luckyqt.odds.figures import Branch, Credits, Figure, TopWin
from luckyqt.odds.intervals import wilson_interval
from luckyqt.odds.laws.rounds import by_feature, by_part
from luckyqt.odds.ledger import Ledger, Row, cap_part
from luckyqt.odds.ranges import NO_SPIN, RANGE_COUNT, range_numbers, ranges_from
from luckyqt.odds.sampling.luck import HEAVIEST_ROUND
from luckyqt.odds.sampling.rounds import Rounds
from luckyqt.odds.wager import Wager

_MOST_WINS, _DIGITS = 5_000, 3
"""Where the distinct wins are more, they could fill the memory, and keep only so many digits."""


class _Wins(NamedTuple):
    credits: Array
    weights: Array
    squared_weights: Array
    are_rounded: bool = False


class Tally:
    """One batch, in far less memory than its rounds."""

    def __init__(self, paytable: Paytable, wager: Wager, rounds: Rounds) -> None:
        weights, whole, has_bonus = (
            rounds.weights,
            rounds.first + rounds.later,
            rounds.free_spins > 0,
        )
        first = whole if wager.bought else rounds.first
        self.count, self.pays, self.changes = len(weights), rounds.pays, rounds.changes
        means = {
            "hit": first > 0,
            "profit": first > wager.stake,
            "trigger": has_bonus,
            "free_spins": rounds.free_spins,
            "win": whole,
            "square": whole * whole,
        }
        self.sums: dict[Hashable, float] = {key: float(weights @ n) for key, n in means.items()}
        self.total = float(weights.sum())
        for bonus, (won, own) in enumerate([(whole, weights), (rounds.later, weights * has_bonus)]):
            numbers = range_numbers(won, paytable.cost)
            by_range = (np.bincount(numbers, n, RANGE_COUNT).tolist() for n in (own, own * won))
            for place, (chance, credits) in enumerate(zip(*by_range, strict=True)):
                self.sums[bonus, place, "chance"], self.sums[bonus, place, "win"] = chance, credits
        self.first_wins, self.whole_wins = (
            _pooled([_Wins(credits, weights, weights**2)]) for credits in (first, whole)
        )


def facts_of(paytable: Paytable, wager: Wager, tallies: Sequence[Tally]) -> Facts:
    totals = np.array([tally.total for tally in tallies])

    def mean(sums: Sequence[float]) -> Array:
        return np.concatenate([[sum(sums) / totals.sum()], sums / totals])

    def ledgers(by_tally: Sequence[Sequence[Ledger]]) -> list[Ledger]:
        whole = [Ledger(), Ledger()]
        for free, ledger in enumerate(whole):
            own = [both[free] for both in by_tally if both]
            for row in dict.fromkeys(row for each in own for row in each.times):
                times, credits = (
                    [vars(each)[n].get(row, 0.0) for each in own] for n in ("times", "credits")
                )
                ledger.times[row], ledger.credits[row] = mean(times), mean(credits)
        return whole

    means = {key: mean([tally.sums[key] for tally in tallies]) for key in tallies[0].sums}
    pays, parts = ledgers([tally.pays for tally in tallies]), {*range(cap_part(paytable) + 1)}
    for free in {wager.bought, bool(paytable.free_spins)}:
        for part in parts - ({cap_part(paytable)} if paytable.max_win is None else set()):
            pays[free].credits[Row(part, "")] = mean([0.0] * len(tallies))
    wins = _figures(wager, [tally.first_wins for tally in tallies], float(totals.sum()))
    rounds = _figures(wager, [tally.whole_wins for tally in tallies], float(totals.sum()))
    of_rounds, of_bonuses = (
        [
            (means[bonus, place, "chance"], means[bonus, place, "win"])
            for place in range(RANGE_COUNT)
        ]
        for bonus in (0, 1)
    )
    branch = Branch(1, tuple((float(win), 0, float(chance)) for win, chance in rounds), NO_SPIN)
    free_spins, square, win = paytable.free_spins, means["square"], means["win"]
    retriggers = bool(free_spins and free_spins.retrigger and not paytable.max_win)
    is_certain = wager.bought or not free_spins
    return Facts(
        credits=by_part([ledger.credits for ledger in pays], parts if tallies[0].pays else set()),
        times=by_part([ledger.times for ledger in pays], parts if tallies[0].pays else set()),
        changes=by_feature(ledgers([tally.changes for tally in tallies])),
        trigger=Fraction(wager.bought) if is_certain else means["trigger"],
        free_spins=means["free_spins"] if free_spins else 0,
        hit=means["hit"],
        variance=np.maximum(0, square - 2 * win * win[0] + win[0] ** 2),
        profit=means["profit"],
        wins=wins,
        top=TopWin(*wins[-1]),
        shape=Shape(
            (branch,),
            ranges_from(wager, of_rounds, of_bonuses),
            None if retriggers else TopWin(*rounds[-1]),
        ),
        fair_rounds=sum(tally.count for tally in tallies) / HEAVIEST_ROUND,
    )


def _pooled(batches: Sequence[_Wins]) -> _Wins:
    """Each win once. The largest is never rounded, and none is rounded up to it."""
    credits, *weights = (np.concatenate([own[n] for own in batches]) for n in range(3))
    distinct = np.unique(credits)
    if are_rounded := len(distinct) > _MOST_WINS or any(own.are_rounded for own in batches):
        unit = 10 ** np.maximum(0, np.floor(np.log10(np.maximum(1, credits))) + 1 - _DIGITS)
        rounded = np.round(credits / unit) * unit
        credits = np.where(
            (unit > 1) & (np.maximum(credits, rounded) < distinct[-1]), rounded, credits
        )
        distinct = np.unique(credits)
    numbers = distinct.searchsorted(credits)
    return _Wins(
        distinct, np.bincount(numbers, weights[0]), np.bincount(numbers, weights[1]), are_rounded
    )


def _figures(
    wager: Wager, batches: Sequence[_Wins], total: float
) -> tuple[tuple[Credits, Figure], ...]:
    """A win's interval is that of a fair sample in which it would be as certain."""
    wins, weights, squares, _ = _pooled(batches)
    return tuple(
        (
            int(win) if win.is_integer() else Fraction(round(win * wager.bet), wager.bet),
            Figure(weight / total, wilson_interval(weight**2 / square, total * weight / square)),
        )
        for win, weight, square in zip(
            wins.tolist(), weights.tolist(), squares.tolist(), strict=True
        )
    )
