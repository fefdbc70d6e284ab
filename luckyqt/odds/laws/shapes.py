"""How the wins of a round are spread, from the outcomes of its spins."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.budget import Budget
from luckyqt.odds.facts import Shape
from luckyqt.odds.figures import Branch, Credits, Figure, SpinDistribution, TopWin
from luckyqt.odds.laws.chain import Chain
from luckyqt.odds.laws.spin_law import SpinLaw
from luckyqt.odds.ledger import Real
from luckyqt.odds.ranges import NO_SPIN, listed_ranges
from luckyqt.odds.wager import Wager

Mixture = Sequence[tuple[Real | int, Chain]]
"""The ways that a round can be, with their chances."""


def shape_facts(paytable: Paytable, wager: Wager, mixture: Mixture, time: Budget) -> dict[str, Any]:
    """Those fields of `Facts` that can be known."""
    chains = [chain for _, chain in mixture]
    are_alike = all(
        {e.state for law in chain.free.values() for e in law.chances} == {*chain.free}
        and len(chain.free) < 2
        for chain in chains
    )
    rounds = _rounds(mixture, time) if wager.bought or not are_alike else None
    facts: dict[str, Any] = {}
    wins = _totals(rounds) if wager.bought else _paid_wins(mixture)
    if wins:
        facts["wins"] = tuple((win, Figure(wins[win])) for win in sorted(wins))
        facts["profit"] = sum(chance for win, chance in wins.items() if win > wager.stake)
        facts["top"] = _highest(wins.items())
    elif len(mixture) == 1 and not wager.bought:
        facts["top"] = chains[0].paid.top
    if totals := _totals(rounds):
        branch = Branch(1, tuple((float(win), 0, float(p)) for win, p in totals.items()), NO_SPIN)
        ranges = listed_ranges(paytable, wager, rounds or {})
        facts["shape"] = Shape((branch,), ranges, _highest(totals.items()))
    elif are_alike and all(law.outcomes for c in chains for law in (c.paid, *c.free.values())):
        branches = (
            Branch(float(chance), *[*map(_listed, (chain.paid, *chain.free.values())), NO_SPIN][:2])
            for chance, chain in mixture
        )
        facts["shape"] = Shape(tuple(branches), None, _max_win(mixture))
    return facts


def _rounds(mixture: Mixture, time: Budget) -> dict[tuple[Credits, Credits | None], Real] | None:
    rounds = defaultdict[tuple[Credits, Credits | None], Any](int)
    for chance, chain in mixture:
        if (own := chain.rounds(time)) is None:
            return None
        for wins, own_chance in own.items():
            rounds[wins] += chance * own_chance
    return rounds


def _totals(rounds: Mapping[tuple[Credits, Credits | None], Real] | None) -> dict[Credits, Real]:
    totals = defaultdict[Credits, Any](int)
    for (first, later), chance in (rounds or {}).items():
        totals[first + (later or 0)] += chance
    return totals


def _paid_wins(mixture: Mixture) -> dict[Credits, Real]:
    laws = defaultdict[int, list[Any]](lambda: [0, None])
    for chance, chain in mixture:
        laws[id(chain.paid)][:] = laws[id(chain.paid)][0] + chance, chain.paid.outcomes
    wins: dict[Credits, Real] = {}
    for chance, outcomes in laws.values():
        if not outcomes:
            return {}
        weights = defaultdict[Credits, Any](int)
        for (win, _), weight in outcomes.weights.items():
            weights[win] += weight
        for win, weight in weights.items():
            own = outcomes.chance(weight)
            wins[win] = own if chance == 1 else wins.get(win, 0) + chance * own
    return wins


def _highest(wins: Iterable[tuple[Credits, Real]]) -> TopWin:
    listed = [*wins]
    top = max(win for win, _ in listed)
    return TopWin(top, Figure(sum((p for win, p in listed if win == top), Fraction(0))))


def _listed(law: SpinLaw) -> SpinDistribution:
    assert law.outcomes
    weights, total = law.outcomes
    return tuple((float(win), e.award, weight / total) for (win, e), weight in weights.items())


def _max_win(mixture: Mixture) -> TopWin | None:
    """It takes the top win in every free spin."""
    tops: list[tuple[Credits, Real]] = []
    for chance, chain in mixture:
        assert chain.paid.outcomes
        free = next((law.top for law in chain.free.values() if law.top), TopWin(0, Figure(1)))
        if chain.is_endless and free.credits:
            return None
        totals = {
            outcome: outcome[0] + outcome[1].award * free.credits
            for outcome in chain.paid.outcomes.weights
        }
        top = max(totals.values())
        for outcome in (outcome for outcome, total in totals.items() if total == top):
            own = chain.paid.outcomes.chance(chain.paid.outcomes.weights[outcome])
            tops.append((top, chance * own * free.chance.value ** outcome[1].award))
    return _highest(tops)
