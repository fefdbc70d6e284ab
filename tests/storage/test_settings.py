import json

import pytest

from luckyqt.storage.settings import Settings, SettingsFile


def store(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    return home / "settings.json"


def test_two_copies_keep_each_others_changes():
    first, second = SettingsFile(), SettingsFile()
    first.change(volume=5)
    second.change(muted=True)
    assert SettingsFile().current == Settings(volume=5, muted=True)


def test_a_bad_value_is_passed_over_and_an_unknown_key_is_kept(home):
    file = store(home, '{"version": 1, "volume": "loud", "muted": true, "later": 1}')
    settings = SettingsFile()
    assert settings.current == Settings(muted=True)
    assert settings.notice.endswith("apply: volume.")
    settings.change(volume=1)
    assert json.loads(file.read_text())["later"] == 1


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": "x"}'])
def test_a_damaged_file_is_set_aside(home, text):
    store(home, text)
    settings = SettingsFile()
    (kept,) = home.iterdir()
    assert (kept.read_text(), settings.current) == (text, Settings())
    assert kept.name in settings.notice


def test_a_newer_file_is_left_untouched(home):
    file = store(home, '{"version": 2}')
    settings = SettingsFile()
    settings.change(muted=True)
    assert (file.read_text(), settings.current.muted) == ('{"version": 2}', True)
    assert "newer" in settings.notice
