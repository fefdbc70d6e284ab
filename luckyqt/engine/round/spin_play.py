"""Playing one spin with features or a cap: the order of the phases, the falls and the cap."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from luckyqt.engine import limits
from luckyqt.engine.errors import OutcomeError
from luckyqt.engine.features import (
    Bonus,
    Choice,
    Effect,
    Jackpot,
    Multiplier,
    Play,
    Respin,
    RoundProgress,
)
from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.paytable.free_spins import spin_terms
from luckyqt.engine.round.answers import Answers, CheckedEvent
from luckyqt.engine.round.plain_spin import free_spins_won, window_at
from luckyqt.engine.round.results import Spin, Step, StepKind
from luckyqt.engine.rules import Win
from luckyqt.engine.window import Cell, Window
from luckyqt.engine.wins import AskLine, WindowPay, failure, find_wins, guarded
from luckyqt.language import tr

T = TypeVar("T")
_TOO_LARGE = 10**limits.MAX_WIN_DIGITS
_Given = list[tuple[int, CheckedEvent]]
"""Events, each with the index of its feature."""
_Cells = dict[int, tuple[Cell, ...]]
"""By the index of each feature that gave any."""


@dataclass
class Carried:
    """What lasts from one spin of a round to the next."""

    progress: RoundProgress
    ask_line: AskLine
    under_the_cap: int | None
    """What may still be paid, for each unit bet."""
    plays: dict[int, Play] = field(default_factory=dict)
    held: dict[Cell, str] = field(default_factory=dict)


class SpinPlay:
    def __init__(self, carried: Carried, stops: Sequence[int], free: bool) -> None:
        self._carried, self._progress, self._free = carried, carried.progress, free
        self._paytable: Paytable = carried.progress.paytable
        self._lineup = lineup_of(self._paytable, free)
        self._reels = self._paytable.free_reels if free else self._paytable.reels
        self._stops = tuple(stops)
        self._terms = spin_terms(self._paytable.free_spins, free)
        self._steps: list[Step] = []
        self._shown = window_at(self._paytable, self._stops, free)
        self._drawn_down = [0] * len(self._stops)
        """How many symbols each strip has given to falls."""
        self._won = 0
        """The pays to which a multiplier of the whole spin applies, whatever the cap."""

    def play(self) -> Spin:
        progress, rows, first = self._progress, self._paytable.rows, self._shown
        progress.free, progress.falls, progress.landed = self._free, 0, first
        progress.wins = progress.triggering = progress.new_cells = ()
        self._show_events(self._events("begin"))
        self._shown = progress.landed
        progress.new_cells = _top_cells(*[rows] * len(self._reels))
        self._add("land", window=self._with_held(self._shown))
        while gone := self._play_window():
            self._fall(gone)
        if self._won:
            for index, multiplier in self._ask("multiply", Answers.multiplier):
                self._multiply_spin(index, multiplier)
        self._show_events(self._events("settle"))
        steps = tuple(self._steps)
        wins = tuple([win for step in steps for win in step.wins])
        awarded, factor = sum([step.awarded for step in steps]), self._terms.multiplier
        return Spin(self._stops, first, wins, self._free, factor, awarded, steps=steps)

    def _play_window(self) -> _Cells:
        """Returns the cells that go."""
        progress = self._progress
        progress.wins = progress.triggering = ()
        self._change_symbols()
        if any(guarded(part, part.delays_scatters) for _, part in self._lineup.features):
            progress.wins = self._find_wins(scatters=False)
            gone = self._removed()
            spins, cells, bonuses = (0, (), []) if gone else self._count_scatters(alone=True)
        else:
            spins, cells, bonuses = self._count_scatters(alone=None)
            gone = self._removed()
        self._pay(progress.wins, self._window_factor())
        self._award_free_spins(spins, cells)
        self._show_events(bonuses)
        if not progress.falls:
            self._show_events(self._events("pay"))
        return gone

    def _change_symbols(self) -> None:
        progress, held = self._progress, self._carried.held
        for index, window in self._ask("land", Answers.window):
            self._add_change("change", self._with_held(window), (index,))
            progress.landed = self._shown = window
        progress.landed = self._shown = self._with_held(self._shown)
        if self._free and not progress.falls:
            holding = self._cells_from("hold")
            held |= {cell: self._shown.at(cell) for cell in chain(*holding.values())}
            if held:
                self._add("hold", tuple(sorted(held)), by=(*holding,))
        growing: tuple[int, ...] = ()
        for index, window in self._ask("expand", Answers.window):
            growing += (index,) * (window.columns != self._shown.columns)
            self._shown = window
        self._add_change("expand", self._shown, growing)

    def _with_held(self, window: Window) -> Window:
        return window if self._progress.falls else window.replaced(self._carried.held)

    def _find_wins(self, scatters: bool | None, earlier: Iterable[Win] = ()) -> tuple[Win, ...]:
        landed, ask_line = self._progress.landed, self._carried.ask_line
        return find_wins(self._paytable, self._shown, landed, scatters, earlier, ask_line)

    def _count_scatters(self, alone: bool | None) -> tuple[int, tuple[Cell, ...], _Given]:
        """Returns the free spins won, their cells, and what the features' triggers give."""
        progress = self._progress
        progress.wins = self._find_wins(alone, progress.wins)
        spins, cells = free_spins_won(self._paytable, progress.landed)
        events = self._events("trigger")
        bonuses = [event for _, event in events if isinstance(event, Bonus)]
        progress.triggering = tuple({*cells, *(cell for bonus in bonuses for cell in bonus.cells)})
        return spins, cells, events

    def _removed(self) -> _Cells:
        is_last = self._progress.falls + 1 >= limits.MAX_WINDOWS_IN_A_SPIN
        return {} if is_last else self._cells_from("remove")

    def _cells_from(self, phase: str) -> _Cells:
        return {index: cells for index, cells in self._ask(phase, Answers.cells) if cells}

    def _fall(self, removed: _Cells) -> None:
        progress, gone, columns, gaps = self._progress, {*chain(*removed.values())}, [], []
        for reel, column in enumerate(progress.landed.columns):
            kept = [symbol for row, symbol in enumerate(column) if (reel, row) not in gone]
            gaps.append(len(column) - len(kept))
            self._drawn_down[reel] += gaps[-1]
            top = self._stops[reel] - len(column) // 2 - self._drawn_down[reel]
            strip = self._reels[reel].symbols
            columns.append((*[strip[(top + row) % len(strip)] for row in range(gaps[-1])], *kept))
        progress.landed = self._shown = Window(tuple(columns), self._paytable.cost, 0, self._free)
        progress.falls, progress.new_cells = progress.falls + 1, _top_cells(*gaps)
        self._add("fall", tuple(sorted(gone)), by=(*removed,))

    def _window_factor(self) -> int:
        factor = 1
        for index, multiplier in self._ask("multiply_window", Answers.multiplier):
            factor *= multiplier.factor
            if multiplier.rung is not None:
                self._add("climb", effect=multiplier, by=(index,))
            elif self._progress.wins and multiplier.factor != 1:
                self._add("multiply", tuple(multiplier.cells), effect=multiplier, by=(index,))
        return factor

    def _multiply_spin(self, index: int, multiplier: Multiplier) -> None:
        if multiplier.factor > 1:
            gain, self._won = self._won * (multiplier.factor - 1), self._won * multiplier.factor
            self._add("multiply", tuple(multiplier.cells), pay=gain, effect=multiplier, by=(index,))

    def _pay(self, wins: tuple[Win, ...], factor: int) -> None:
        if wins:
            factor *= self._terms.multiplier
            pay = factor * sum([win.credits for win in wins])
            self._won += pay
            self._add("win", wins=wins, multiplier=factor, pay=pay)

    def _award_free_spins(self, spins: int, cells: tuple[Cell, ...]) -> None:
        if spins and self._carried.under_the_cap != 0:
            self._add("award", cells, awarded=spins)

    def _show_events(self, events: _Given) -> None:
        real = self._shown
        for index, event in events:
            match event:
                case WindowPay():
                    self._pay((Win(index, *event),) if event.credits else (), 1)
                case Window():
                    self._add_change("expand", event, ())  # For the eye: it changes no win.
                    self._shown = event
                case Bonus(credits, name, cells):
                    wins = (Win(index, name, credits, tuple(cells)),) if credits else ()
                    self._add(
                        "bonus", tuple(cells), wins=wins, pay=credits, effect=event, by=(index,)
                    )
                case Choice():
                    self._add("choice", effect=event, by=(index,))
                case Respin(coins):
                    self._shown = real.replaced(coins)
                    self._add("respin", tuple(coins), effect=event, by=(index,))
                case Jackpot() if self._progress.bet >= event.min_bet:
                    self._add("jackpot", tuple(event.cells), effect=event, by=(index,))
        self._shown = real

    def _add_change(self, kind: StepKind, window: Window, by: tuple[int, ...]) -> None:
        before = self._steps[-1].window if self._steps else window
        if window.columns != before.columns:
            cells = tuple(cell for cell in window.cells() if window.at(cell) != before.at(cell))
            self._add(kind, cells, window, by=by)

    def _add(
        self,
        kind: StepKind,
        cells: tuple[Cell, ...] = (),
        window: Window | None = None,
        wins: tuple[Win, ...] = (),
        multiplier: int = 1,
        pay: int = 0,
        awarded: int = 0,
        effect: Effect | None = None,
        by: tuple[int, ...] = (),
    ) -> None:
        if len(self._steps) >= limits.MAX_STEPS_IN_A_SPIN:
            raise OutcomeError(tr("A spin passed {n:,} steps.", n=limits.MAX_STEPS_IN_A_SPIN))
        if self._carried.under_the_cap is not None:
            pay = min(pay, self._carried.under_the_cap)
            self._carried.under_the_cap -= pay
        if pay >= _TOO_LARGE:
            cause = tr(
                "A win passed {n} digits. Give the machine a max_win.", n=limits.MAX_WIN_DIGITS
            )
            raise OutcomeError(cause)
        shown = window or self._shown
        self._steps.append(Step(kind, shown, cells, wins, multiplier, pay, awarded, effect, by))

    def _events(self, phase: str) -> _Given:
        answers = self._ask(phase, Answers.events) if self._lineup.phases[phase] else ()
        return [(index, event) for index, events in answers for event in events]

    def _ask(
        self, phase: str, check: Callable[[Answers, Any, Window], T]
    ) -> Iterator[tuple[int, T]]:
        """Each feature's answer in turn, so that the next sees what has come of it."""
        for index, feature in self._lineup.phases[phase]:
            method, window = getattr(feature, phase), self._shown
            play = self._carried.plays.get(index) or Play(self._progress)
            self._carried.plays[index] = play
            try:
                answer = method(play) if phase == "begin" else method(window, play)
                if answer is None:
                    continue
                checked = check(Answers(self._paytable, feature), answer, window)
            except OutcomeError:
                raise
            except (Exception, SystemExit) as error:
                raise failure(feature, method, error) from error
            yield index, checked


@lru_cache(1_000)
def _top_cells(*heights: int) -> tuple[Cell, ...]:
    return tuple([(reel, row) for reel, n in enumerate(heights) for row in range(n - 1, -1, -1)])
