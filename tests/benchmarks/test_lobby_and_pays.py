import statistics
import time

import pytest
from PySide6.QtWidgets import QApplication

from helpers import play_text
from helpers.gui import top_dialog
from helpers.pauses import LONGEST_PAUSE, watch
from luckyqt import SlotMachine
from luckyqt.engine.chance import FixedOutcomes
from luckyqt.storage.database import Database
from luckyqt.testing import open_window
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.widgets.clock import Clock

ART = '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#{:03}"/></svg>'


@pytest.mark.parametrize(("kind", "counts"), [("lines", range(3, 6)), ("clusters", range(5, 26))])
def test_the_pays_of_64_symbols_light_up_within_a_frame(qtbot, toml, kind, counts):
    names = [f"s{n}" for n in range(64)]
    text = f"format = 2\nrows = 5\nreels = {[names] * 5}\n[[rules]]\nkind = '{kind}'\n"
    text += "".join(f"pays.{name}.{n} = {n * 321}\n" for name in names for n in counts)
    for n, name in enumerate(names):
        toml("").with_name(f"{name}.svg").write_text(ART.format(n * 13))
        text += f"[symbols.{name}]\nimage = '{name}.svg'\n"
    player = open_window(qtbot, toml(text))
    player.window.resize(1920, 1080)
    player.advance(1)
    panel, frames, pages = player.window.session.screen.pays, [], set()
    for stop in range(64):
        outcomes = FixedOutcomes([[stop * 27 % 64] * 5])
        wins = SlotMachine(player.machine.paytable, outcomes=outcomes).spin().spins[0].wins
        started = time.thread_time()
        panel.light(wins)
        QApplication.processEvents()
        frames.append((time.thread_time() - started) * 1000)
        pages.add(panel.page)
    print(f"\n{kind}: median {statistics.median(frames):.1f} ms, longest {max(frames):.1f} ms")
    assert len(pages) > 1
    assert max(frames) <= 16


def test_the_lobby_opens_over_a_million_rounds(qtbot):
    def is_filled():
        cards = top_dialog(window).cards.values()
        return len(cards) == 9 and all(card.standing.best_win is not None for card in cards)

    play_text(["bet", "spin", "stop 1", "stop 2", "stop 3"])
    with Database.of_user().transaction(write=True) as connection:
        row = connection.execute("SELECT * FROM rounds").fetchone()[1:]
        insert = f"INSERT INTO rounds VALUES (NULL{', ?' * len(row)})"
        connection.executemany(insert, (row for _ in range(999_999)))
    session = Session.of_user(Clock())
    qtbot.addWidget(window := MainWindow(session))
    session.begin()
    window.show()
    for opening in ("first", "second"):
        qtbot.wait(200)
        seconds, pause = watch(is_filled, window.commands["machines"].trigger)
        print(f"\n{opening}: filled in {seconds:.2f} s, longest pause {pause * 1000:.0f} ms")
        top_dialog(window).close()
    assert pause <= LONGEST_PAUSE
