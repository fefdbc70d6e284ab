import pytest

from helpers import play_text
from helpers.gui import choose, start_app
from helpers.pauses import LONGEST_PAUSE, watch
from luckyqt.registry import Registry
from luckyqt.storage.database import Database
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.dialogs.odds.own_return import OwnReturn
from luckyqt.ui.lab import Lab
from luckyqt.widgets.clock import Clock


@pytest.mark.parametrize(
    ("name", "page", "rival"),
    [("sunken-gold", 0, None), ("firefly-grove", 0, None), ("sunken-gold", 1, "star-trail")],
)
def test_a_million_rounds_leave_the_window_free(qtbot, name, page, rival):
    registry = Registry(SettingsFile())
    qtbot.addWidget(lab := Lab(Clock(), registry), before_close_func=Lab.stop)
    lab.show_machine(registry.load(name))
    if rival:
        lab.offer(rival, registry.load(rival))
        lab.rival.setCurrentIndex(1)
    lab.resize(850, 620)
    lab.show()
    lab.tabs.setCurrentIndex(page)
    lab.pages[0].rounds.setCurrentText("1,000,000")
    lab.pages[1].rounds.setValue(10_000)
    lab.pages[1].credits.setValue(20_000)
    qtbot.waitUntil(lambda: lab.rival.count() > len(registry.paytables))
    lab.run_button.click()
    seconds, pause = watch(lambda: not lab.is_running)
    print(f"\n{name}, {lab.page.title}: {seconds:.1f} s, longest pause {pause * 1000:.0f} ms")
    assert lab.chart.plot.series and pause < LONGEST_PAUSE


def test_the_players_line_over_a_million_rounds(qtbot):
    play_text(["bet", "spin", "stop 1", "stop 2", "stop 3"])
    with Database.of_user().transaction(write=True) as connection:
        row = connection.execute("SELECT * FROM rounds").fetchone()[1:]
        insert = f"INSERT INTO rounds VALUES (NULL{', ?' * len(row)})"
        connection.executemany(insert, (row for _ in range(999_999)))
        connection.execute("UPDATE totals SET wins = 0, losses = 1000000")
    player = start_app(qtbot)
    dialog = choose(player, "odds")
    qtbot.waitUntil(lambda: dialog.odds is not None, timeout=30_000)
    qtbot.wait(1)
    chart = dialog.findChild(OwnReturn).chart
    seconds, pause = watch(lambda: len(chart.plot.series[-1].values) == len(chart.plot.xs))
    print(f"\nown return: {seconds:.1f} s, longest pause {pause * 1000:.0f} ms")
    assert pause < LONGEST_PAUSE
