"""Drives the real windows with clicks and keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
)

from helpers import stops_for
from luckyqt.engine.chance import RandomOutcomes
from luckyqt.ui.kit.player import Player
from luckyqt.ui.session import Session
from luckyqt.widgets.clock import ManualClock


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


def meters(player):
    screen = player.window.session.screen
    return screen.credits.text(), screen.bet.text()


def rows_shown(player):
    return tuple(zip(*(drum.shown() for drum in player.cabinet.drums), strict=True))


def choose(player, id):
    """Pick a menu item, and return the dialog that it opens."""
    player.click(id)
    return top_dialog(player.window)


def press_button(parent, text):
    QTest.mouseClick(button(parent, text), Qt.MouseButton.LeftButton)


def warning(player):
    box = top_dialog(player.window, QMessageBox)
    assert box.textFormat() == Qt.TextFormat.PlainText
    text = box.text()
    box.close()
    QApplication.processEvents()
    return text


class Rigged(RandomOutcomes):
    """The given spins, each a list of stops or the names on the middle row. Then fair ones."""

    def __init__(self, *spins):
        super().__init__(0)
        self.spins = list(spins)

    def next_stops(self, paytable, free):
        if not self.spins:
            return super().next_stops(paytable, free)
        spin = self.spins.pop(0)
        return stops_for(paytable, spin) if isinstance(spin, str) else spin


def start_app(qtbot, name=None, outcomes=None):
    """Like `open_window`, but with the data folder: its wallets, settings and drop-in files."""
    session = Session.of_user(ManualClock(), outcomes=outcomes)
    player = Player(qtbot, session)
    session.begin(name)
    return player


def save_as(parent, path):
    chooser = top_dialog(parent, QFileDialog)
    chooser.findChild(QLineEdit).setText(str(path))
    chooser.accept()
