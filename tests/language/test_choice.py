"""The setting, and the system's language."""

import subprocess
import sys

import pytest

from helpers import run
from luckyqt.storage.settings import SettingsFile

CANCEL = """
from luckyqt.cli.language import choose_language
from luckyqt.widgets.application import start_qt
from PySide6.QtWidgets import QDialogButtonBox as Box
choose_language()
start_qt()
box = Box(Box.StandardButton.Cancel)
print(box.buttons()[0].text().replace("&", ""))
"""


@pytest.fixture(autouse=True)
def german_and_spanish(speak):
    speak("de", {"Plugin": "Erweiterung"})
    speak("es", {"Plugin": "Complemento"})


@pytest.mark.parametrize(
    ("setting", "system", "word"),
    [
        ("", "de_DE.UTF-8", "Erweiterung"),
        ("es", "de_DE.UTF-8", "Complemento"),
        ("en", "de_DE.UTF-8", "Plugin"),
        ("tlh", "es_MX.UTF-8", "Complemento"),
    ],
)
def test_the_setting_comes_before_the_system(monkeypatch, setting, system, word):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", system)
    SettingsFile().change(language=setting)
    assert run("paytables").stdout.split()[2] == word


def test_qts_own_buttons_follow_the_setting():
    SettingsFile().change(language="de")
    command = [sys.executable, "-c", CANCEL]
    assert subprocess.check_output(command, text=True).strip() == "Abbrechen"


def test_damaged_settings_are_still_reported(home):
    home.mkdir()
    (home / "settings.json").write_text("{")
    assert "The settings file was damaged" in run("paytables").stderr
