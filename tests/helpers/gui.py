"""Drives the real windows with clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QMessageBox

from helpers import stops_for
from luckyqt import FixedOutcomes
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.widgets.clock import Clock


class ManualClock(Clock):
    def __init__(self):
        self.time = 100.0
        super().__init__(lambda: self.time)

    @property
    def is_ticking(self):
        return self._timer.isActive()

    def advance(self, seconds, step=0.05):
        for _ in range(round(seconds / step)):
            self.time += step
            self._tick()


def click(qtbot, widget, **options):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **options)


def button(parent, text):
    buttons = parent.findChildren(QAbstractButton)
    (found,) = [b for b in buttons if b.text().replace("&", "") == text and b.isVisible()]
    return found


def texts(parent):
    return [label.text() for label in parent.findChildren(QLabel)]


def top_dialog(parent, kind=QDialog):
    QApplication.processEvents()
    return [dialog for dialog in parent.findChildren(kind) if dialog.isVisible()][-1]


class Player:
    def __init__(self, qtbot, name=None, **options):
        self.qtbot, self.clock = qtbot, ManualClock()
        self.session = Session(self.clock, **options)
        self.window = MainWindow(self.session)
        qtbot.addWidget(self.window)
        self.session.begin(name)
        self.window.show()
        self.focus()

    @property
    def game(self):
        return self.session.screen

    @property
    def machine(self):
        return self.game.machine

    @property
    def meters(self):
        return self.game.credits.text(), self.game.bet.text()

    @property
    def information(self):
        return self.game.information.text()

    def focus(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is not None)

    def rig(self, *spins):
        """Fix the coming spins, each a list of stops or the names on the middle row."""
        paytable = self.machine.paytable
        stops = [stops_for(paytable, spin) if isinstance(spin, str) else spin for spin in spins]
        self.machine._outcomes = FixedOutcomes(stops)

    def press(self, *keys):
        for key in keys:
            self.qtbot.keyClick(
                self.window.focusWidget() or self.window, getattr(Qt.Key, f"Key_{key}")
            )

    def click(self, *labels, within=None):
        for label in labels:
            click(self.qtbot, button(within or self.window, label))

    def click_reel(self, index):
        click(self.qtbot, self.game.cabinet.drums[index])

    def wait(self, seconds=3):
        self.clock.advance(seconds)

    def finish_round(self):
        """Stop whatever turns, until the round is over."""
        for _ in range(5_000):
            if not self.machine.spinning:
                return
            self.press("Space")
            self.clock.advance(0.2, step=0.1)
        raise AssertionError("the round never ended")

    def action(self, text):
        menus = [action.menu() for action in self.window.menuBar().actions()]
        actions = [action for menu in menus for action in menu.actions()]
        menus += [action.menu() for action in actions if action.menu()]
        (found,) = [a for m in menus for a in m.actions() if a.text().replace("&", "") == text]
        return found

    def choose(self, text):
        """Pick a menu item, and return the dialog that it opens."""
        self.action(text).trigger()
        return top_dialog(self.window)

    def warning(self):
        box = top_dialog(self.window, QMessageBox)
        assert box.textFormat() == Qt.TextFormat.PlainText
        text = box.text()
        box.close()
        QApplication.processEvents()
        self.focus()
        return text

    def rows_shown(self):
        return tuple(zip(*(drum.shown() for drum in self.game.cabinet.drums), strict=True))
