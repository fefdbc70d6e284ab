"""Real key codes through real layouts. `test_layouts.py` runs this on a display of its own."""

import subprocess
from contextlib import closing

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QDialog

from helpers.bingo import evening
from helpers.gui import top_dialog
from luckyqt.bingo.net.threads import HostThread
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window
from luckyqt.widgets.clock import ManualClock

# X11's code for each key, by what a US keyboard has there.
CODES = {"Ctrl": 37, "Shift": 50, "Space": 65, "Pause": 127} | {
    key: first + n
    for first, row in {10: "1234567890", 24: "QWERTYUIOP", 38: "ASDFGHJKL;", 52: "ZXCVBNM,"}.items()
    for n, key in enumerate(row)
}
# Given a code, xdotool goes back to the first layout. Given a letter, it picks the one that has it.
RUSSIAN = dict(zip("ABCHMT,", ["ef", "i", "es", "er", "softsign", "ie", "be"], strict=True))
# For setxkbmap; the keys that it has elsewhere than a US keyboard; what its B key types.
LAYOUTS = {
    "us": ({}, "b"),
    "ru": ({}, "и"),
    "us,ru": ({key: f"Cyrillic_{name}" for key, name in RUSSIAN.items()}, "и"),
    "ru,us": ({}, "и"),
    "gr": ({}, "β"),
    "de": ({}, "b"),
    "fr": ({"A": CODES["Q"], "M": CODES[";"], ",": CODES["M"]}, "b"),
}


class Keyboard(QObject):
    def __init__(self, qtbot, layout):
        super().__init__()
        self.qtbot, self.codes, self.released = qtbot, CODES, []
        subprocess.run(["setxkbmap", "-layout", layout], check=True)
        QApplication.instance().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.KeyRelease and watched.isWindowType():
            self.released.append((event.key(), event.text()))
        return False

    def attach(self, window):
        window.show()
        self.qtbot.waitUntil(window.windowHandle().isExposed)
        window.activateWindow()
        self.qtbot.waitUntil(window.isActiveWindow)

    def send(self, *chords):
        strokes = ["+".join(str(self.codes[key]) for key in chord.split("+")) for chord in chords]
        subprocess.run(["xdotool", "key", "--delay", "0", *strokes], check=True)

    def press(self, *chords):
        """Returns the text that was typed. A last key that does nothing tells when all are in."""
        self.released.clear()
        self.send(*chords, "Pause")
        self.qtbot.waitUntil(lambda: Qt.Key.Key_Pause in dict(self.released))
        return "".join(text for _, text in self.released)


@pytest.fixture
def plug_in(qtbot):
    keyboards = []
    yield lambda layout: keyboards.append(Keyboard(qtbot, layout)) or keyboards[-1]
    for keyboard in keyboards:
        QApplication.instance().removeEventFilter(keyboard)


@pytest.fixture(params=LAYOUTS)
def keyboard(request, plug_in):
    keyboard = plug_in(request.param)
    moved, keyboard.b = LAYOUTS[request.param]
    keyboard.codes = CODES | moved
    return keyboard


def test_betting_and_stopping(qtbot, keyboard):
    player = open_window(qtbot)
    keyboard.attach(player.window)
    assert (keyboard.press("B"), player.machine.bet) == (keyboard.b, 1)
    keyboard.press("Shift+B", "Ctrl+B")
    assert player.machine.bet == 2
    keyboard.press("M", "Space")
    assert (player.machine.bet, player.machine.spinning) == (3, True)
    stopped = []
    player.cabinet.stop = stopped.append
    keyboard.press("3", "1", "Shift+2", "0")
    assert stopped == [2, 0, 1, 9]


@pytest.mark.parametrize(
    "chord, title", [("A", "Autoplay"), ("Ctrl+T", "Statistics"), ("Ctrl+,", "Settings")]
)
def test_opening_a_dialog(qtbot, keyboard, chord, title):
    window = open_window(qtbot).window
    keyboard.attach(window)
    keyboard.send(chord)
    qtbot.waitUntil(lambda: bool(window.findChildren(QDialog)))
    dialog = top_dialog(window)
    dialog.close()
    assert title in dialog.windowTitle()


@pytest.mark.parametrize(
    "layout, chord, typed",
    [("fr", "A", "q"), ("fr", "M", ","), ("us(dvorak)", "B", "x")],
)
def test_a_latin_layout_gives_a_key_no_action_by_its_place(qtbot, plug_in, layout, chord, typed):
    player, keyboard = open_window(qtbot), plug_in(layout)
    keyboard.attach(player.window)
    assert keyboard.press(chord) == typed
    assert (player.machine.bet, player.window.findChildren(QDialog)) == (0, [])


@pytest.mark.parametrize("in_the_list", [False, True])
def test_the_bingo_host(qtbot, keyboard, in_the_list):
    window = HostWindow(SettingsFile(), ManualClock(), evening(by_hand=False))
    qtbot.addWidget(window)
    keyboard.attach(window)
    if in_the_list:
        window.stage.players.list.setFocus()
    QApplication.clipboard().setText("")
    keyboard.press("H", "Ctrl+Shift+C")
    qtbot.waitUntil(lambda: window.view.by_hand)
    assert QApplication.clipboard().text() == window.view.urls[0]


def test_the_bingo_player(qtbot, keyboard):
    with closing(HostThread(evening(interval=6))) as host:
        window = PlayerWindow(SettingsFile(), ManualClock(), address=host.address, name="")
        qtbot.addWidget(window)
        keyboard.attach(window)
        window.form.name.setFocus()
        keyboard.press("B")
        assert window.form.name.text() == keyboard.b
        window.join()
        qtbot.waitUntil(lambda: window.view.phase == "countdown")
        host.do(lambda game: (game.set_by_hand(True), game.start_now(), game.call_ball()))
        qtbot.waitUntil(lambda: window.view.phase == "calling")
        marked_by_itself = window.marks_by_itself()
        keyboard.press("A", "B")
        assert window.marks_by_itself() != marked_by_itself
        qtbot.waitUntil(lambda: window.view.warnings == 1)
        window.close()
