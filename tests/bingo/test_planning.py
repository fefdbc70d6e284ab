"""The editors of the programme and of patterns."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from helpers import run_json
from helpers.bingo_windows import call_balls
from helpers.gui import button, click, save_as, top_dialog
from luckyqt.bingo.files.own_patterns import own_patterns
from luckyqt.bingo.files.programme_file import read_programme
from luckyqt.bingo.game.plans import Programme, plan_of

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def open_programme(qtbot, window):
    qtbot.keyClick(window, Key.Key_O, CTRL)
    return top_dialog(window)


def press(qtbot, dialog, *texts):
    for text in texts:
        click(qtbot, button(dialog, text))


def draw(qtbot, dialog, title, *squares):
    dialog.title.selectAll()
    qtbot.keyClicks(dialog.title, title)
    for square in squares:
        click(qtbot, dialog.grid.spots[square])


def test_a_programme_is_made_saved_used_and_there_again_next_time(qtbot, open_host, tmp_path):
    window = open_host(interval=6)
    dialog = open_programme(qtbot, window)
    qtbot.keyClicks(dialog.title, "Winter Night")
    press(qtbot, dialog, "Add")
    qtbot.keyClicks(dialog.game.name, "The house")
    qtbot.keyClick(dialog.game.variant, Key.Key_Down)
    press(qtbot, dialog, "Add a Stage", "Add a Stage")
    qtbot.keyClicks(dialog.game.rows[2].prize, "A hamper")
    press(qtbot, dialog, "Up")
    dialog.cards.setValue(1)
    row = [dialog.list.topLevelItem(0).text(column) for column in range(4)]
    assert row == ["1. The house", "90", "about 85", "about 9 min"]
    press(qtbot, dialog, "Save As…")
    save_as(dialog, tmp_path / "night.toml")
    press(qtbot, dialog, "Use This Programme")
    qtbot.waitUntil(lambda: window.view.plan.variant == 90)
    saved = read_programme(tmp_path / "night.toml")
    assert (window.view.programme, window.stage.marquee.text()) == (saved, "Winter Night")
    assert [game.pattern_names for game in saved.games] == ["line,two-lines,coverall", "line"]
    assert saved.games[0].stages[2].prize == "A hamper"
    window.close()
    assert open_programme(qtbot, open_host()).programme() == saved


@pytest.mark.parametrize("games", [1, 3])
def test_editing_in_mid_evening_plays_no_game_twice(qtbot, open_host, games):
    plans = (plan_of("line"), plan_of("x"), plan_of("corners"))[:games]
    window = open_host(programme=Programme("", plans))
    call_balls(qtbot, window, 1)
    dialog = open_programme(qtbot, window)
    qtbot.keyClicks(dialog.title, "Renamed")
    press(qtbot, dialog, "Use This Programme")
    window.do(lambda game: game.end_without_winner(1))
    qtbot.waitUntil(lambda: window.view.game == 2)
    assert (window.view.title, window.view.games_begun) == ("Renamed", 1)
    assert window.view.phase == "closed" if games == 1 else window.view.plan == plans[1]


def test_games_that_have_begun_stay_behind_whatever_is_added_moved_or_removed(qtbot, open_host):
    window = open_host(programme=Programme("", tuple(map(plan_of, ("line", "x", "corners")))))
    window.do(lambda game: [(game.start_now(), game.end_without_winner(n)) for n in (1, 2)])
    qtbot.waitUntil(lambda: window.view.game == 3)
    dialog = open_programme(qtbot, window)
    press(qtbot, dialog, "Up")
    qtbot.keyClick(dialog.list, Key.Key_Home)
    press(qtbot, dialog, "Add", "Down")
    qtbot.keyClick(dialog.list, Key.Key_Home)
    press(qtbot, dialog, "Remove")
    names = [game.pattern_names for game in dialog.programme().games]
    assert (names, dialog.next_game()) == (["x", "corners", "line"], 1)
    dialog.done(0)


def test_six_stages_scroll_and_a_new_game_has_their_patterns_and_no_prize(qtbot, window):
    dialog = open_programme(qtbot, window)
    qtbot.keyClicks(dialog.game.rows[0].prize, "Honey")
    height = dialog.minimumSizeHint().height()
    press(qtbot, dialog, *["Add a Stage"] * 5, "Add")
    QApplication.processEvents()
    assert dialog.minimumSizeHint().height() == height
    first, second = dialog.programme().games
    assert first.pattern_names == second.pattern_names
    assert (first.stages[0].prize, second.stages[0].prize) == ("Honey", "")
    dialog.done(0)


def test_the_editors_hold_is_not_offered_as_a_game_to_resume(qtbot, window):
    open_programme(qtbot, window)
    qtbot.waitUntil(lambda: window.view.paused)
    assert not button(window, "Pause").isEnabled()


def test_no_countdown_runs_out_behind_the_editor(qtbot, window, seat_guest):
    dialog = open_programme(qtbot, window)
    seat_guest(window)
    assert (window.view.phase, window.view.paused) == ("countdown", True)
    press(qtbot, dialog, "Cancel")
    qtbot.waitUntil(lambda: not window.view.paused)


def test_a_bad_file_is_named_and_escape_asks_before_work_is_lost(qtbot, window, toml):
    dialog = open_programme(qtbot, window)
    press(qtbot, dialog, "Open…")
    save_as(dialog, toml('[[games]]\nstages = [{ pattern = "lines" }]'))
    box = top_dialog(dialog, QMessageBox)
    assert "Did you mean “line”?" in box.text()
    box.close()
    press(qtbot, dialog, "Add")
    qtbot.keyClick(dialog, Key.Key_Escape)
    assert dialog.isVisible()
    press(qtbot, top_dialog(dialog, QMessageBox), "Discard")
    assert not dialog.isVisible() and window.view.programme.games == ()


def test_a_drawn_pattern_is_kept_offered_and_has_odds(qtbot, window):
    programme = open_programme(qtbot, window)
    press(qtbot, programme, "Own Patterns…")
    dialog = top_dialog(programme)
    draw(qtbot, dialog, "Any Corner!", (0, 0))
    press(qtbot, dialog, "Any Turn")
    assert dialog.ways.count() == 4
    assert "15.2 calls" in dialog.note.text()  # The first of four balls comes on call 76 / 5.
    press(qtbot, dialog, "New")
    draw(qtbot, dialog, "Line", (1, 1), (1, 2))
    press(qtbot, dialog, "Any Place", "Save")
    ways = {name: len(pattern.ways) for name, pattern in own_patterns().items()}
    assert ways == {"any-corner": 4, "line-2": 20}
    assert run_json("bingo", "odds", "--pattern", "any-corner")["mean_calls"] == pytest.approx(15.2)
    qtbot.keyClick(programme.game.rows[0].pattern, Key.Key_End)
    press(qtbot, programme, "Use This Programme")
    qtbot.waitUntil(lambda: window.view.pattern == own_patterns()["line-2"])


def test_a_pattern_that_would_win_at_once_is_not_saved(qtbot, window):
    window.commands["patterns"].trigger()
    draw(qtbot, dialog := top_dialog(window), "Nothing", (2, 2))
    press(qtbot, dialog, "Save")
    assert "other than the free centre" in top_dialog(dialog, QMessageBox).text()
    assert own_patterns() == {}
    dialog.done(0)


def test_a_spoilt_file_of_patterns_is_reported_and_left_alone(window, home):
    (home / "bingo").mkdir(parents=True)
    (home / "bingo/patterns.toml").write_text("[patterns.mine")
    window.commands["patterns"].trigger()
    assert "patterns.toml: syntax error" in top_dialog(window, QMessageBox).text()
    assert run_json("bingo", "odds")["exact"]
