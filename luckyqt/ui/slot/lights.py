"""Keeps all that is lit in step with the round: pays, ladder, jackpots, chosen symbol, badges."""

from PySide6.QtCore import QObject

from luckyqt.engine.features import Choice, Jackpot, Multiplier
from luckyqt.engine.paytable import jackpots_of
from luckyqt.engine.prizes import badges_of
from luckyqt.engine.round import Round, Spin
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.controller import Controller
from luckyqt.ui.slot.round_show import RoundShow
from luckyqt.ui.slot.stage import Stage
from luckyqt.ui.slot.steps.cue import Cue
from luckyqt.ui.slot.steps.script import result_of


class Lights(QObject):
    def __init__(self, stage: Stage, controller: Controller, show: RoundShow) -> None:
        super().__init__(stage)
        self._stage, self._controller, self._machine = stage, controller, controller.machine
        self._context = stage.cabinet.context
        self._badged_bet: int | None = None
        self._round_on_show: Round | None = None
        self._spin_on_show: Spin | None = None
        controller.changed.connect(self._follow_the_machine)
        controller.round_started.connect(self._round_started)
        controller.game_restarted.connect(lambda: self._rest(None))
        controller.round_finished.connect(self._rest)
        show.spin_started.connect(self._spin_started)
        show.spin_shown.connect(self._spin_shown)
        show.spins.step_revealed.connect(self._step_revealed)
        self._rest(self._machine.last_round)
        self._follow_the_machine()

    def _follow_the_machine(self) -> None:
        machine, round = self._machine, self._round_on_show
        is_at_rest = not self._controller.is_showing_a_round
        if is_at_rest:
            self._show_jackpots()
        # Until another is placed, the symbols on show keep the values of the bet that they had.
        bet = machine.bet if is_at_rest and machine.bet else round.bet if round else 0
        if bet != self._badged_bet and machine.paytable.features:
            self._badged_bet = bet
            self._context.sprites._set_badges(badges_of(machine.paytable, bet))
            self._stage.update()

    def _show_jackpots(self) -> None:
        ticks = self._machine.spinning and not self._context.reduced_motion()
        for name, credits in self._machine.jackpots.items():
            meter = self._stage.jackpots[name]
            if credits != meter.value:
                meter.count_up(meter.drawn_value(), credits, durations.JACKPOT_TICKING * ticks)

    def _round_started(self, round: Round) -> None:
        self._round_on_show = round
        self._show_jackpots()

    def _spin_started(self, spin: Spin) -> None:
        self._stage.pays.light((), spin.free)
        if self._stage.ladder:
            self._stage.ladder.begin(spin)
        self._spin_on_show = spin
        self._show_the_multiplier()

    def _show_the_multiplier(self) -> None:
        spin, ladder = self._spin_on_show, self._stage.ladder
        factor = spin.multiplier * (ladder.factor if ladder else 1) if spin and spin.free else 1
        self._stage.badge.set_factor(factor)

    def _step_revealed(self, cue: Cue) -> None:
        stage, step = self._stage, cue.step
        if step.wins or step.kind == "fall":
            stage.pays.light(step.wins, step.window.free)
        if isinstance(step.effect, Multiplier) and stage.ladder:
            stage.ladder.climb(step.effect)
            self._show_the_multiplier()
        elif isinstance(jackpot := step.effect, Jackpot) and not self._controller.replayed:
            stage.jackpots[jackpot.name].set_value(
                jackpots_of(self._context.paytable)[jackpot.name].credits
            )
        elif isinstance(step.effect, Choice):
            symbol, sprites = step.effect.symbol, self._context.sprites
            stage.marquee.set_emblem(lambda painter, box: sprites.draw(painter, symbol, box))

    def _spin_shown(self, spin: Spin) -> None:
        self._stage.pays.light(result_of(spin).wins, spin.free)
        if self._stage.ladder:
            self._stage.ladder.end(spin)

    def _rest(self, last: Round | None) -> None:
        """All is lit again as for the paid spin that is to come."""
        self._round_on_show = last
        self._spin_on_show = None
        self._show_the_multiplier()
        self._stage.marquee.set_emblem(None)
        self._stage.pays.light(result_of(last.spins[-1]).wins if last else ())
        if self._stage.ladder:
            self._stage.ladder.rest()
