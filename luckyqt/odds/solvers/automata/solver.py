"""Finding out more and more about a paytable's spins, the cheapest figures first."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from luckyqt.engine.paytable import Paytable
from luckyqt.fastforms import Meter, Winnings
from luckyqt.language import tr
from luckyqt.odds import budget
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.facts import Facts
from luckyqt.odds.forms import Choices, SpinForms, has_forms
from luckyqt.odds.laws.findings import Findings
from luckyqt.odds.laws.rounds import mixture_of, round_facts
from luckyqt.odds.ledger import cap_part
from luckyqt.odds.solvers.automata.model import SpinModel
from luckyqt.odds.solvers.automata.study import SpinStudy
from luckyqt.odds.wager import Wager

_QUICK_SHARE = 1 / 20
"""Of the largest automaton. One so small is quicker than the pairs, and tells all."""
_SECONDS_FOR_A_PLAIN_RETURN = 2
"""It nearly always takes far less, and so less than the smallest sample would."""
_Models = Callable[[bool], SpinModel]
"""That of free spins, or of paid ones."""


def solve(paytable: Paytable, wager: Wager, time: Budget) -> Iterator[Facts]:
    if not has_forms(paytable) or (paytable.max_win and paytable.free_spins):
        return
    paid, free = SpinForms(paytable, False), SpinForms(paytable, True)
    if paid.falls or (paytable.free_spins and (free.falls or free.holds)):
        return
    time.report(doing=tr("Counting the outcomes"), done=None)
    models = cache(lambda is_free: SpinModel(free if is_free else paid, time))
    yield from _returns_apart(paid, free, models, wager, time)
    facts = _Studies(paid, free, models, wager, time).facts
    with time.stretched(0 if paytable.features else _SECONDS_FOR_A_PLAIN_RETURN):
        means = next(facts())
    yield means
    with suppress(OverBudgetError):
        yield from facts(lambda study: study.join(int(budget.MAX_CELLS * _QUICK_SHARE)))
        return
    yield next(facts(SpinStudy.find_moments))
    if not (paytable.features or wager.bought):
        yield from facts(SpinStudy.find_top)
    yield from facts(lambda study: study.join(budget.MAX_CELLS))


def _returns_apart(
    paid: SpinForms, free: SpinForms, models: _Models, wager: Wager, time: Budget
) -> Iterator[Facts]:
    """Each prize or jackpot alone, and all the rest together.

    No multiplier applies to those, so their means need none of the other features' counts, whose
    combinations may be millions.
    """
    paytable, keyed = paid.paytable, paid.keyed | free.keyed
    prizes = {index for index, form in keyed.items() if isinstance(form, Winnings | Meter)}
    if not prizes or len(keyed) < 2:
        return
    paying = {*keyed, *paid.factors, *free.factors}
    for parts in [{*range(cap_part(paytable) + 1)} - prizes, *({index} for index in prizes)]:
        own_paid, own_free = (SpinForms(paytable, sort, paying - parts) for sort in (False, True))
        facts = next(_Studies(own_paid, own_free, models, wager, time).facts())
        yield Facts(
            credits={part: rows for part, rows in facts.credits.items() if part in parts},
            times={part: rows for part, rows in facts.times.items() if part in parts},
            trigger=facts.trigger,
            free_spins=facts.free_spins,
        )


class _Studies:
    """One for each sort of spin, and each symbol that can be chosen for it."""

    def __init__(
        self, paid: SpinForms, free: SpinForms, models: _Models, wager: Wager, time: Budget
    ) -> None:
        self._sorts, self._models, self._wager, self._time = (paid, free), models, wager, time
        self._studies: dict[object, SpinStudy] = {}

    def facts(self, step: Callable[[SpinStudy], object] = lambda study: None) -> Iterator[Facts]:
        """Once each has taken that step."""
        studies, wager, time = self._studies, self._wager, self._time

        def find(forms: SpinForms, chosen: Choices, rung: int) -> Findings:
            if (key := (forms.free, *chosen.values())) not in studies:
                studies[key] = SpinStudy(self._models(forms.free), forms, chosen, time)
            if studies[key].found.wins is None:
                step(studies[key])
            return studies[key].found

        mixture = mixture_of(*self._sorts, wager, find, time)
        return round_facts(self._sorts[0].paytable, wager, mixture, time)
