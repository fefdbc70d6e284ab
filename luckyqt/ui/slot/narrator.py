"""Tells the player what happens, in words, figures and sound."""

from PySide6.QtCore import QObject

from luckyqt.engine.features import Respin
from luckyqt.engine.round import Round, Spin
from luckyqt.language import tr, tr_count
from luckyqt.ui.slot import captions, durations
from luckyqt.ui.slot.autoplay import Autoplay
from luckyqt.ui.slot.banners.tiers import STAKES_IN_A_BIG_WIN, tier_of
from luckyqt.ui.slot.cabinets.driver import CabinetDriver
from luckyqt.ui.slot.controller import Controller
from luckyqt.ui.slot.round_show import RoundShow
from luckyqt.ui.slot.stage import Stage
from luckyqt.ui.slot.steps.cue import Cue
from luckyqt.ui.slot.steps.script import result_of
from luckyqt.ui.slot.steps.sounds import sound_as_it_is_revealed, sound_as_it_starts
from luckyqt.widgets.sound import Sounds

_CLICKS_WORTH_SAVING = 5


class Narrator(QObject):
    def __init__(
        self,
        stage: Stage,
        driver: CabinetDriver,
        controller: Controller,
        show: RoundShow,
        autoplay: Autoplay,
        sounds: Sounds,
    ) -> None:
        super().__init__(stage)
        self._stage, self._driver, self._show, self._sounds = stage, driver, show, sounds
        self._controller, self._machine, self._autoplay = controller, controller.machine, autoplay
        self._paytable = self._machine.paytable
        self._say = stage.information.say
        controller.refused.connect(self._say)
        controller.bet_changed.connect(self._bet_changed)
        controller.credits_added.connect(self._credits_added)
        controller.game_restarted.connect(self._welcome)
        controller.round_finished.connect(self._round_finished)
        show.spin_started.connect(self._spin_started)
        show.spin_shown.connect(self._spin_shown)
        show.spins.step_started.connect(self._step_started)
        show.spins.step_revealed.connect(self._step_revealed)
        driver.reel_stopped.connect(self._reel_stopped)
        show.free_spins_opened.connect(self._free_spins_opened)
        autoplay.ended.connect(lambda reason: self._say(f"{self._last_result()} {reason}".strip()))
        driver.changed.connect(self._cabinet_changed)
        self._has_told_steps = self._could_stop = False
        self._advice_given, self._bet_told = "", 0
        self._welcome()

    def _welcome(self) -> None:
        last, stage = self._machine.last_round, self._stage
        stage.win.set_value(last.won if last else 0)
        if last:
            self._show.spins.show_spin(last.spins[-1])
            self._say(tr("Your last round:") + " " + self._last_result())
        elif stage.cabinet.has_stop_button:
            self._say(tr("Place your bet, then press Play."))
        else:
            self._say(tr("Place your bet, then press Spin."))

    def _tell(self, words: str, spoken_first: str = "") -> None:
        """What happens in a round. A replay must never be taken for play."""
        is_replay = self._controller.replayed
        self._say(tr("Replay: {result}", result=words) if is_replay else words, spoken_first)

    def _last_result(self) -> str:
        last = self._machine.last_round
        return captions.result(self._paytable, last) if last else ""

    def _bet_changed(self) -> None:
        self._sounds.play("bet")
        stake, bet_before, self._bet_told = self._machine.stake, self._bet_told, self._machine.bet
        if stake:
            words = [tr_count("You bet {count} credit.", "You bet {count} credits.", stake)]
            if self._machine.bet == bet_before + 1 >= _CLICKS_WORTH_SAVING:
                words.append(tr("Click the Bet meter to set any amount."))
            self._say(" ".join(words))
        elif self._machine.credits < self._paytable.cost:
            self._say(tr("Too few credits to bet. Game ▸ Add Credits gives you more."))
        else:
            self._say(tr("No bet. You can still spin, with nothing at stake."))

    def _credits_added(self, credits: int) -> None:
        self._sounds.play("bet")
        self._say(tr_count("{count} credit added.", "{count} credits added.", credits))

    def _reel_stopped(self) -> None:
        self._sounds.play("stop")

    def _spin_started(self, spin: Spin) -> None:
        self._has_told_steps = False
        self._sounds.play("spin")
        self._stage.win.set_value(self._show.won)
        if spin.free:
            self._count_the_free_spins()
            self._tell(self._stage.marquee.text())
        else:
            self._say(self._while_it_turns())

    def _while_it_turns(self) -> str:
        if self._controller.replayed:
            return tr("This is a replay. No credits are won or lost.")
        if self._autoplay.rounds_left:
            last = self._last_result()
            return tr("Your last round:") + " " + last if last else tr("Autoplay has begun.")
        if self._stage.cabinet.has_stop_button:
            return self._advice(tr("Press Stop at full speed."))
        return self._advice(tr("Click a reel to stop it, or press Stop for all."))

    def _advice(self, words: str) -> str:
        self._advice_given = words
        return words if self._machine.stake else tr("No bet: nothing is at stake.") + " " + words

    def _withdraw_the_advice(self) -> None:
        """There is nothing left to stop."""
        if self._advice_given and self._stage.information.text().endswith(self._advice_given):
            self._say(self._advice(tr("A click or Space hurries the result.")))
        self._advice_given = ""

    def _cabinet_changed(self) -> None:
        can_stop = self._stage.cabinet.has_stop_button and self._driver.can_stop()
        if self._could_stop and not can_stop:
            self._withdraw_the_advice()
        self._could_stop = can_stop

    def _free_spins_opened(self, spins: int) -> None:
        self._stage.win.set_value(self._show.won)
        self._stage.marquee.setText(tr_count("Free spin", "Free spins", spins))
        self._tell(tr_count("{count} free spin begins.", "{count} free spins begin.", spins))

    def _spin_shown(self, spin: Spin) -> None:
        self._stage.win.set_value(self._show.won)
        if spin.free:
            self._count_the_free_spins()
        if spin.awarded:
            self._celebrate(durations.AFTER_AN_AWARD, "award")
            self._tell(tr_count("{count} free spin won!", "{count} free spins won!", spin.awarded))
        elif spin.wins and not self._has_told_steps:
            self._sounds.play("win")
            self._tell(captions.wins_named(self._paytable, spin.wins))

    def _step_started(self, cue: Cue) -> None:
        self._has_told_steps = True
        self._withdraw_the_advice()
        sound = sound_as_it_starts(cue, self._is_still())
        is_ahead = self._show.won + cue.step.pay * cue.bet > cue.bet * self._paytable.cost
        if sound:
            self._sounds.play("coin" if sound == "win" and not is_ahead else sound)

    def _step_revealed(self, cue: Cue) -> None:
        stage, effect = self._stage, cue.step.effect
        if sound := sound_as_it_is_revealed(cue):
            self._sounds.play(sound)
        if words := captions.step_in_words(self._paytable, cue.step, cue.bet):
            self._tell(words)
        seconds = 0 if self._is_still() else durations.SHORTEST_COUNT_UP
        stage.win.count_up(stage.win.drawn_value(), self._show.won, seconds)
        if isinstance(effect, Respin):
            stage.marquee.setText(tr("Respins left: {n}", n=effect.left))
        elif self._show.free_spins_begun:
            self._count_the_free_spins()
        elif cue.coins is not None:
            stage.marquee.setText(self._paytable.name)

    def _is_still(self) -> bool:
        return self._stage.cabinet.context.reduced_motion()

    def _count_the_free_spins(self) -> None:
        show = self._show
        self._stage.marquee.setText(
            tr(
                "Free spin {number} of {awarded} · won {won:,}",
                number=show.free_spins_begun,
                awarded=show.free_spins_awarded,
                won=show.won,
            )
        )

    def _round_finished(self, round: Round) -> None:
        stage, seconds, words = self._stage, 0.0, captions.result(self._paytable, round)
        if round.won > round.stake:
            stakes = min(round.won // round.stake, STAKES_IN_A_BIG_WIN)
            seconds = durations.SHORTEST_COUNT_UP + stakes * durations.COUNT_UP_FOR_EACH_STAKE
            seconds = self._celebrate(seconds, "win")
        stage.marquee.setText(self._paytable.name)
        stage.win.count_up(stage.win.drawn_value(), round.won, seconds)
        if not self._controller.replayed:
            credits = self._machine.credits
            stage.credits.count_up(credits - round.won, credits, seconds)
        shown = captions.symbols_shown(self._paytable, result_of(round.spins[-1]).window)
        tier = tier_of(round)
        self._tell(words, spoken_first=f"{shown} {tier.title}." if tier else shown)

    def _celebrate(self, seconds: float, sound: str) -> float:
        """Returns how long things may move, which is not at all under reduced motion."""
        self._sounds.play(sound)
        if self._is_still():
            return 0
        self._stage.marquee.chase(seconds * 2)
        return seconds
