"""Takes a cabinet through one spin. Unless it shows steps itself, a board shows them over it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.round import Spin, Step
from luckyqt.engine.window import Cell, Window
from luckyqt.ui.slot.cabinets.driver import CabinetDriver
from luckyqt.ui.slot.stage import Stage
from luckyqt.ui.slot.steps.script import Script, held_after, result_of, without_features_wins


class SpinShow(QObject):
    step_started = Signal(object)
    step_revealed = Signal(object)
    """Each gives a `Cue`. A spin with nothing but wins has no need of either."""
    finished = Signal()

    def __init__(self, stage: Stage, driver: CabinetDriver) -> None:
        super().__init__(driver)
        self._stage, self._driver = stage, driver
        self._spin: Spin | None = None
        self._last_spin: Spin | None = None
        self._script: Script | None = None
        self._held: Mapping[Cell, str] = {}
        self._paytable = paytable = stage.cabinet.context.paytable
        self._on_show = Window(tuple(reel.view(0, paytable.rows) for reel in paytable.reels))
        self.steps_shown = 0
        driver.finished.connect(self._landed)
        driver.step_shown.connect(self._cabinet_showed)
        stage.step_started.connect(self._count_step)
        stage.step_started.connect(self.step_started)
        stage.step_revealed.connect(self.step_revealed)

    @property
    def is_showing_steps(self) -> bool:
        return bool(self._stage.board and self._stage.board.scene)

    @property
    def is_turning(self) -> bool:
        return self._driver.is_turning

    def start(self, spin: Spin, bet: int, automatic: bool, opens_round: bool) -> None:
        self._spin, self._held = spin, {} if opens_round else self._held
        self._driver.bet, self._last_spin = bet, spin
        self._script = script = Script(spin, bet, self._on_show, self._held)
        if self._driver.shows_steps or not self._stage.board:
            self._driver.start(spin, automatic)
        else:
            self._stage.board.play(script.opening, partial(self._turn, script, automatic))

    def stop(self, reel: int | None) -> None:
        if self._stage.board and self._stage.board.scene:
            self._stage.board.hurry()
        else:
            self._driver.stop(reel)

    def stop_all(self) -> None:
        if self.is_turning:
            self._driver.stop_all()
        else:
            self.stop(None)

    def show_spin(self, spin: Spin) -> None:
        """At rest, at once."""
        self._spin = self._script = None
        self._held, result, board = held_after(spin), result_of(spin), self._stage.board
        self._on_show, self._last_spin = result.window, spin
        if board:
            board.clear(self._held, result.window)
            if self._needs_the_panel(spin):
                board.keep(result)
        self._driver.show_spin(spin if self._driver.shows_steps else self._for_the_cabinet(result))

    def put_out_the_wins(self) -> None:
        if spin := self._last_spin:
            self.show_spin(Spin(spin.stops, self._on_show, (), spin.free, 1, 0))

    def take_up_again(self) -> None:
        """Another cabinet has come, and any scenes have gone with the old board."""
        if self._spin and not self._driver.is_turning:
            self._finish()

    def _turn(self, script: Script, automatic: bool) -> None:
        assert self._stage.board
        self._stage.board.clear(self._held)
        self._driver.start(self._for_the_cabinet(script.first), automatic)

    def _for_the_cabinet(self, spin: Spin) -> Spin:
        return without_features_wins(spin, self._paytable) if self._stage.board_is_a_panel else spin

    def _needs_the_panel(self, spin: Spin) -> bool:
        """Whether a plugin's cabinet could not show its result: it may draw only the stops."""
        result = result_of(spin)
        is_plain = result.window == spin.window and self._for_the_cabinet(result) is result
        return self._stage.board_is_a_panel and not is_plain

    def _landed(self) -> None:
        spin, script, board = self._spin, self._script, self._stage.board
        if spin and script and board and script.rest and not self._driver.shows_steps:
            board.play(script.rest, self._finish)
        elif spin and board and self._needs_the_panel(spin):
            self._finish()
        elif spin:
            self._held, self._on_show = held_after(spin), spin.steps[-1].window
            if board:
                board.clear(self._held, self._on_show)
            self._spin = self._script = None
            self.finished.emit()

    def _finish(self) -> None:
        if self._spin:
            self.show_spin(self._spin)
            self.finished.emit()

    def _count_step(self) -> None:
        self.steps_shown += 1

    def _cabinet_showed(self, step: Step) -> None:
        for cue in self._script.cues if self._script else ():
            if cue.step is step and step.kind != "land":
                self._count_step()
                self.step_started.emit(cue)
                self.step_revealed.emit(cue)
