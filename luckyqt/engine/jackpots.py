"""Jackpot meters: what stakes add to them, and what they then pay."""

from collections.abc import Mapping
from dataclasses import replace
from math import fsum

from luckyqt.engine.features import Jackpot
from luckyqt.engine.paytable import Paytable, jackpots_of
from luckyqt.engine.round import Round, Spin, Step

Growth = Mapping[str, int]
"""What each meter has gained since it last paid, in millionths of a credit."""

_A_CREDIT = 1_000_000


def growth_of(paytable: Paytable) -> float:
    """The part of each stake that all its meters gain."""
    return fsum(meter.grows for meter in jackpots_of(paytable).values()) / 100


def fed(paytable: Paytable, growth: Growth, stake: int) -> Growth:
    return {
        name: growth.get(name, 0) + stake * round(meter.grows * _A_CREDIT / 100)
        for name, meter in jackpots_of(paytable).items()
    }


def meters(paytable: Paytable, growth: Growth) -> dict[str, int]:
    """The credits that each would pay now."""
    return {
        name: meter.credits + growth.get(name, 0) // _A_CREDIT
        for name, meter in jackpots_of(paytable).items()
    }


def paid_out(round: Round, growth: Growth) -> tuple[Round, Growth]:
    """`round` with the growth in the jackpots that it wins, and the growth that is then left."""
    if not growth:
        return round, growth
    left = dict(growth)

    def with_growth(step: Step) -> Step:
        if not (isinstance(jackpot := step.effect, Jackpot) and jackpot.name in left):
            return step
        gained, left[jackpot.name] = divmod(left[jackpot.name], _A_CREDIT)
        return replace(step, effect=replace(jackpot, credits=jackpot.credits + gained))

    def paying(spin: Spin) -> Spin:
        return replace(spin, steps=tuple(map(with_growth, spin.steps))) if spin.jackpots else spin

    return replace(round, spins=tuple(map(paying, round.spins))), left
