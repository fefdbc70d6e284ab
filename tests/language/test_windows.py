"""Every window and dialog, in a pseudo-language that puts each translated text in «marks»."""

import re
from importlib import import_module
from pkgutil import walk_packages

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMainWindow,
    QTabWidget,
    QTextBrowser,
    QWidget,
)

import luckyqt
from helpers.bingo import evening
from helpers.gui import choose, press_button, save_as, top_dialog
from helpers.language import pseudo_language
from helpers.packs import pack
from helpers.steps import WITH_EVERY_STEP, has_steps, open_on, scenes
from helpers.studio import PAGES
from luckyqt import load_paytable
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.language import shipped_languages
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window
from luckyqt.ui.studio.trying import TryWindow
from luckyqt.widgets import painting
from luckyqt.widgets.clock import ManualClock

MACHINES = ["lucky-sevens", "lucky-sevens-house", "diamond-bars", "star-trail", "sunken-gold"]
MACHINES += ["fortune-wheel", "firefly-grove", "copper-canyon", "alchemists-book"]
# Qt translates its own buttons and the names of keys. The rest are names.
NOT_OURS = "OK|Cancel|Close|Space|Enter|Return|Esc|Del|Tab|Left|Right|Up|Down|Ctrl|Shift|Scroll"
NOT_OURS += "|Save|Alt|Ins"
NAMES = r"LuckyQt|BINGO|Table|http://\S+|[A-Z0-9]{6}|#[0-9a-f]{6}|fortune-wheel|lucky-sevens"
NAMES += "|standard-rules|standard-features"


class Reader:
    """Gathers all that is shown, painted or told to a screen reader."""

    def __init__(self, monkeypatch):
        self.texts, self.classes = set(), set()
        # `draw_text` may shorten a text, so it is taken from there and not from the painter.
        monkeypatch.setattr(painting, "draw_text", lambda _, rect, text, *a, **k: self.note(text))
        monkeypatch.setattr(QPainter, "drawText", lambda _, *arguments: self.note(arguments[-1]))

    def note(self, text):
        self.texts.add(text)

    def read(self, window):
        window.grab()
        self.classes.add(type(window))
        for widget in [window, *window.findChildren(QWidget)]:
            if not isinstance(widget.window(), QFileDialog):
                self.texts |= {*self.texts_of(widget)}
        self.texts |= {action.text() for action in window.findChildren(QAction)}

    def texts_of(self, widget):
        yield from (widget.windowTitle(), widget.accessibleName(), widget.accessibleDescription())
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        if isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        if isinstance(widget, QTextBrowser):
            yield widget.toPlainText()
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QTabWidget):
            yield from map(widget.tabText, range(widget.count()))

    def read_and_close(self, dialog):
        self.read(dialog)
        dialog.close()
        QApplication.processEvents()

    def untranslated(self):
        paytables = [load_paytable(name) for name in MACHINES]
        own = [*(p.name for p in paytables), *shipped_languages().values()]
        # The Studio edits a copy, which is the user's.
        own += [*load_paytable("copper-canyon").symbols, "copper-canyon-copy"]
        own.append(load_paytable("lucky-sevens").english.description)  # So are a pack's words.
        own = "|".join(map(re.escape, sorted(own, key=len, reverse=True)))
        left = set()
        for shown in self.texts:
            text, count = shown, 1
            while count:
                text, count = re.subn("«[^«»]*»", " ", text)
            if words := re.findall(r"[A-Za-z]{2,}", re.sub(f"{own}|{NAMES}|{NOT_OURS}", " ", text)):
                left.add(f"{words} in {shown[:80]}")
        return left


def all_windows():
    for module in walk_packages(luckyqt.__path__, "luckyqt."):
        import_module(module.name)

    def leaves(cls):
        ours = [sub for sub in cls.__subclasses__() if sub.__module__.startswith("luckyqt.")]
        return {leaf for sub in ours for leaf in leaves(sub) or {sub}}

    return leaves(QMainWindow) | leaves(QDialog)


def tour_the_slot_machine(qtbot, reader, folder):
    for name in ("fortune-wheel", "sunken-gold", "lucky-sevens"):
        player = open_window(qtbot, name, seed=4)
        for step in (
            lambda: None,
            lambda p=player: p.click("bet_max", "spin"),
            player.finish_round,
        ):
            step()
            reader.read(player.window)
        reader.read_and_close(choose(player, "help"))
    for id in ("machines", "set_bet", "autoplay", "add_credits", "new_game", "settings"):
        reader.read_and_close(choose(player, id))
    for id in ("statistics", "history"):
        reader.read_and_close(choose(player, id))
    player.window.take_file(str(pack("lucky-sevens", folder / "sent.luckyqt")))
    reader.read_and_close(top_dialog(player.window))
    for id in ("plugins", "about"):
        reader.read_and_close(choose(player, id))
    odds = choose(player, "odds")
    reader.read(odds)
    qtbot.waitUntil(lambda: odds.odds is not None, timeout=30_000)
    tour_the_lab(qtbot, reader, player, odds)
    press_button(odds, "«Tune…»")
    reader.read(tuner := top_dialog(odds))
    press_button(tuner, "«Tune and Save…»")
    with qtbot.waitSignal(tuner.job.done, timeout=30_000):
        save_as(tuner, folder / "tuned.toml")
    reader.read_and_close(top_dialog(odds))
    reader.read_and_close(odds)


