"""Tells the player what happens, in words, lights and sound."""

from PySide6.QtCore import QObject

from luckyqt.engine.round import Round, Spin
from luckyqt.language import tr, tr_count
from luckyqt.ui.slot import captions, durations
from luckyqt.ui.slot.cabinet_driver import CabinetDriver
from luckyqt.ui.slot.controller import Controller
from luckyqt.ui.slot.round_show import RoundShow
from luckyqt.ui.slot.stage import Stage
from luckyqt.widgets.sound import Sounds

_STAKES_IN_A_BIG_WIN = 10
_MAX_STAKES_COUNTED = 1_000


class Narrator(QObject):
    def __init__(
        self,
        stage: Stage,
        driver: CabinetDriver,
        controller: Controller,
        show: RoundShow,
        sounds: Sounds,
    ) -> None:
        super().__init__(stage)
        self._stage, self._driver, self._show, self._sounds = stage, driver, show, sounds
        self._machine = controller.machine
        self._paytable = self._machine.paytable
        self._say = stage.information.say
        controller.refused.connect(self._say)
        controller.bet_changed.connect(self._bet_changed)
        controller.credits_added.connect(self._credits_added)
        controller.game_restarted.connect(self._welcome)
        controller.round_finished.connect(self._round_finished)
        show.spin_started.connect(self._spin_started)
        show.spin_shown.connect(self._spin_shown)
        driver.reel_stopped.connect(self._reel_stopped)
        self._welcome()

    def _welcome(self) -> None:
        last, stage = self._machine.last_round, self._stage
        stage.win.set_value(last.won if last else 0)
        stage.pays.light(last.spins[-1].wins if last else ())
        if last:
            self._driver.show_spin(last.spins[-1])
            self._say(tr("Your last round:") + " " + captions.result(self._paytable, last))
        elif stage.cabinet.has_stop_button:
            self._say(tr("Place your bet, then press Play."))
        else:
            self._say(tr("Place your bet, then press Spin."))

    def _bet_changed(self) -> None:
        self._sounds.play("bet")
        stake = self._machine.stake
        if stake:
            self._say(tr_count("You bet {count} credit.", "You bet {count} credits.", stake))
        elif self._machine.credits < self._paytable.cost:
            self._say(tr("Too few credits to bet. Game ▸ Add Credits gives you more."))
        else:
            self._say(tr("No bet. You can still spin, for fun."))

    def _credits_added(self, credits: int) -> None:
        self._sounds.play("bet")
        self._say(tr_count("{count} credit added.", "{count} credits added.", credits))

    def _reel_stopped(self) -> None:
        self._sounds.play("stop")

    def _spin_started(self, spin: Spin) -> None:
        self._sounds.play("spin")
        self._stage.pays.light(())
        self._stage.win.set_value(self._show.won)
        if spin.free:
            self._raise_banner()
            self._say(self._stage.marquee.text())
        elif self._stage.cabinet.has_stop_button:
            self._say(tr("Press Stop at full speed. A click or Space hurries the result."))
        else:
            self._say(tr("Click a reel to stop it, or press Space."))

    def _spin_shown(self, spin: Spin) -> None:
        self._stage.pays.light(spin.wins)
        self._stage.win.set_value(self._show.won)
        self._raise_banner()
        if spin.awarded:
            self._celebrate(durations.BEFORE_FREE_SPINS, "big_win")
            self._say(tr_count("{count} free spin won!", "{count} free spins won!", spin.awarded))
        elif spin.wins:
            self._sounds.play("win")
            self._say(captions.wins_named(self._paytable, spin))

    def _raise_banner(self) -> None:
        show = self._show
        self._stage.marquee.setText(
            tr(
                "Free spin {number} of {awarded} · won {won:,}",
                number=max(1, show.free_spins_begun),
                awarded=show.free_spins_awarded,
                won=show.won,
            )
        )

    def _round_finished(self, round: Round) -> None:
        stage, seconds = self._stage, 0.0
        if round.won > round.stake:
            stakes = min(round.won // round.stake, _MAX_STAKES_COUNTED)
            seconds = durations.SHORTEST_COUNT_UP + stakes * durations.COUNT_UP_FOR_EACH_STAKE
            sound = "big_win" if stakes >= _STAKES_IN_A_BIG_WIN else "win"
            seconds = self._celebrate(min(seconds, durations.LONGEST_COUNT_UP), sound)
        stage.marquee.setText(self._paytable.name)
        stage.pays.light(round.spins[-1].wins)
        stage.win.count_up(stage.win.drawn_value(), round.won, seconds)
        stage.credits.count_up(self._machine.credits - round.won, self._machine.credits, seconds)
        self._say(
            captions.result(self._paytable, round),
            spoken_first=captions.symbols_shown(self._paytable, round.spins[-1]),
        )

    def _celebrate(self, seconds: float, sound: str) -> float:
        """Returns how long things may move, which is not at all under reduced motion."""
        self._sounds.play(sound)
        if self._stage.cabinet.context.reduced_motion():
            return 0
        self._stage.marquee.chase(seconds * 2)
        return seconds
