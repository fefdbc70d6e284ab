import json
import subprocess
import sys
from importlib.metadata import distribution

import pytest

from helpers.starting import start_code
from luckyqt.registry.bundled import bundled_modules
from luckyqt.storage.settings import SettingsFile

SLOW_TO_IMPORT = {
    *("PIL", "babel", "charset_normalizer", "filelock", "importlib.metadata", "logging", "numpy"),
    *("pydantic", "rich", "tomli", "tomlkit", "typer", "PySide6.QtMultimedia"),
    *("luckyqt.fastforms", "luckyqt.odds", "luckyqt.widgets.dialogs"),
    *("luckyqt_standard_features", "luckyqt_standard_rules"),
}
# What has reached the screen, against the window painted afresh once all has loaded.
LOOK = """
from PySide6.QtWidgets import QApplication
window, modules = stage.window(), [*sys.modules]
first = window.screen().grabWindow(window.winId()).toImage()
while "registry" not in vars(window.session):
    QApplication.processEvents()
QApplication.processEvents()
warnings = [box.text() for box in QApplication.topLevelWidgets() if box.inherits("QMessageBox")]
import json
seen = {
    "modules": modules,
    "title": window.windowTitle(),
    "is_whole": first == window.grab().toImage().convertToFormat(first.format()),
    "is_the_same_machine": window.session.screen is stage,
    "machines": [*window.session.registry.paytables],
    "warnings": warnings,
}
print(json.dumps(seen))
"""
PYSIDES_EXTRAS = """
from luckyqt.cli.quick_imports import quick_imports
with quick_imports():
    from PySide6.QtCore import QRectF
try:
    QRectF().moveTo("a")
except TypeError as error:
    print(error)
exec("from __feature__ import snake_case; QRectF().move_to(1, 2)")
"""


def python(*arguments):
    return subprocess.check_output([sys.executable, "-c", *arguments], text=True, timeout=60)


@pytest.mark.parametrize("words", [[], ["play"]])
def test_the_first_picture_is_the_whole_machine_and_needs_nothing_slow(words):
    seen = json.loads(python(start_code(LOOK), *words))
    assert seen["title"] == "Lucky Sevens – LuckyQt"
    assert seen["is_whole"] and seen["is_the_same_machine"]
    assert SLOW_TO_IMPORT.intersection(seen["modules"]) == set()
    assert "sunken-gold" in seen["machines"]


def test_a_broken_plugin_is_reported_once_the_machine_shows(drop_in):
    drop_in("broken.py", "raise ValueError('no good')")
    seen = json.loads(python(start_code(LOOK)))
    (warning,) = seen["warnings"]
    assert "broken.py" in warning and "no good" in warning
    assert seen["is_the_same_machine"]


def test_the_start_finishes_where_the_menus_are_outside_the_window(drop_in):
    drop_in("broken.py", "raise ValueError('no good')")
    as_on_a_mac = (
        "from luckyqt.ui.main_window import MainWindow\n"
        "MainWindow.show = lambda self, show=MainWindow.show: self.menuBar().hide() or show(self)\n"
    )
    (warning,) = json.loads(python(as_on_a_mac + start_code(LOOK)))["warnings"]
    assert "no good" in warning


def test_a_drop_in_can_use_pysides_features(drop_in):
    drop_in(
        "snake.py",
        "from PySide6.QtCore import QObject\nfrom __feature__ import snake_case\n"
        "from luckyqt import hookimpl\nQObject().set_object_name('a')\n"
        "@hookimpl\ndef luckyqt_cabinets(): return {}",
    )
    assert json.loads(python(start_code(LOOK)))["warnings"] == []


@pytest.mark.parametrize(
    "settings", [{"paytable": "diamond-bars"}, {"disabled_plugins": {"lucky-sevens": ""}}]
)
def test_the_default_machine_opens_only_if_it_is_due(settings):
    SettingsFile().change(**settings)
    assert "Lucky Sevens" not in python(start_code("print(stage.window().windowTitle())"))


def test_what_the_start_puts_off_in_pyside_still_works():
    assert "moveTo(x: float, y: float" in python(PYSIDES_EXTRAS)


def test_the_bundled_plugins_are_those_that_python_finds():
    entries = distribution("luckyqt").entry_points.select(group="luckyqt")
    assert bundled_modules() == {entry.name: entry.module for entry in entries}
