"""The solver for cascades and clusters: it plays every outcome, many at a time.

A reel is drawn only once it matters. Until a run reaches it or it loses a cell, one of its stops
stands for all those that the scatters and the features count alike.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import cache, partial
from itertools import product
from math import prod
from threading import Event
from typing import Any

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.fastforms import Chosen
from luckyqt.language import tr
from luckyqt.odds import budget
from luckyqt.odds.arrays import BLOCK, EXACT_FLOATS, Array, distinct_rows
from luckyqt.odds.boards.book import Book
from luckyqt.odds.boards.game import BoardGame, fits_boards
from luckyqt.odds.boards.spins import Spins
from luckyqt.odds.boards.starts import Starts
from luckyqt.odds.budget import Budget
from luckyqt.odds.facts import Facts
from luckyqt.odds.forms import Choices, SpinForms, lowest_terms
from luckyqt.odds.laws.findings import Context, Findings
from luckyqt.odds.laws.rounds import mixture_of, round_facts
from luckyqt.odds.laws.spin_law import share
from luckyqt.odds.ledger import Ledger
from luckyqt.odds.wager import Wager

_MOST_OUTCOMES_A_SECOND = 40_000_000
_ENDINGS_AT_ONCE = 8 * BLOCK
_MAX_ENDINGS, _MAX_CASES = 500_000, 1_000
_FEW = budget.MAX_PATHS // 10


def solve(paytable: Paytable, wager: Wager, time: Budget) -> Iterator[Facts]:
    if not fits_boards(paytable) or paytable.result_patterns:
        return
    paid, free = SpinForms(paytable, False), SpinForms(paytable, True)
    sorts = [paid, free] if paytable.free_spins else [paid]
    if paytable.free_spins and (paytable.max_win or free.holds):
        return
    if any(reveal.each == "cell" for forms in sorts for reveal in forms.reveals.values()):
        return
    for forms in sorts:
        budget.require(prod(map(len, forms.reels)), _MOST_OUTCOMES_A_SECOND * time.left)
    time.report(doing=tr("Playing every outcome"), done=0)
    games = cache(partial(BoardGame, time=time))

    def find(forms: SpinForms, chosen: Choices, rung: int) -> Findings:
        return _findings(games(forms), chosen, rung, time)

    yield from round_facts(paytable, wager, mixture_of(paid, free, wager, find, time), time)


def _findings(game: BoardGame, chosen: Choices, rung: int, time: Budget) -> Findings:
    reveals, pays, wins = game.forms.reveals.values(), Ledger(), defaultdict[Any, Any](int)
    places = [[*form.pays].index(str(chosen[i])) for i, form in game.forms.of(Chosen).items()]
    # What a whole spin's mystery symbols become is a case of its own.
    options = [
        [({s: 1}, n) for s, n in lowest_terms(form.draw).items()]
        if form.each == "spin"
        else [(lowest_terms(form.draw), 1)]
        for form in reveals
    ]
    budget.require(case_count := prod(map(len, options)), _MAX_CASES)
    started, total = time.spent, 0
    for number, case in enumerate(product(*options)):
        starts, times = Starts(game, [draw for draw, _ in case]), prod(n for _, n in case)
        total += times * starts.total

        def prepare(spins: Spins, done: float, number: int = number) -> None:
            time.keep_pace(started, (number + done) / case_count)
            spins.rung[:], spins.choices.T[:] = rung, places

        for ledger, endings in _on_all_cores(starts, prepare, time):
            pays.include(ledger, times)
            for key, weight in endings.items():
                wins[key] += weight * times
    budget.require(max(won for won, _ in wins), EXACT_FLOATS)
    is_whole = max([total, *pays.credits.values(), *pays.times.values()]) < EXACT_FLOATS
    if not (is_whole or game.forms.paytable.features or prod(map(len, game.forms.reels)) > _FEW):
        raise budget.OverBudgetError  # Playing every path gives fractions.
    exact, rates = int if is_whole else float, Ledger()
    for row, hits in pays.times.items():
        rates.add(row, share(exact(hits), total), share(exact(pays.credits[row]), total))
    weights = {key: exact(weight) for key, weight in wins.items()}
    return Findings(pays=rates, chances={}).with_wins(weights, total)


def _on_all_cores(
    starts: Starts, prepare: Callable[[Spins, float], None], time: Budget
) -> list[tuple[Ledger, dict[tuple[int, Context], float]]]:
    """NumPy lets threads run side by side."""
    budget.require(starts.root_count, _MOST_OUTCOMES_A_SECOND * time.left)
    is_all_drawn = starts.drawn_at_first == starts.game.layout.reels
    # Each block is spread over all the roots, so that the pace of the first tells that of all.
    count = starts.root_count // (BLOCK // (1 if is_all_drawn else 8)) + 1
    blocks, stop = iter(range(count)), Event()

    def arrivals() -> Iterator[Spins]:
        for block in blocks:  # All the threads take from it.
            budget.require(stop.is_set(), False)
            spins = starts.roots(np.arange(block, starts.root_count, count))
            prepare(spins, block / count)
            yield spins

    with ThreadPoolExecutor(threads := min(time.cores, count)) as pool:
        try:
            shares = [pool.submit(_play, starts, arrivals(), time) for _ in range(threads)]
            return [own.result() for own in as_completed(shares)]
        finally:
            stop.set()


def _play(
    starts: Starts, spins: Iterable[Spins], time: Budget
) -> tuple[Ledger, dict[tuple[int, Context], float]]:
    game = starts.game
    book, endings = Book(game.line_tables), _Endings(game.forms)

    def finish(ended: Spins) -> None:
        time.check()
        endings.add(ended)

    for drawn in range(starts.drawn_at_first, game.layout.reels):
        spins = starts.with_reel_drawn(game.played(spins, book, finish, None, drawn), drawn)
    for _ in game.played(spins, book, finish):
        pass
    return book.ledger(), endings.weights()


class _Endings:
    """The weight of each number of credits in each context."""

    def __init__(self, forms: SpinForms) -> None:
        falls = forms.falls
        self._top_rung = len(falls.multipliers) - 1 if falls and falls.carry else 0
        self._waiting: list[list[Array]] = []
        self._weights = defaultdict[tuple[float, ...], float](float)

    def add(self, spins: Spins) -> None:
        rung = np.minimum(spins.rung, self._top_rung)
        self._waiting.append(
            [spins.weight, spins.won, spins.award, rung, spins.changed, *spins.keys]
        )
        if sum(len(columns[0]) for columns in self._waiting) >= _ENDINGS_AT_ONCE:
            self._pool()

    def weights(self) -> dict[tuple[int, Context], float]:
        self._pool()
        rows = (([*map(int, row)], weight) for row, weight in self._weights.items())
        return {(row[0], Context(row[1], row[2], row[3], tuple(row[4:]))): n for row, n in rows}

    def _pool(self) -> None:
        if self._waiting:
            weights, *columns = map(np.concatenate, zip(*self._waiting, strict=True))
            numbers, examples = distinct_rows(columns)
            rows = zip(*(column[examples].tolist() for column in columns), strict=True)
            for row, weight in zip(rows, np.bincount(numbers, weights).tolist(), strict=True):
                self._weights[row] += weight
            budget.require(len(self._weights), _MAX_ENDINGS)
        self._waiting = []
