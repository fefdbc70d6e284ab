"""One table gives each window its buttons, menus, keys and list of keys."""

from itertools import combinations
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from helpers.bingo import evening
from helpers.gui import choose, top_dialog
from luckyqt import Paytable, hookimpl, load_paytable
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.cabinet import Cabinet
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window
from luckyqt.ui import main_window
from luckyqt.widgets.actions import Action, Button
from luckyqt.widgets.button import CabinetButton
from luckyqt.widgets.clock import ManualClock

WINDOWS = {
    "slot": lambda qtbot: open_window(qtbot).window,
    "host": lambda qtbot: HostWindow(SettingsFile(), ManualClock(), evening()),
    "player": lambda qtbot: PlayerWindow(SettingsFile(), ManualClock()),
}


@pytest.fixture(params=WINDOWS)
def window(request, qtbot):
    window = WINDOWS[request.param](qtbot)
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    return window


def menu_items(window, title):
    (menu,) = [m for m in window.findChildren(QMenu) if m.title() == title]
    return [action.text().replace("&", "") or "—" for action in menu.actions()]


def test_no_button_or_shortcut_comes_from_anywhere_else(window):
    assert {*window.findChildren(CabinetButton)} == {*window.buttons.values()}
    assert window.findChildren(QShortcut) == []
    assert len({action.id for action in window.table}) == len(window.table)


def test_f1_lists_the_keys_of_the_table(window, qtbot):
    qtbot.keyClick(window, Qt.Key.Key_F1)
    lines = top_dialog(window).page.toPlainText().splitlines()
    listed = {key for line in lines for key in line.split(", ")}
    assert {key for action in window.table for key in action.keys} - listed <= {*"345678"}


def test_one_new_row_gives_a_button_a_menu_item_a_key_and_its_help(qtbot, monkeypatch):
    runs, table = [], main_window.slot_actions
    row = Action("tip", "&Tip", lambda: runs.append(1), ["F"], menu=["&Game"], button=Button("red"))
    monkeypatch.setattr(main_window, "slot_actions", lambda *both: [*table(*both), row])
    player = open_window(qtbot)
    player.click("tip")
    player.press("F")
    assert (len(runs), menu_items(player.window, "&Game")[-1]) == (2, "Tip")
    assert "\nF\nTip" in choose(player, "help").page.toPlainText()


def test_the_menus_have_these_items_in_this_order(qtbot):
    window = open_window(qtbot).window
    assert "|".join(menu_items(window, "&Game")) == (
        "Lobby…|Open Machine File…|Studio|—|Set Bet…|Add Credits…|New Game…|—|Bingo|—|"
        "Settings…|Quit"
    )
    assert menu_items(window, "&Bingo") == ["Host a Game", "Join a Game", "Practice Game"]
    assert "|".join(menu_items(window, "&Admin")) == (
        "Statistics…|History…|Odds…|Export History…|Plugins…"
    )


def test_actions_that_share_a_key_are_never_enabled_together(qtbot):
    player = open_window(qtbot, "fortune-wheel")
    shared = [(a, b) for a, b in combinations(player.window.table, 2) if {*a.keys} & {*b.keys}]
    assert shared
    for _ in range(60):
        assert not any(a.enabled() and b.enabled() for a, b in shared)
        player.press("Space")
        player.advance(0.2)


def test_a_key_works_with_shift_but_not_with_control_and_says_why_it_must_wait(qtbot):
    player = open_window(qtbot)
    player.press("Shift+B", "Ctrl+B", "Alt+B", "Space", "B")
    assert (player.machine.bet, player.message) == (1, "Wait until the reels have stopped.")


def test_a_cabinet_with_keys_of_its_own_sees_them_first_as_in_1_0(qtbot):
    class Typed(Cabinet):
        taken = 0

        def keyPressEvent(self, event):
            if event.key() == Qt.Key.Key_M:
                self.taken += 1
            else:
                super().keyPressEvent(event)

    usual = load_paytable()
    paytable = Paytable(id="x", cabinet="typed", reels=usual.reels, rules=usual.rules)
    plugin = SimpleNamespace(luckyqt_cabinets=hookimpl(lambda: {"typed": Typed}))
    player = open_window(qtbot, paytable, plugins=[plugin])
    player.press("M", "B")
    assert (player.cabinet.taken, player.machine.bet) == (1, 1)