def tour_the_lab(qtbot, reader, player, odds):
    press_button(odds, "«Lab…»")
    lab = (dialog := top_dialog(odds)).lab
    player.advance(1)
    lab.rival.setCurrentIndex(lab.rival.findText("Sunken Gold"))
    for page in range(lab.tabs.count()):
        lab.tabs.setCurrentIndex(page)
        reader.read(dialog)
        press_button(lab, "«Run»")
        qtbot.waitUntil(lambda: player.advance(0.5) or not lab.is_running, timeout=30_000)
        for _ in lab.page.views:
            qtbot.keyClick(lab.chart, Qt.Key.Key_Up)
            reader.read(dialog)
            qtbot.keyClick(lab.view, Qt.Key.Key_Down)
    press_button(lab, "«Full Screen»")
    reader.read_and_close(top_dialog(lab))
    reader.read_and_close(dialog)


def tour_the_features(qtbot, reader):
    for name, kinds in WITH_EVERY_STEP.items():
        player = open_on(qtbot, name, has_steps(*kinds))
        player.click("bet_one", "spin")
        for _ in scenes(player):
            reader.read(player.window)
        for _ in range(3):
            player.press("P")
            reader.read(player.window)
        reader.read_and_close(choose(player, "help"))
    reader.read_and_close(choose(open_window(qtbot, "firefly-grove"), "buy"))


def tour_try(qtbot, reader):
    settings, clock = SettingsFile(), ManualClock()
    registry = Registry(settings)
    window = TryWindow(registry.load("sunken-gold"), registry, clock, settings)
    window.show()
    reader.read(window)
    window.commands["force"].trigger()
    reader.read_and_close(window)


def tour_bingo(qtbot, reader):
    settings, clock = SettingsFile(), ManualClock()
    settings.change(bingo_speak=False, bingo_set_code="ABC234", bingo_printed={"ABC234/75": "1-9"})
    host = HostWindow(settings, clock, evening("line,x", interval=600, by_hand=False))
    guest = PlayerWindow(settings, clock, address=host.view.urls[0], name="Table 1", cards=2)
    host.audience.show()

    def read_both_when(condition):
        qtbot.waitUntil(lambda: bool(condition()))
        for window in (host, guest, host.audience):
            reader.read(window)

    for window in (host, guest):
        qtbot.addWidget(window)
        window.show()
    read_both_when(lambda: True)
    guest.commands["join"].trigger()
    read_both_when(lambda: host.view.seats and guest.view.phase == "countdown")
    host.commands["start"].trigger()
    read_both_when(lambda: host.view.balls and guest.view.balls)
    guest.commands["claim"].trigger()
    read_both_when(lambda: host.view.seats[0].warnings and guest.view.warnings)
    dialogs = "settings print check programme patterns results help end close"
    for window, ids in ((host, dialogs), (guest, "help clear")):
        for id in ids.split():
            window.commands[id].trigger()
            reader.read_and_close(top_dialog(window))
    host.do(lambda game: game.end_without_winner(1))
    read_both_when(lambda: host.view.result and guest.view.result)


def tour_the_studio(open_studio, reader, folder):
    reader.read((studio := open_studio()).window)
    studio.window.open_named("copper-canyon")
    studio.settle()
    studio.draft.put(("free_spins",), {"symbol": "wild", "awards": {"3": 1}, "retrigger": False})
    studio.draft.put(("features",), None)
    for page in PAGES:
        studio.turn_to(page)
        reader.read(studio.window)
    studio.press("Ctrl+Z")
    studio.turn_to("features")
    studio.settle()
    press_button(studio.turn_to("symbols"), "«Bundled Art…»")
    reader.read_and_close(top_dialog(studio.window))
    for id in ("tune", "keys"):
        studio.window.commands[id].trigger()
        reader.read_and_close(top_dialog(studio.window))
    (table := folder / "1").write_text("1,1,1,1,1\n0,1,2,1,0\n")
    studio.window.tools.import_from(table)
    dialog = top_dialog(studio.window)
    studio.until(lambda: not dialog.reader.is_busy)
    press_button(dialog, "«Import»")
    reader.read_and_close(dialog)
    studio.settle()
    reader.read(studio.window)


def test_every_window_is_translated(qtbot, speak, open_studio, monkeypatch, tmp_path):
    speak("de", pseudo_language())
    reader = Reader(monkeypatch)
    tour_the_slot_machine(qtbot, reader, tmp_path)
    tour_the_features(qtbot, reader)
    tour_try(qtbot, reader)
    tour_the_studio(open_studio, reader, tmp_path)
    tour_bingo(qtbot, reader)
    assert all_windows() - reader.classes == set(), "add these to a tour"
    assert "\n".join(sorted(reader.untranslated())) == ""
    assert {"«Credits»: 10", "«Credits»: 1.000", "«PAYS FOR EACH BET»"} <= reader.texts


@pytest.mark.parametrize("key", ["Space", "Return"])
def test_keys_do_not_depend_on_the_language(qtbot, speak, key):
    speak("de", pseudo_language())
    player = open_window(qtbot)
    player.press("B", key)
    assert (player.machine.spinning, player.machine.bet) == (True, 1)
