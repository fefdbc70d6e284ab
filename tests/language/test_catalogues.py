"""The catalogues that are shipped. `python packaging/translations.py` brings them into step."""

import gettext
from collections import defaultdict
from io import BytesIO

import pytest
from PySide6.QtWidgets import QMenu, QMenuBar

from helpers.bingo import evening
from helpers.language import every_text, script
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.language import language_in_use, shipped_languages, use_languages
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window
from luckyqt.ui.studio.trying import TryWindow
from luckyqt.widgets.clock import ManualClock

TRANSLATED = sorted(shipped_languages().keys() - {"en"})


def test_each_language_that_is_offered_has_a_catalogue():
    assert sorted(folder.name for folder in script.FOLDER.iterdir()) == TRANSLATED


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_text_is_translated_and_compiled(language):
    path = script.po_file(language)
    catalogue = script.updated(path, every_text())
    assert [*script.problems(catalogue, every_text())] == []
    assert path.read_bytes().count(b"\nmsgid ") == 1 + len(every_text()), "run the script"
    compiled = (path.with_suffix(".mo").read_bytes(), script.as_mo(catalogue))
    shipped, fresh = (gettext.GNUTranslations(BytesIO(mo))._catalog for mo in compiled)
    assert [key for key in shipped | fresh if key and shipped.get(key) != fresh.get(key)] == []


def clashes(window):
    for menu in [*window.findChildren(QMenuBar), *window.findChildren(QMenu)]:
        titles = defaultdict(list)
        for action in menu.actions():
            for letter in script.mnemonics(action.text()):
                titles[letter].append(action.text())
        yield from (sharing for sharing in titles.values() if len(sharing) > 1)


@pytest.mark.parametrize("language", shipped_languages())
def test_no_two_items_of_a_menu_share_a_letter(qtbot, open_studio, request, language):
    use_languages([language])
    request.addfinalizer(lambda: use_languages([]))
    assert language_in_use() == language
    settings, clock = SettingsFile(), ManualClock()
    registry = Registry(settings)
    others = [
        TryWindow(registry.load("firefly-grove"), registry, clock, settings),
        HostWindow(settings, clock, evening()),
        PlayerWindow(settings, clock),
    ]
    for window in others:
        qtbot.addWidget(window)
    windows = [open_window(qtbot, "firefly-grove").window, open_studio().window, *others]
    found = [" and ".join(clash) for window in windows for clash in clashes(window)]
    assert not found, "\n".join(found)
