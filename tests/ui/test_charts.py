import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPalette
from PySide6.QtWidgets import QMessageBox

from helpers.gui import Rigged, choose, save_as, texts, top_dialog
from luckyqt.reports.plot import Hue, Plot, Series, percent_axis, whole_axis
from luckyqt.storage import history
from luckyqt.testing import open_window
from luckyqt.ui.dialogs.odds.own_return import OwnReturn
from luckyqt.widgets.charts.chart import Chart

Key = Qt.Key
PLOT = Plot(
    title="Credits",
    x=whole_axis("Rounds", 20),
    y=whole_axis("", 10),
    xs=[0, 10, 20],
    series=[
        Series("Usual", [6, 7, 8], "band", lows=[4, 3, 2]),
        Series("Ann", [5, 9, 10], "thread"),
        Series("=Bob", [5, 0], "thread", Hue.GREY, ending="broke"),
        Series("Mean", [5, 4, 5]),
    ],
)


@pytest.fixture
def chart(qtbot):
    qtbot.addWidget(chart := Chart(PLOT))
    chart.resize(600, 400)
    chart.show()
    qtbot.waitUntil(chart.isActiveWindow)
    return chart


def test_the_pointer_reads_out_the_nearest_place_and_thread(qtbot, chart):
    plain = chart.grab().toImage()
    qtbot.mouseMove(chart.windowHandle(), QPoint(310, 100))
    assert chart.readout == "Rounds: 10\nAnn: 9\nMean: 4\nUsual: 3 to 7"
    assert chart.grab().toImage() != plain
    qtbot.mouseMove(chart.windowHandle(), QPoint(310, 5))
    assert chart.readout == ""


def test_keys_read_out_too(qtbot, chart):
    for key in (Key.Key_Right, Key.Key_Left, Key.Key_Up):
        qtbot.keyClick(chart, key)
    assert chart.accessibleDescription() == "Rounds: 0\n=Bob: 5\nMean: 5\nUsual: 4 to 6"
    qtbot.keyClick(chart, Key.Key_End)
    assert chart.readout.startswith("Rounds: 20\n=Bob: broke\n")
    chart.grab()
    chart.show_plot(Plot(title="Nothing yet"))
    qtbot.keyClick(chart, Key.Key_Right)
    assert chart.readout == ""


def test_a_chart_is_exported_as_a_table_without_formulas(chart, tmp_path):
    chart.actions()[0].trigger()
    save_as(chart, tmp_path / "chart.csv")
    assert [*csv.reader((tmp_path / "chart.csv").read_text("utf-8-sig").splitlines())] == [
        ["Rounds", "Usual, from", "Usual, to", "Ann", "'=Bob", "Mean"],
        ["0", "4", "6", "5", "5", "5"],
        ["10", "3", "7", "9", "0", "4"],
        ["20", "2", "8", "10", "", "5"],
    ]


@pytest.mark.parametrize(("paper", "blue"), [("#ffffff", "#0072b2"), ("#101010", "#56b4e9")])
def test_a_picture_is_large_and_suits_the_palette(chart, tmp_path, paper, blue):
    palette = QPalette(QColor(paper))
    palette.setColor(QPalette.ColorRole.Base, QColor(paper))
    chart.setPalette(palette)
    chart.export()
    save_as(chart, tmp_path / "chart")
    picture = QImage(tmp_path / "chart.png")
    down = [picture.pixelColor(700, y).name() for y in range(1080)]
    assert (picture.width(), down[0]) == (1920, paper) and down.count(blue) >= 6


def test_another_kind_of_file_is_refused(chart, tmp_path):
    chart.export()
    save_as(chart, tmp_path / "chart.jpg")
    assert "end in .png or .csv" in top_dialog(chart, QMessageBox).text()
    assert not (tmp_path / "chart.jpg").exists()


@pytest.mark.parametrize("ends", [(0, 0), (1, 1), (0.9581, 0.9597), (0, 2.4), (0, 1e90)])
def test_a_percent_axis_takes_in_its_ends_with_ticks_that_differ(ends):
    axis = percent_axis("", *ends)
    assert all(0 <= axis.share(end) <= 1 for end in ends)
    assert 2 <= len({text for _, text in axis.ticks}) == len(axis.ticks) <= 8


@pytest.mark.parametrize("lost", [False, True])
def test_the_players_line_follows_this_games_history(qtbot, monkeypatch, lost):
    monkeypatch.setattr(history, "_ROUNDS_IN_A_FRAME", 2)
    win, loss = "seven seven seven", "plum lemon seven"
    player = open_window(qtbot, outcomes=Rigged(win, loss, win, loss, loss))
    screen = player.window.session.screen
    for played in range(5):
        player.click("bet_one", "spin")
        player.finish_round()
        player.advance(10)
        if not played:
            screen.controller.new_game()
    if lost:
        with screen.wallet.database.transaction(write=True) as connection:
            connection.execute("UPDATE rounds SET fingerprint = 'other' WHERE id = 4")
    dialog = choose(player, "odds")
    qtbot.waitUntil(lambda: dialog.odds is not None, timeout=30_000)
    player.advance(1)
    line = dialog.findChild(OwnReturn).chart.plot.series[-1]
    assert line.values == ([0, 6, 4] if lost else [0, 6, 4, 3])
    (words,) = [text for text in texts(dialog) if text.startswith("Your return after 4 rounds")]
    assert "300.0%" in words and ("has only 3 of those rounds" in words) == lost
