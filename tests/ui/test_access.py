"""Screen readers, reduced motion, scaling and silence."""

import subprocess
import sys

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton

from helpers.gui import Rigged
from luckyqt.testing import open_window


def test_every_part_has_an_accessible_name_and_role(qtbot):
    game = open_window(qtbot).window.session.screen
    parts = [game.credits, game.bet, game.information, game.pays, game.cabinet]
    buttons = game.findChildren(QAbstractButton)
    seen = {part: QAccessible.queryAccessibleInterface(part) for part in parts + buttons}
    assert all(interface.text(QAccessible.Text.Name) for interface in seen.values())
    assert {seen[button].role() for button in buttons} == {QAccessible.Role.Button}
    assert seen[game.credits].text(QAccessible.Text.Name) == "Credits: 10"


def test_the_result_is_announced_with_its_symbols(qtbot, monkeypatch):
    player, spoken = open_window(qtbot, outcomes=Rigged("plum lemon plum")), []

    class Listener:
        updateAccessibility = staticmethod(lambda event: spoken.append(event.message()))

    monkeypatch.setattr("PySide6.QtGui.QAccessible", Listener)
    player.press("M", "Space")
    player.finish_round()
    assert spoken[-1] == "plum, lemon, plum. 2 × plum! You win 9 credits."


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_keeps_the_picture_still(qtbot, reduced):
    player = open_window(qtbot)
    player.window.session.change_settings(reduced_motion=reduced)
    player.press("Space")
    player.advance(1)
    before = player.window.session.screen.grab().toImage()
    player.advance(0.1)
    assert (player.window.session.screen.grab().toImage() == before) == reduced
    player.press("1", "2", "3")
    player.advance(0.05)
    assert player.machine.spinning != reduced


def test_sprites_have_twice_the_pixels_at_200_percent(qtbot):
    sprite = open_window(qtbot).cabinet.context.sprites.pixmap("seven", 100, 2.0)
    assert (sprite.width(), sprite.devicePixelRatio()) == (200, 2.0)


@pytest.mark.parametrize("prelude", ["", "sys.modules['PySide6.QtMultimedia'] = None"])
def test_sound_never_fails_with_or_without_its_library(prelude):
    code = f"""import sys; {prelude}
from PySide6.QtWidgets import QApplication
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.sound import Sounds
app, settings = QApplication([]), SettingsFile()
settings.change(volume=1)
Sounds(settings, app).play("stop")
print("played")"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "played"
