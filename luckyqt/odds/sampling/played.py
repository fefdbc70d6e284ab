"""Rounds played by the real engine, so that no feature can be left out, whoever wrote it."""

from collections.abc import Sequence

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import play_round
from luckyqt.odds.ledger import Ledger
from luckyqt.odds.sampling.luck import Luck
from luckyqt.odds.sampling.rounds import Rounds
from luckyqt.odds.spin_accounts import Accountant
from luckyqt.odds.wager import Wager


class PlayedSampler:
    def __init__(self, paytable: Paytable, wager: Wager) -> None:
        self._paytable, self._wager = paytable, wager
        self._accountant = Accountant(paytable, wager.bet)

    def play(self, luck: Luck) -> Rounds:
        wager, accountant, count = self._wager, self._accountant, len(luck.weights)
        won, free_spins = np.zeros((2, count)), np.zeros(count, np.int64)
        pays, changes = [Ledger(), Ledger()], [Ledger(), Ledger()]
        for number in range(count):
            chance = _OneRound(luck, number)
            round = play_round(
                self._paytable, wager.bet, chance, chance, wager.bought, accountant.ask_line
            )
            weight = float(luck.weights[number])
            for spin in round.spins:
                account = accountant.account_of(spin)
                accountant.enter(account, pays[spin.free], changes[spin.free], weight)
                won[int(spin.free), number] += float(account.won)
            free_spins[number] = len(round.spins) - (not wager.bought)
        return Rounds(luck.weights, won[0], won[1], free_spins, pays, changes)

    wins = play


class _OneRound:
    def __init__(self, luck: Luck, number: int) -> None:
        self._luck, self._number = luck, number

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        return self._luck.one_spin(free, self._number)

    def draw(self, weights: Sequence[int]) -> int:
        return self._luck.one_draw(weights, self._number)
