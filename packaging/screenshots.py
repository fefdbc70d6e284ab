"""Regenerate the pictures in `docs/images/` from the real windows.

    python packaging/screenshots.py                    the pictures of the manual
    python packaging/screenshots.py --all FOLDER       every window, to look over

`--only`, `--size`, `--dark` and Qt's `QT_SCALE_FACTOR` vary them. No display is needed.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from luckyqt import SlotMachine, Step, load_paytable
from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.plans import HostSettings, Plan, Programme, Stage
from luckyqt.bingo.net.threads import PlayerThread
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.paper.check_dialog import CheckDialog
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.drafts.opening import open_template
from luckyqt.drafts.symbols import renamed
from luckyqt.registry.templates import TEMPLATES, bundled_pictures
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.dialogs.lobby.cards import MachineCard
from luckyqt.ui.dialogs.odds.dialog import OddsDialog
from luckyqt.ui.lab import Lab
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.ui.studio.editor import Editor, page_entries
from luckyqt.ui.studio.window import open_studio, opening_of
from luckyqt.widgets.application import start_qt
from luckyqt.widgets.clock import Clock, ManualClock

IN_THE_MANUAL = {"lucky-sevens", "fortune-wheel", "lobby", "odds", "bingo-host", "bingo-player"}
IN_THE_MANUAL |= {"firefly-grove", "copper-canyon", "bingo-audience-90", "bingo-programme"}
IN_THE_MANUAL |= {f"studio-{page}" for page in ("start", "symbols", "pays", "strips", "lab")}
IN_MID_STEP = {
    "firefly-grove": ("win", 4, 0.5),
    "copper-canyon": ("respin", 4, 0.95),
    "alchemists-book": ("bonus", 1, 2.3),
}
"""A kind of step, which of those in the round, and how many seconds into it."""
SEEDS = {
    "lucky-sevens": 3,
    "diamond-bars": 1,
    "star-trail": 1,
    "fortune-wheel": 2,
    "sunken-gold": 4,
}
MAIN_DIALOGS = {
    "lobby": "Lobby",
    "odds": "Odds",
    "statistics": "Statistics",
    "plugins": "Plugins",
    "settings": "Settings",
    "add-credits": "Add Credits",
    "help": "How to Play",
    "about": "About",
}
HOST_DIALOGS = {
    "bingo-settings": "Settings",
    "bingo-print": "Print Paper Cards",
    "bingo-programme": "Programme",
    "bingo-patterns": "Own Patterns",
    "bingo-help": "How to Host",
}
Scenes = Iterator[tuple[str, QWidget]]


def fast_clock() -> Clock:
    return Clock(lambda: time.perf_counter() * 10)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.perf_counter() + 120
    while not condition():
        if time.perf_counter() > deadline:
            raise TimeoutError("a window never reached the state to be pictured")
        QTest.qWait(10)


def dialogs(window: QWidget, menu_items: dict[str, str]) -> Scenes:
    for name, text in menu_items.items():
        actions = window.findChildren(QAction)
        next(a for a in actions if a.text().replace("&", "").startswith(text)).trigger()
        dialog = next(d for d in window.findChildren(QDialog) if d.isVisible())
        wait_until(lambda: all("%" in card.odds for card in window.findChildren(MachineCard)))
        wait_until(lambda: all(own.odds for own in window.findChildren(OddsDialog)))
        QTest.qWait(1_000 if name == "odds" else 50)
        yield name, dialog
        dialog.close()


def after_a_round(name: str, seed: int, size: tuple[int, int]) -> MainWindow:
    session = Session.of_user(fast_clock(), seed)
    session.change_settings(muted=True, auto_stop=True)
    window = MainWindow(session)
    session.begin(name)
    window.resize(*size)
    window.show()
    screen = session.open_screen
    wait_until(screen.cabinet.is_ready)
    for key in (Qt.Key.Key_M, Qt.Key.Key_Space):
        QTest.keyClick(screen, key)
    wait_until(lambda: screen.machine.last_round)
    QTest.qWait(1_200)
    return window


def in_mid_step(name: str, kind: str, which: int, seconds: float) -> MainWindow:
    def steps(seed: int) -> list[Step]:
        first = SlotMachine(paytable, seed=seed).spin().spins[0]
        return [step for step in first.steps if step.kind == kind]

    paytable, clock = load_paytable(name), ManualClock()
    session = Session.of_user(clock, next(seed for seed in count() if len(steps(seed)) >= which))
    session.change_settings(muted=True)
    window, started = MainWindow(session), list[str]()
    session.begin(name)
    session.open_screen.step_started.connect(lambda cue: started.append(cue.step.kind))
    session.open_screen.controller.bet_and_spin(paytable.max_bet)
    while started.count(kind) < which:
        clock.advance(0.02)
    clock.advance(seconds)
    return window


def slot_machines(size: tuple[int, int]) -> Scenes:
    for name, moment in IN_MID_STEP.items():
        window = in_mid_step(name, *moment)
        window.resize(*size)
        window.show()
        QTest.qWait(50)
        yield name, window
        window.close()
    for name, seed in SEEDS.items():
        window = after_a_round(name, seed, size)
        yield name, window
        if name == "sunken-gold":
            yield from dialogs(window, MAIN_DIALOGS)
        window.close()


def studio(size: tuple[int, int]) -> Scenes:
    """As in the tutorial."""

    def settled(page: int) -> Editor:
        wait_until(lambda: window.tools)
        assert window.tools
        (editor := window.tools.editor).turn_to(page)
        bench = editor.bench
        wait_until(lambda: bench.odds.are_current and bench.pictures.background.is_idle)
        QTest.qWait(300)
        return editor

    window = open_studio(Session.of_user(fast_clock()))
    window.resize(min(size[0], 1024), min(size[1], 700))
    QTest.qWait(300)
    yield "studio-start", window
    window.open(partial(open_template, TEMPLATES[0]))
    draft = settled(0).bench.draft
    yield "studio-machine", window
    image = draft.workspace.take_picture(bundled_pictures()["Sunken Gold"][2])
    draft.edit("", lambda keys: renamed(keys, draft.kinds, "seven", "octopus"))
    draft.put(("symbols", "octopus", "image"), image)
    settled(1)
    yield "studio-symbols", window
    draft.put(("rules", 0, "pays", "octopus", "3"), 144)
    settled(3)
    yield "studio-pays", window
    draft.history.undo()
    lab = settled(7).findChildren(Lab)[0]
    lab.tabs.setCurrentIndex(1)
    lab.pages[1].seed.setText("1")
    lab.run_button.click()
    wait_until(lambda: not lab.is_running)
    yield "studio-lab", window
    for machine, pages in {"sunken-gold": (2, 4, 5), "copper-canyon": (6,)}.items():
        draft.history.setIndex(0)
        window.edit(opening_of(window.session, machine)(window.kinds))
        for page in pages:
            draft = settled(page).bench.draft
            yield f"studio-{page_entries()[page].title.lower().replace(' ', '-')}", window
    window.close()


def bingo(size: tuple[int, int]) -> Scenes:
    settings = SettingsFile(saving=False)
    settings.change(muted=True, bingo_speak=False, bingo_auto_mark=True, bingo_set_code="ABC234")
    settings.change(bingo_printed={"ABC234/75": "1-40", "ABC234/90": "1-60"})
    evening = Evening(HostSettings(countdown=600), Door(port=0), bingo_programme(), modes=("hand",))
    host = HostWindow(settings, fast_clock(), evening)
    address = host.view.urls[0]
    player = PlayerWindow(settings, fast_clock(), address=address, name="Table 1", cards=3)
    host.show_audience()
    host.audience.resize(size[0], size[0] * 9 // 16)
    for window in (host, player):
        window.resize(*size)
        window.show()

    def all_three(moment: str) -> Scenes:
        wait_until(lambda: player.view and player.view.balls == host.view.balls)
        QTest.qWait(300)
        windows = {"host": host, "player": player, "audience": host.audience}
        yield from ((f"bingo-{name}{moment}", window) for name, window in windows.items())

    def press(id: str) -> None:
        before = host.view
        host.commands[id].trigger()
        wait_until(lambda: host.view != before)

    def call_until_the_player_wins() -> None:
        assert player.view
        while not any(
            host.view.pattern.winning_squares(c, host.view.balls) for c in player.view.cards
        ):
            press("call")
        wait_until(lambda: player.view and player.view.balls == host.view.balls)
        player.claim()
        wait_until(lambda: host.view.claimants)
        host.do(lambda game: game.set_paused(False))  # In case a printed card has won too.
        wait_until(lambda: host.view.result)

    yield "bingo-join", player
    player.buttons["join"].click()
    others = [PlayerThread(address, f"Table {n}", 2, lambda view: None) for n in (2, 3)]
    wait_until(lambda: len(host.view.seats) == 3)
    yield from all_three("-waiting")
    yield from dialogs(host, HOST_DIALOGS)
    for variant in ("", "-90"):
        for id in ["start"] + ["call"] * 22:
            press(id)
        yield from all_three(variant)
        call_until_the_player_wins()
        yield from all_three(f"{variant}-won")
        for id in ["call"] * 15 + ["check"]:
            press(id)
        (check := host.findChildren(CheckDialog)[-1]).number.setText("7")
        QTest.keyClick(check.focusWidget(), Qt.Key.Key_Return)
        wait_until(lambda: host.view.checked_card)
        yield f"bingo-check{variant}", check
        yield f"bingo-audience{variant}-check", host.audience
        host.do(lambda game: game.list_paper_winners([]))
        check.done(0)
        host.do(lambda game: game.end_without_winner(game.evening.game))
        wait_until(lambda: not host.view.is_in_play)
        host.do(BingoGame.deal_next_game)
        wait_until(lambda: host.view.phase == "waiting")
    press("last")
    yield from all_three("-closed")
    yield from dialogs(host, {"bingo-results": "Results"})
    for other in others:
        other.close()
    player.close()
    host.close()


def bingo_programme() -> Programme:
    def game(name: str, variant: Variant, prizes: dict[str, str]) -> Plan:
        stages = (Stage(find_pattern(key, variant), prize) for key, prize in prizes.items())
        return Plan(variant, tuple(stages), name)

    house = {"line": "Chocolates", "two-lines": "A pot plant", "coverall": "The hamper"}
    games = (
        game("Warm-up", 75, {"line": "A jar of honey", "x": "A book token"}),
        game("The house", 90, house),
        game("", 75, {"heart": "Flowers"}),
        game("The big one", 75, {"coverall": "Dinner for two"}),
    )
    return Programme("Winter Bingo Night", games)


PARTS = (slot_machines, studio, bingo)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--size", type=int, nargs=2, default=(1120, 800), metavar="PIXELS")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--only", choices=[part.__name__ for part in PARTS])
    options = parser.parse_args()
    folder = options.all or Path(__file__).resolve().parents[1] / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    width, height = options.size
    with tempfile.TemporaryDirectory() as home:
        # A screen of the window's size, so that dialogs shrink as they would on a small one.
        scale = float(os.environ.get("QT_SCALE_FACTOR", 1))
        screen = {"width": int(width * scale), "height": int(height * scale)}
        Path(home, "screen.json").write_text(json.dumps({"screens": [screen]}))
        os.environ.update(
            LUCKYQT_HOME=home, QT_QPA_PLATFORM=f"offscreen:configfile={home}/screen.json"
        )
        start_qt()
        if options.dark:
            QApplication.setPalette(QPalette(QColor("#3b3b3b"), QColor("#2b2b2b")))
        for scenes in (part for part in PARTS if options.only in (None, part.__name__)):
            for name, widget in scenes((width, height)):
                if options.all or name in IN_THE_MANUAL:
                    widget.grab().save(str(folder / f"{name}.png"))


if __name__ == "__main__":
    main()
