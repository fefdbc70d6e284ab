"""Holding the forms of features, and those of rules on boards, equal to real rounds."""

from collections.abc import Mapping, Sequence
from math import inf, isclose
from typing import Any

import numpy as np

from luckyqt.engine.chance import RandomOutcomes
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.round import Round, play_round
from luckyqt.engine.rules import kind_of
from luckyqt.fastforms import Winnings
from luckyqt.language import tr
from luckyqt.odds.arrays import Array
from luckyqt.odds.boards.game import fits_boards
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.ledger import Ledger
from luckyqt.odds.sampling.luck import Luck, strips_of
from luckyqt.odds.sampling.on_boards import BoardSampler
from luckyqt.odds.spin_accounts import Accountant
from luckyqt.odds.wager import wager_on

_MOST_SPINS_IN_A_ROUND = 50


def board_disagreement(paytable: Paytable, spins: int) -> str | None:
    """The same stops go both ways, with every draw giving its first entry, and then its last."""
    if not fits_boards(paytable):
        return None
    try:
        sampler = BoardSampler(paytable, wager_on(paytable), Budget(inf))
    except OverBudgetError:
        return None
    sampler.max_win = None  # Rounds that reach it are left out.
    # Winnings may stand for many real draws, so only how often they come can be compared.
    unpriced = {index for game in sampler.games for index in game.forms.of(Winnings)}
    for end in (0, -1):
        real, rounds = _real_rounds(paytable, _Always(end), spins // 2)
        if not rounds:
            continue
        for fast, true in zip(sampler.play(_Replay(paytable, rounds, end)).pays, real, strict=True):
            for part, name, _ in sorted({*fast.times, *true.times}):
                both = [_sum(own, part, name, part in unpriced) for own in (fast, true)]
                if not isclose(*both):
                    return tr(
                        "A fast form disagrees with the rounds that are really played. In {n:,} "
                        "of them, “{name}” of “{kind}” came to {fast:,.0f} by the forms, and to "
                        "{true:,.0f} in play.",
                        n=len(rounds),
                        name=name,
                        kind=kind_of(parts_of(paytable)[part]),
                        fast=both[0],
                        true=both[1],
                    )
    return None


def _sum(ledger: Ledger, part: int, name: str, only_times: bool) -> float:
    if only_times:  # Its other names are for parts of the same winnings.
        return max([float(n) for row, n in ledger.times.items() if row.part == part], default=0)
    return sum(float(n) for row, n in ledger.credits.items() if row[:2] == (part, name))


class _Always:
    def __init__(self, end: int) -> None:
        self._end = end

    def draw(self, weights: Sequence[Any]) -> int:
        return [index for index, weight in enumerate(weights) if weight][self._end]


def _real_rounds(
    paytable: Paytable, draws: _Always, spins: int
) -> tuple[list[Ledger], list[Round]]:
    fair, pays, rounds = RandomOutcomes(seed=0), [Ledger(), Ledger()], []
    accountant = Accountant(paytable, paytable.max_bet)
    while spins > 0:
        round = play_round(paytable, paytable.max_bet, fair, draws, False, accountant.ask_line)
        spins -= len(round.spins)
        if not round.ended_by and len(round.spins) <= _MOST_SPINS_IN_A_ROUND:
            rounds.append(round)
            for spin in round.spins:
                accountant.enter(accountant.account_of(spin), pays[spin.free], Ledger(), 1)
    return pays, rounds


class _Replay(Luck):
    def __init__(self, paytable: Paytable, rounds: Sequence[Round], end: int) -> None:
        super().__init__(strips_of(paytable, tilted=False), np.random.default_rng(0), len(rounds))
        self._spins, self._always = [iter(round.spins) for round in rounds], _Always(end)

    def stops(self, free: bool, rounds: Array) -> Array:
        stops = super().stops(free, rounds)  # For spins that a wrong form has awarded.
        for place, number in enumerate(rounds.tolist()):
            if spin := next(self._spins[number], None):
                stops[:, place] = spin.stops
        return stops

    def draw(self, table: Mapping[Any, Any], rounds: Array) -> Array:
        return np.full(len(rounds), self._always.draw([*table.values()]))
