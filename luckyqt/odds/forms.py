"""The fast forms of all the features in one sort of spin, sorted by what they do."""

from collections.abc import Container, Mapping, Sequence
from functools import cache, partial
from math import gcd
from typing import TypeVar

from luckyqt import fastforms
from luckyqt.engine.counted import by_count
from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.paytable.free_spins import awards_in, spin_terms, trigger_of
from luckyqt.engine.reel import Column
from luckyqt.engine.wins import guarded
from luckyqt.fastforms import Chosen, Count, DrawnFactor, Meter, ReadFactor, Winnings
from luckyqt.fastforms.features import has_feature_form
from luckyqt.fastforms.readings import Reading
from luckyqt.fastforms.rules import has_board_form, has_fast_form

F = TypeVar("F")
Keyed = Chosen | Meter | ReadFactor | Winnings
"""A form whose part in a spin comes down to one number, its *key*."""
Choices = Mapping[int, str | int]
"""What some features have drawn for a whole round, by their index."""


def has_forms(paytable: Paytable) -> bool:
    return all(map(has_feature_form, paytable.features))


class SpinForms:
    """Each form is under the index of its feature."""

    def __init__(self, paytable: Paytable, free: bool, without: Container[int] = ()) -> None:
        self.paytable, self.free = paytable, free
        self.reels = paytable.free_reels if free else paytable.reels
        self.rules = lineup_of(paytable, free).rules
        self.multiplier, can_award = spin_terms(paytable.free_spins, free)
        free_spins = paytable.free_spins if can_award else None
        self.trigger = Count.of(trigger_of(free_spins)) if free_spins else Count({})
        self.award = cache(partial(by_count, awards_in(free_spins, free) if free_spins else {}))
        self.all: dict[int, fastforms.FeatureForm] = {}
        for index, feature in lineup_of(paytable, free).features:
            assert has_feature_form(feature)
            form = guarded(feature, partial(feature.fast_form, paytable))
            if index not in without and (free or not isinstance(form, Chosen | fastforms.Hold)):
                self.all[index] = form
        self.reveals, self.holds = self.of(fastforms.Reveal), self.of(fastforms.Hold)
        self.spreads = self.of(fastforms.Spread)
        self.falls = next(iter(self.of(fastforms.Falls).values()), None)
        self.keyed = {index: form for index, form in self.all.items() if isinstance(form, Keyed)}
        self.factors = {
            index: form
            for index, form in self.all.items()
            if isinstance(form, DrawnFactor | ReadFactor)
        }
        self.carries = bool(free and self.falls and self.falls.carry and self.falls.multipliers[1:])

    def of(self, kind: type[F]) -> dict[int, F]:
        return {index: form for index, form in self.all.items() if isinstance(form, kind)}

    @property
    def round_draws(self) -> dict[int, Mapping[str, int] | Mapping[int, int]]:
        """The tables that are drawn from once in a round."""
        chosen = {index: dict.fromkeys(form.pays, 1) for index, form in self.of(Chosen).items()}
        factors = {i: form.draw for i, form in self.of(DrawnFactor).items() if form.each == "round"}
        return {**chosen, **factors}

    def plays_as(self, paid: "SpinForms") -> bool:
        """Whether what is found of `paid` holds for this too. A plain rule may look at `free`."""
        free_spins = self.paytable.free_spins
        own_awards = free_spins and free_spins.retrigger_awards is not None
        return self is paid or (
            (self.reels, [*dict(self.rules)], [*self.all])
            == (paid.reels, [*dict(paid.rules)], [*paid.all])
            and all(has_fast_form(rule) or has_board_form(rule) for _, rule in self.rules)
            # In a cascade, triggering cells go only if they do award something.
            and not (own_awards if self.trigger.worth else self.falls)
        )

    def symbols_on(self, reel: int) -> set[str]:
        """All that it may show."""
        symbols = {*self.reels[reel].symbols}
        for reveal in self.reveals.values():
            if reveal.symbol in symbols:
                symbols = symbols - {reveal.symbol} | {s for s, w in reveal.draw.items() if w}
        for spread in self.spreads.values():
            symbols |= {spread.becomes} if spread.becomes else {*spread.cells.worth}
        return symbols


def readings_of(form: Keyed, choice: str | int | None = None) -> Sequence[Reading]:
    if isinstance(form, Chosen):
        return [Count({str(choice): 1}, once_a_reel=True)]
    return [form.lines] if isinstance(form, Meter) else form.reads


def key_of(form: Keyed, *numbers: int) -> int:
    """From a number for each of its readings."""
    if isinstance(form, Winnings):
        return form.key(*numbers)
    if isinstance(form, ReadFactor):
        return form.factor(*numbers)
    return min(1, numbers[0]) if isinstance(form, Meter) else numbers[0]


def turned(column: Column, symbol: str, into: str) -> Column:
    return tuple([into if shown == symbol else shown for shown in column])


def lowest_terms(weights: Mapping[str, int]) -> dict[str, int]:
    divisor = gcd(*weights.values())
    return {symbol: weight // divisor for symbol, weight in weights.items() if weight}
