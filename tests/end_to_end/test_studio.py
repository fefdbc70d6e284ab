"""A teacher with no terminal makes a machine and gives it to a pupil."""

import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from helpers.gui import choose, press_button, start_app, top_dialog
from helpers.studio import LEFT, Studio
from luckyqt.odds.analysis import exact_return
from luckyqt.ui.studio.window import StudioWindow

pytestmark = pytest.mark.usefixtures("open_studio")


def type_a_file(parent, path):
    chooser = top_dialog(parent.window(), QFileDialog)
    QTest.keySequence(chooser.focusWidget(), "Ctrl+A")
    QTest.keyClicks(chooser.focusWidget(), str(path))
    QTest.keyClick(chooser.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()


def test_from_a_template_to_another_computer_by_clicks_and_keys(qtbot, tmp_path, monkeypatch):
    Image.new("RGB", (90, 60), "teal").save(picture := tmp_path / "Our Cat.PNG")
    game = start_app(qtbot)
    game.click("studio")
    studio = Studio(qtbot, StudioWindow.all_open[-1])
    QTest.mouseClick(studio.window.centralWidget().templates[0], LEFT)
    studio.settle()

    studio.fill_in(studio.editor.page.words.inputs["name",].line, "Class 7")
    symbols = studio.turn_to("symbols")
    studio.fill_in(symbols.name, "cat")
    studio.press("Return")
    press_button(symbols, "Choose File…")
    type_a_file(symbols, picture)
    studio.activate()
    studio.settle()
    before = studio.odds.figures.headline.rtp.value
    assert abs(before - 0.95) > 0.001

    press_button(studio.window, "Tune…")
    tuner = top_dialog(studio.window)
    QTest.keyClicks(tuner.rtp, "95")
    press_button(tuner, "Tune")
    studio.until(lambda: studio.notice.startswith("Tuned."))
    studio.activate()
    studio.settle()
    assert studio.editor.panel.rtp.value.text() == "95.00%"
    studio.press("Ctrl+Z")
    studio.settle()
    assert studio.odds.figures.headline.rtp.value == before
    studio.press("Ctrl+Y")

    press_button(studio.window, "Try It")
    studio.until(lambda: studio.window.tools.trial)
    trial = studio.window.tools.trial
    qtbot.waitUntil(trial.isActiveWindow)
    QTest.keyClick(trial, Qt.Key.Key_Return)
    screen = trial.session.screen
    assert screen.machine.spinning and screen.machine.paytable.name == "Class 7"
    studio.until(lambda: screen.is_idle)
    QTest.keySequence(trial, "Ctrl+W")

    studio.activate()
    studio.press("Ctrl+S")
    type_a_file(studio.window, tmp_path / "class")
    studio.activate()
    studio.until(lambda: not studio.window.isWindowModified())
    studio.press("Ctrl+E")
    studio.settle()
    type_a_file(studio.window, tmp_path / "sent")
    assert studio.notice.startswith("sent.luckyqt is written.")
    lobby = choose(game, "machines")
    studio.until(lambda: str((tmp_path / "class.toml").resolve()) in lobby.cards)
    lobby.close()

    monkeypatch.setenv("LUCKYQT_HOME", str(fresh := tmp_path / "fresh"))
    pupil = start_app(qtbot)
    pupil.click("open")
    type_a_file(pupil.window, tmp_path / "sent.luckyqt")
    press_button(top_dialog(pupil.window), "Install")
    installed = start_app(qtbot, "class").machine.paytable
    assert installed.name == "Class 7"
    assert exact_return(installed) == pytest.approx(0.95, abs=0.00005)
    assert installed.symbols["cat"].image.is_relative_to(fresh.resolve())
    assert installed.symbols["cat"].image.read_bytes() == picture.read_bytes()


KILLED = """
import sys
from PySide6.QtTest import QTest
from luckyqt.ui import app

def edit_and_hang(window, claim):
    window.show()
    line = window.tools.editor.page.words.inputs["name",].line
    QTest.keyClicks(line, "Unsaved ")
    while not window.tools.editor.bench.disk.is_idle:
        QTest.qWait(10)
    print("typed", flush=True)
    sys.stdin.read()

app.run_window = edit_and_hang
from luckyqt.cli import main
main()
"""


@pytest.mark.parametrize("by_its_file", [True, False])
def test_unsaved_work_survives_a_kill(open_studio, toml, by_its_file):
    text = 'name = "Game"\nreels = [["a"]]\nrules = [{ kind = "lines", pays.a.1 = 1 }]\n'
    command = [sys.executable, "-c", KILLED, "edit", file := toml(text)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"typed"
        process.kill()
    assert file.read_text() == text
    studio = open_studio(file if by_its_file else None)
    if not by_its_file:
        press_button(studio.window, "Recover")
        studio.settle()
    assert studio.keys["name"] == "Unsaved Game" and "is back" in studio.notice
    studio.press("Ctrl+S")
    studio.settle()
    assert file.read_text() == text.replace("Game", "Unsaved Game")
