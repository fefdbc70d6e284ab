"""One machine in play: a stage, wired to a controller."""

from typing import cast

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.paytable import buy_of
from luckyqt.engine.round import Round
from luckyqt.language import tr
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.slot import captions, durations
from luckyqt.ui.slot.autoplay import Autoplay
from luckyqt.ui.slot.banners.presenter import Presenter
from luckyqt.ui.slot.cabinets.driver import CabinetDriver
from luckyqt.ui.slot.controller import Controller
from luckyqt.ui.slot.lights import Lights
from luckyqt.ui.slot.narrator import Narrator
from luckyqt.ui.slot.round_show import RoundShow
from luckyqt.ui.slot.spin_show import SpinShow
from luckyqt.ui.slot.stage import Stage
from luckyqt.ui.slot.warm_up import WarmUp
from luckyqt.widgets.actions.window import is_plain_key
from luckyqt.widgets.sound import Sounds


class SlotScreen(Stage):
    changed = Signal()
    """What the player can do may have changed."""

    def __init__(
        self,
        machine: SlotMachine,
        wallet: StoredWallet,
        driver: CabinetDriver,
        settings: SettingsFile,
        sounds: Sounds,
    ) -> None:
        super().__init__(driver.cabinet)
        self.driver, clock = driver, driver.cabinet.context.clock
        driver.setParent(self)
        self.machine, self.wallet, self._settings = machine, wallet, settings
        self.controller = controller = Controller(machine)
        controller.setParent(self)
        self.spin_show, buy = SpinShow(self, driver), buy_of(machine.paytable)
        self.round_show = RoundShow(self.spin_show, clock, buy.spins if buy else 0)
        self.presenter = Presenter(self, controller, self.round_show, sounds)
        self.autoplay = Autoplay(controller, self.presenter, clock)
        Lights(self, controller, self.round_show)
        Narrator(self, driver, controller, self.round_show, self.autoplay, sounds)
        self.warm_up = WarmUp(self, self.presenter, sounds)

        controller.round_started.connect(self._start_show)
        controller.round_finished.connect(self.autoplay.count)
        controller.game_restarted.connect(self.spin_show.put_out_the_wins)
        self.round_show.finished.connect(self._end_show)
        for part in (controller, driver, self.autoplay, self.presenter):
            part.changed.connect(self._refresh)
        self.round_show.spin_shown.connect(self._refresh)
        self.spin_show.step_started.connect(self._refresh)
        self.round_show.became_long.connect(self._refresh)
        driver.replaced.connect(self._show_the_new_cabinet)
        self._refresh()

    @property
    def is_busy(self) -> bool:
        return self.controller.is_showing_a_round or self.autoplay.rounds_left > 0

    @property
    def is_idle(self) -> bool:
        """Whether a round can start."""
        return not self.is_busy and self.driver.is_ready()

    def stop_next(self) -> None:
        """The next reel, or whatever else is on show."""
        if self.presenter.poster:
            self.presenter.skip()
        else:
            self.spin_show.stop(None)

    def skip(self) -> None:
        """To the result of the round or, once that is there, past its banner."""
        if self.controller.is_showing_a_round:
            self.round_show.skip()
        else:
            self.presenter.skip()

    def take_over_from(self, old: "SlotScreen") -> None:
        """Carry on where the last version of a reloaded paytable left off."""
        self.controller.last_bet = old.controller.last_bet
        if old.machine.bet:
            self.controller.set_bet(old.machine.bet)
        last = old.machine.last_round
        result = captions.result(old.machine.paytable, last) if last else ""
        self.information.say((f"{result} " + tr("The machine was reloaded.")).strip())

    def event(self, event: QEvent) -> bool:
        # A cabinet with keys of its own sees each first. What it ignores still reaches the window.
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and is_plain_key(cast(QKeyEvent, event)) and self._cabinet_takes_keys():
            event.accept()
            return True
        return super().event(event)

    def _cabinet_takes_keys(self) -> bool:
        if self.cabinet.hasFocus() and self.cabinet.focusProxy() is None:
            return type(self.cabinet).keyPressEvent is not QWidget.keyPressEvent
        return self.cabinet.isAncestorOf(self.focusWidget())

    def _show_the_new_cabinet(self) -> None:
        self.replace_cabinet(self.driver.cabinet)
        self.round_show.take_up_again()

    def _start_show(self, round: Round) -> None:
        # The buttons are about to be disabled, and Space should now stop the reels.
        self.cabinet.setFocus()
        settings = self._settings.current
        self.driver.paced_clock.set_pace(durations.QUICK_PACE if settings.quick_spin else 1)
        is_watched = bool(self.autoplay.rounds_left or self.controller.replayed)
        self.round_show.start(round, is_watched or settings.auto_stop or settings.quick_spin)

    def _end_show(self) -> None:
        self.driver.paced_clock.set_pace(1)
        self.controller.finish_round()

    def _refresh(self) -> None:
        self.credits.set_value(self.machine.credits)
        self.bet.set_value((self.controller.replayed or self.machine).stake)
        self.changed.emit()
