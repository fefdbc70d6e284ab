"""Someone at the real window, for a test."""

from typing import Any
from warnings import warn

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from luckyqt.engine.machine import SlotMachine
from luckyqt.ui.kit.waiting import CLOCK_SECONDS, run_until
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.ui.slot.cabinets.cabinet import Cabinet
from luckyqt.widgets.clock import ManualClock


class Player:
    """Clicks and types in the window that `open_window` opens. Time stands still in between."""

    def __init__(self, _qtbot: Any, _session: Session) -> None:
        assert isinstance(_session.clock, ManualClock)
        self._session, self._clock = _session, _session.clock
        self._window = MainWindow(_session)
        self._warnings: list[str] = []
        _session.warning.connect(self._note_warning)
        _session.cabinet_failed.connect(self._note_warning)
        _qtbot.addWidget(self._window)
        self._window.show()

    @property
    def window(self) -> MainWindow:
        """The real `QMainWindow`. Its own attributes, beyond Qt's, are private."""
        return self._window

    @property
    def machine(self) -> SlotMachine:
        return self._session.open_screen.machine

    @property
    def cabinet(self) -> Cabinet:
        return self._session.open_screen.cabinet

    @property
    def message(self) -> str:
        """What the information area says."""
        return self._session.open_screen.information.text()

    @property
    def warnings(self) -> list[str]:
        """What the window has warned of so far, such as a rule or a cabinet that failed."""
        return list(self._warnings)

    def click(self, *ids: str) -> None:
        """Click each button, or choose each menu item. A disabled one does nothing.

        The buttons are `bet_one`, `bet_max`, `reset`, `machines`, `autoplay`, `buy`, `repeat`,
        `spin`, `stop` and `skip`. While `spin` has become `stop`, either name clicks it. One that
        is not on show is an `AssertionError`.
        """
        in_menus = [action.id for action in self._window.table if action.menu]
        for id in ids:
            QApplication.processEvents()  # A new machine shows only then.
            shown = {name: b for name, b in self._window.buttons.items() if b.isVisible()}
            if "stop" in shown:
                shown.setdefault("spin", shown["stop"])
            if id in shown:
                QTest.mouseClick(shown[id], Qt.MouseButton.LeftButton)
            elif id in in_menus:
                self._window.commands[id].trigger()
            else:
                choices = ", ".join(dict.fromkeys([*shown, *in_menus]))
                raise AssertionError(f"There is no “{id}” to click. There are: {choices}.")

    def press(self, *keys: str) -> None:
        """Type each key, such as `Space`, `B`, `1` or `Ctrl+T`, into whatever has the focus."""
        QApplication.processEvents()  # A new machine shows only then.
        for key in keys:
            sequence = QKeySequence(key)
            if sequence.count() != 1 or not sequence.toString():
                raise AssertionError(f"“{key}” is not the name of one key.")
            pressed = sequence[0]  # type: ignore[index]
            QTest.keyClick(self._focused(), pressed.key(), pressed.keyboardModifiers())

    def advance(self, seconds: float) -> None:
        """Move the window's clock on, a frame at a time."""
        self._clock.advance(seconds)
        QApplication.processEvents()

    def finish_round(self) -> None:
        """Stop the reels, and run the clock until the deck is ready for the next round.

        Raises `AssertionError` if it never is.
        """
        while not self._session.open_screen.is_idle:
            self._finish_spin()

    def _note_warning(self, text: str) -> None:
        self._warnings.append(text)
        warn(f"LuckyQt warned the player: {text}", stacklevel=1)  # pytest lists it.

    def _finish_spin(self) -> None:
        def progress() -> tuple[object, ...]:
            screen = self._session.open_screen
            shown = (screen.round_show.free_spins_begun, screen.spin_show.steps_shown)
            return screen.is_idle, shown, screen.autoplay.rounds_left

        before = progress()
        if not run_until(
            self._clock, lambda: progress() != before, self._window.commands["stop_next"].trigger
        ):
            awaited = "emitted `finished`" if self.machine.spinning else "said that it `is_ready`"
            raise AssertionError(
                f"The deck never became ready: in {CLOCK_SECONDS} seconds the cabinet "
                f"“{self.machine.paytable.cabinet}” has not {awaited}."
            )

    def _focused(self) -> QWidget:
        dialogs = [dialog for dialog in self._window.findChildren(QDialog) if dialog.isVisible()]
        top: QWidget = dialogs[-1] if dialogs else self._window
        if QApplication.activeWindow() is not top:  # Shortcuts work only in the active window.
            top.activateWindow()
            QTest.qWaitForWindowActive(top, 500)
        return top.focusWidget() or top
