"""Key events as Qt makes them on each system, from its sources. Only X11's have been seen."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog

from helpers.gui import top_dialog
from luckyqt.testing import open_window
from luckyqt.widgets.actions import keyboard

Modifier = Qt.KeyboardModifier
# By what a US keyboard has there: the scan code of Windows, X11's key code and macOS's.
CODES = {
    "1": (0x02, 10, 0x12),
    "2": (0x03, 11, 0x13),
    "5": (0x06, 14, 0x17),
    "6": (0x07, 15, 0x16),
    "0": (0x0B, 19, 0x1D),
    "Q": (0x10, 24, 0x0C),
    "T": (0x14, 28, 0x11),
    "P": (0x19, 33, 0x23),
    "A": (0x1E, 38, 0x00),
    "S": (0x1F, 39, 0x01),
    "G": (0x22, 42, 0x05),
    ";": (0x27, 47, 0x29),
    "B": (0x30, 56, 0x0B),
    " ": (0x39, 65, 0x31),
    "N": (0x31, 57, 0x2D),
    "M": (0x32, 58, 0x2E),
    ",": (0x33, 59, 0x2B),
}


@pytest.fixture(params=["win32", "linux", "darwin"])
def key_event(request, monkeypatch):
    monkeypatch.setattr(keyboard, "_SYSTEM", request.param)

    def make(place, key, modifiers=Modifier.NoModifier, repeat=False):
        windows, x11, mac = CODES[place]
        native = {"win32": (windows, 0), "linux": (x11, 0), "darwin": (0, mac)}[request.param]
        code = ord(key) if isinstance(key, str) else key
        return QKeyEvent(QEvent.Type.KeyPress, code, modifiers, *native, 0, "", repeat)

    return make


@pytest.mark.parametrize(
    "places, own, meant",
    [
        pytest.param("QTPASGBNM,", "ЙЕЗФЫПИТЬБ", "QTPASGBNM,", id="Russian"),
        pytest.param("TPSG", "ΤΠΣΓ", "TPSG", id="Greek"),
        pytest.param("ASG", "\u05e9\u05d3\u05e2", "ASG", id="Hebrew"),
        pytest.param("AG", "\u094b\u0941", "AG", id="Hindi vowel signs"),
        pytest.param("12560", "&É(-À", "12560", id="French number row"),
        pytest.param("QA;M", "AQM,", "AQM,", id="French letters"),
        pytest.param("120", "+ĚÉ", "120", id="Czech number row"),
        pytest.param("BN,", "ÇƏẞ", "ÇƏẞ", id="Latin letters beyond ASCII"),
        pytest.param(" ", "\u200b", " ", id="Khmer space"),
        pytest.param("M", "µ", "µ", id="a sign"),
        pytest.param("25", "71", "71", id="digits in another order"),
    ],
)
def test_what_a_key_means(key_event, places, own, meant):
    events = [key_event(place, key) for place, key in zip(places, own, strict=True)]
    assert "".join(chr(keyboard.meant_key(event)) for event in events) == meant


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Dead_Acute, Qt.Key.Key_unknown])
def test_a_named_key_stays_itself_in_any_place(key_event, key):
    assert keyboard.meant_key(key_event("1", key)) == key


def test_the_window_goes_by_the_place_once_and_with_the_right_modifiers(qtbot, key_event):
    player = open_window(qtbot)
    control, alt = Modifier.ControlModifier, Modifier.AltModifier
    for event in (
        key_event("B", "И"),
        key_event("B", "И", repeat=True),
        key_event("B", "И", control),
        key_event("B", "И", control | alt),  # AltGr, on Windows.
        key_event("B", 0),  # Qt has no name for it.
        key_event("P", "П", control),
        key_event("T", "Ф", control | Modifier.ShiftModifier),
    ):
        QApplication.sendEvent(player.cabinet, event)
    assert (player.machine.bet, player.window.findChildren(QDialog)) == (1, [])
    QApplication.sendEvent(player.cabinet, key_event(",", "Б", control))
    dialog = top_dialog(player.window)
    dialog.close()
    assert "Settings" in dialog.windowTitle()
