"""Whole rounds on boards. A round's next free spin joins in as soon as its last has ended."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from luckyqt.engine.limits import MAX_SPINS_IN_A_ROUND, WORK_THAT_ENDS_FREE_SPINS
from luckyqt.engine.paytable import Paytable, buy_of
from luckyqt.fastforms import Chosen, DrawnFactor, Meter, ReadFactor, Winnings
from luckyqt.odds.arrays import BLOCK, Array
from luckyqt.odds.boards.book import Book, NoBook
from luckyqt.odds.boards.game import BoardGame
from luckyqt.odds.boards.spins import Spins
from luckyqt.odds.boards.windows import Windows, overlaid
from luckyqt.odds.budget import Budget
from luckyqt.odds.forms import SpinForms
from luckyqt.odds.ledger import Ledger, Row, cap_row
from luckyqt.odds.sampling.luck import Luck
from luckyqt.odds.sampling.rounds import Rounds
from luckyqt.odds.wager import Wager


class BoardSampler:
    def __init__(self, paytable: Paytable, wager: Wager, time: Budget) -> None:
        """Raises `OverBudgetError`."""
        self.paytable, self.wager, self.max_win = paytable, wager, paytable.max_win
        sorts = (False, True) if paytable.free_spins else (False,)
        self.games = [BoardGame(SpinForms(paytable, free), time) for free in sorts]

    def play(self, luck: Luck) -> Rounds:
        return _Table(self, luck, keeps_books=True).play()

    def wins(self, luck: Luck) -> Rounds:
        """With no ledgers, which is quicker."""
        return _Table(self, luck).play()._replace(pays=(), changes=())

    def can_run_long(self, luck: Luck) -> bool:
        """Whether free spins come near the engine's limit on a round, which only it can judge."""
        free = self.paytable.free_spins
        if not free:
            return False
        table = _Table(self, luck, most_work=WORK_THAT_ENDS_FREE_SPINS // 4)
        table.play(spins=max(*free.awards.values(), free.buy.spins if free.buy else 0))
        return table.has_run_long


class _Table:
    def __init__(
        self,
        sampler: BoardSampler,
        luck: Luck,
        keeps_books: bool = False,
        most_work: int = WORK_THAT_ENDS_FREE_SPINS,
    ) -> None:
        self._paytable, self._wager, self._games = sampler.paytable, sampler.wager, sampler.games
        self._luck, count, layout = luck, len(luck.weights), sampler.games[0].layout
        self._books = [(Book if keeps_books else NoBook)(game.line_tables) for game in self._games]
        self._keeps_books = keeps_books
        self._pays, self._changes = [Ledger(), Ledger()], [Ledger(), Ledger()]
        """The first is for what no multiplier applies to."""
        self._won = np.zeros((2, count))
        self._owed, self._played, self._windows, self._rung = np.zeros((4, count), np.int32)
        # About the steps and wins of a window that pays.
        self._most_windows = most_work // (4 + len(self._paytable.paylines) // 4)
        if not (self._paytable.features or self._paytable.max_win):
            self._most_windows = MAX_SPINS_IN_A_ROUND
        self.has_run_long = False
        max_win = sampler.max_win
        self._room = np.full(count, max_win * self._paytable.cost, float) if max_win else None
        holds = count if self._games[-1].forms.holds else 0
        self._held = np.zeros((layout.planes + 1, holds), layout.dtype)
        """The planes of what is held, and then its cells."""
        self._choices = {
            index: np.full(count, -1) for g in self._games for index in g.forms.round_draws
        }

    def play(self, spins: int = 0) -> Rounds:
        """With `spins`, only so many free ones."""
        buy = buy_of(self._paytable)
        self._owed[:] = spins or (buy.spins if buy and self._wager.bought else 0)
        if not self._owed.any():
            self._play_out(self._games[0], np.arange(len(self._owed)))
        if self._owed.any():
            self._play_out(self._games[1], np.flatnonzero(self._owed))
        for pays, book, game in zip(self._pays, self._books, self._games, strict=False):
            pays.include(book.ledger(), multiplier=game.forms.multiplier)
        return Rounds(
            self._luck.weights, self._won[0], self._won[1], self._played, self._pays, self._changes
        )

    def _play_out(self, game: BoardGame, rounds: Array) -> None:
        def finish(spins: Spins) -> Spins | None:
            going_on = self._finish(game, spins)
            return self._landed(game, going_on) if game.forms.free and len(going_on) else None

        starts = range(0, len(rounds), BLOCK)
        arrivals = (self._landed(game, rounds[start : start + BLOCK]) for start in starts)
        for _ in game.played(arrivals, self._books[game.forms.free], finish, self._luck):
            pass

    def _landed(self, game: BoardGame, rounds: Array) -> Spins:
        forms, layout, luck, spins = game.forms, game.layout, self._luck, game.blank(len(rounds))
        spins.round = rounds
        for reel, stops in enumerate(luck.stops(forms.free, rounds)):
            game.place(spins, reel, stops)
        for into, form in zip(spins.turning_into, forms.reveals.values(), strict=True):
            groups = {"spin": [layout.whole], "reel": [layout.on([r]) for r in range(layout.reels)]}
            for cells in groups.get(form.each, ()):
                into |= layout.filled(form.draw, cells)[:, luck.draw(form.draw, rounds)]
        for choices, (index, chosen) in zip(spins.choices, forms.of(Chosen).items(), strict=True):
            choices[:] = self._choice(index, dict.fromkeys(chosen.pays, 1), rounds)
        if forms.carries:
            spins.rung[:] = self._rung[rounds]
        if not forms.holds:
            game.reveal(spins, layout.whole, luck)
            return spins
        *planes, held = self._held[:, rounds]
        game.reveal(spins, held ^ layout.whole, luck)
        spins.planes = overlaid(spins.planes, np.array(planes), held)
        for index, hold in forms.holds.items():
            holding = Windows(layout, spins.planes).counted(hold.cells)[1]
            game.note_change(spins, index, holding)
            held = held | holding
        self._held[:, rounds] = [*spins.planes, held]
        return spins

    def _choice(self, index: int, table: Mapping[Any, int], rounds: Array) -> Array:
        choices = self._choices[index]
        new = rounds[choices[rounds] < 0]
        choices[new] = self._luck.draw(table, new)
        own: Array = choices[rounds]
        return own

    def _finish(self, game: BoardGame, spins: Spins) -> Array:
        """Returns the rounds that go on."""
        forms, rounds, free = game.forms, spins.round, int(game.forms.free)
        keys = dict(zip(forms.keyed, spins.keys, strict=True))
        won, jackpots = self._multiplied(forms, spins, keys) * forms.multiplier, np.zeros(1)
        for index, form in forms.keyed.items():
            if isinstance(form, Winnings):
                prizes = self._prizes(form, keys[index], rounds)
                won = won + self._enter(
                    free, Row(index, form.name), keys[index] != 0, prizes, rounds
                )
            elif isinstance(form, Meter) and self._wager.bet >= form.min_bet:
                own = keys[index] * form.credits / self._wager.bet
                jackpots = jackpots + self._enter(
                    free, Row(index, form.name), keys[index], own, rounds
                )
        for index in forms.all if self._keeps_books else ():
            if (is_changed := spins.changed >> index - len(self._paytable.rules) & 1).any():
                weights = self._luck.weights[rounds] * is_changed
                self._changes[free].add(Row(index, ""), weights.sum(), weights @ (won + jackpots))
        owed = self._owed[rounds] + spins.award - free
        if self._room is not None:
            over = np.minimum(0, self._room[rounds] - won)
            won = won + self._enter(free, cap_row(self._paytable), over < 0, over, rounds)
            self._room[rounds] -= won
            owed *= self._room[rounds] > 0
        self._won[free][rounds] += won + jackpots
        if free:
            self._played[rounds] += 1
            self._windows[rounds] += spins.falls + 1
            self._rung[rounds] = np.minimum(
                spins.rung, len(forms.falls.multipliers) if forms.falls else 0
            )
            is_in_time = self._windows[rounds] < self._most_windows
            self.has_run_long |= bool((owed * ~is_in_time).any())
            owed *= is_in_time
        self._owed[rounds] = owed
        going_on: Array = rounds[owed > 0]
        return going_on

    def _multiplied(self, forms: SpinForms, spins: Spins, keys: Mapping[int, Array]) -> Array:
        """The rules' credits and a chosen symbol's, by the factors of the whole spin."""
        won, book, rounds = spins.won, self._books[forms.free], spins.round
        for choices, (index, chosen) in zip(spins.choices, forms.of(Chosen).items(), strict=True):
            pays = [pay for own in chosen.pays.values() for pay in own]
            places = choices * (len(forms.reels) + 1) + keys[index].astype(np.intp)
            by_place = np.bincount(places, self._luck.weights[rounds], len(pays))
            for (name, credits), times in zip(pays, by_place.tolist(), strict=True):
                book.add(Row(index, name), times * bool(credits), times * credits)
            won = won + np.array([credits for _, credits in pays], float)[places]
        for index, form in forms.factors.items():
            if form.each != "window":
                factors = (
                    keys[index]
                    if isinstance(form, ReadFactor)
                    else self._drawn(index, form, won, rounds)
                )
                won = book.multiplied(index, form.name, won, factors, self._luck.weights[rounds])
        return won

    def _drawn(self, index: int, form: DrawnFactor, won: Array, rounds: Array) -> Array:
        factors, winners = np.ones(len(won)), np.flatnonzero(won)
        if form.each == "round":
            places = self._choice(index, form.draw, rounds[winners])
        else:
            places = self._luck.draw(form.draw, rounds[winners])
        factors[winners] = np.array([*form.draw])[places]
        return factors

    def _prizes(self, form: Winnings, keys: Array, rounds: Array) -> Array:
        credits, draws = np.zeros(len(keys)), np.zeros(len(keys))
        winners = np.flatnonzero(keys)
        for key in np.unique(keys[winners]).tolist():
            own, outcomes = winners[keys[winners] == key], form.outcomes(int(key))
            credits[own], draws[own] = np.array([*outcomes])[
                self._luck.draw(outcomes, rounds[own])
            ].T
        prizes = np.array([*form.draw])
        for drawn in range(int(draws.max())):
            winners = winners[draws[winners] > drawn]
            credits[winners] += prizes[self._luck.draw(form.draw, rounds[winners])]
        return credits

    def _enter(self, free: int, row: Row, times: Array, credits: Array, rounds: Array) -> Array:
        weights = self._luck.weights[rounds]
        self._pays[free].add(row, float(weights @ times), float(weights @ credits))
        return credits
