"""One machine in play: a stage, wired to a controller."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.round import Round
from luckyqt.language import tr
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.autoplay import Autoplay
from luckyqt.ui.slot.cabinets.cabinet import Cabinet
from luckyqt.ui.slot.controller import Controller
from luckyqt.ui.slot.narrator import Narrator
from luckyqt.ui.slot.round_show import RoundShow
from luckyqt.ui.slot.stage import Stage
from luckyqt.widgets.sound import Sounds

Key = Qt.Key
_REEL_KEYS = [ord(digit) for digit in "1234567890"]
_SHORTCUT_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class SlotScreen(Stage):
    def __init__(
        self,
        machine: SlotMachine,
        wallet: StoredWallet,
        cabinet: Cabinet,
        settings: SettingsFile,
        sounds: Sounds,
    ) -> None:
        super().__init__(cabinet)
        self.machine, self.wallet, self._settings = machine, wallet, settings
        self.controller = controller = Controller(machine)
        controller.setParent(self)
        self._show = RoundShow(cabinet)
        self.autoplay = Autoplay(controller, cabinet.context.clock)
        Narrator(self, controller, self._show, sounds)

        deck = self.deck
        deck.bet_one.clicked.connect(controller.bet_one)
        deck.bet_max.clicked.connect(controller.bet_max)
        deck.reset.clicked.connect(controller.reset_bet)
        deck.spin.clicked.connect(controller.spin)
        deck.stop.clicked.connect(self._stop_next)
        deck.skip.clicked.connect(self._show.skip_free_spins)
        deck.autoplay.clicked.connect(self._toggle_autoplay)
        controller.round_started.connect(self._start_show)
        self._show.finished.connect(controller.finish_round)
        for signal in (controller.changed, cabinet.changed, self.autoplay.changed):
            signal.connect(self._refresh)
        self._show.spin_shown.connect(self._refresh)
        self._refresh()

    @property
    def is_busy(self) -> bool:
        return self.machine.spinning or self.autoplay.rounds_left > 0

    def take_over_from(self, old: "SlotScreen") -> None:
        """Carry on where the last version of a reloaded paytable left off."""
        self.controller.last_bet = old.controller.last_bet
        if old.machine.bet:
            self.controller.set_bet(old.machine.bet)
        last = old.machine.last_round
        result = captions.result(old.machine.paytable, last) if last else ""
        self.information.say((f"{result} " + tr("The paytable was reloaded.")).strip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, controller = event.key(), self.controller
        moves: dict[Key, Callable[[], object]] = {
            Key.Key_A: self.deck.autoplay.click,
            Key.Key_G: self.deck.machines.click,
            Key.Key_S: self._show.skip_free_spins,
            Key.Key_Escape: self.autoplay.stop,
            Key.Key_Space: self._stop_next if self.is_busy else controller.spin,
        }
        if not self.autoplay.rounds_left:
            moves |= {
                Key.Key_B: controller.bet_one,
                Key.Key_M: controller.bet_max,
                Key.Key_R: controller.reset_bet,
                Key.Key_Return: controller.repeat_bet_and_spin,
                Key.Key_Enter: controller.repeat_bet_and_spin,
            }
        if event.modifiers() & _SHORTCUT_MODIFIERS or not (key in moves or key in _REEL_KEYS):
            super().keyPressEvent(event)
        elif event.isAutoRepeat() or not self.cabinet.is_ready():
            return
        elif key in moves:
            moves[Key(key)]()
        else:
            self.cabinet.stop(_REEL_KEYS.index(key))

    def _stop_next(self) -> None:
        self.cabinet.stop(None)

    def _start_show(self, round: Round) -> None:
        # The buttons are about to be disabled, and Space should now stop the reels.
        self.cabinet.setFocus()
        self._show.start(round, self._settings.current.auto_stop or self.autoplay.rounds_left > 0)

    def _toggle_autoplay(self) -> None:
        if self.autoplay.rounds_left:
            self.autoplay.stop()
        else:
            from luckyqt.ui.dialogs.forms import AutoplayDialog

            dialog = AutoplayDialog(self.machine, self)
            dialog.accepted.connect(
                lambda: self.autoplay.start(dialog.rounds.value(), dialog.bet.value())
            )
            dialog.open()

    def _refresh(self) -> None:
        deck, left = self.deck, self.autoplay.rounds_left
        self.credits.set_value(self.machine.credits)
        self.bet.set_value(self.machine.stake)
        idle = not self.is_busy and self.cabinet.is_ready()
        for button in (deck.machines, deck.bet_one, deck.bet_max, deck.reset, deck.spin):
            button.setEnabled(idle)
        deck.stop.setEnabled(self.cabinet.can_stop())
        deck.autoplay.setEnabled(idle or left > 0)
        deck.autoplay.setText(tr("Stop auto · {left}", left=left) if left else tr("Autoplay"))
        deck.spin.setVisible(not self._show.in_free_spins)
        deck.skip.setVisible(self._show.in_free_spins)
