import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from helpers import REFERENCE_GAMES, SMALL_GAME
from helpers.gui import click, texts, top_dialog
from luckyqt import SpinningError

FREE_GAME = SMALL_GAME + '[free_spins]\nsymbol = "s"\nawards = { 3 = 3 }\nmultiplier = 2\n'


def play_a_round(player):
    before = player.machine.credits
    player.press("B", "Space")
    player.finish_round()
    round = player.machine.last_round
    assert player.rows_shown() == round.spins[-1].window.rows
    assert player.meters[0] == f"{before - round.stake + round.won:,}"
    player.wait(1)
    player.window.grab()


def saved(player, qtbot, condition):
    qtbot.waitUntil(lambda: player.wait(0.2) or condition())


@pytest.mark.parametrize("game", REFERENCE_GAMES)
def test_reference_games_play(open_window, reference, game):
    player = open_window(str(reference / "paytables" / f"{game}.toml"), seed=1)
    for _ in range(3):
        play_a_round(player)


def test_the_largest_machine_plays(open_window, toml):
    names = [f"s{n}" for n in range(64)]
    pays = "".join(f"pays.{name} = {{ 1 = 1, 10 = 9 }}\n" for name in names)
    lines = [[(n * reel + n // 10) % 10 for reel in range(10)] for n in range(200)]
    text = (
        f"rows = 10\nreels = {[names] * 10}\npaylines = {lines}\n[[rules]]\nkind = 'lines'\n{pays}"
    )
    play_a_round(open_window(str(toml(text))))


def test_two_clicks_change_machine_and_each_keeps_its_wallet(open_window, qtbot):
    player = open_window()
    player.machine.add_credits(5)
    player.click("Machines")
    click(qtbot, top_dialog(player.window).cards["sunken-gold"])
    assert (len(player.game.cabinet.drums), player.meters[0]) == (5, "1,000")
    player = open_window()
    assert player.machine.paytable.id == "sunken-gold"
    click(qtbot, player.choose("Choose Paytable…").cards["lucky-sevens"])
    assert player.meters[0] == "15"


def test_changing_machine_is_refused_in_mid_spin_and_five_reels_stop_by_themselves(open_window):
    player = open_window("sunken-gold")
    player.rig([0] * 5)
    player.press("Space")
    assert not player.action("Choose Paytable…").isEnabled()
    with pytest.raises(SpinningError):
        player.session.choose("lucky-sevens")
    player.wait(4)
    assert not player.machine.spinning


def test_a_dropped_file_reloads_between_rounds_and_survives_a_bad_edit(open_window, toml, qtbot):
    player, data = open_window(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(toml(SMALL_GAME))])
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    player.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))
    player.rig("a a a")
    player.press("B", "Space")
    toml('name = "<b>Second</b>"\n' + SMALL_GAME)
    saved(player, qtbot, lambda: player.session._reload in player.clock._requests)
    assert player.machine.paytable.name == "game"
    player.finish_round()
    saved(player, qtbot, lambda: player.game.marquee.text() == "<b>Second</b>")
    assert player.meters[0] == "19"
    player.press("Return")
    assert player.meters == ("18", "1")
    player.finish_round()
    toml("rowz = 1\n" + SMALL_GAME)
    saved(player, qtbot, lambda: any("rowz: unknown key" in text for text in texts(player.window)))
    play_a_round(player)
    assert "<b>Second</b>" in player.choose("How to Play").page.toPlainText()


@pytest.mark.parametrize("skip", [False, True])
def test_free_spins_show_their_count_and_total_and_pay_once(open_window, toml, skip):
    player = open_window(str(toml(FREE_GAME)))
    player.rig("s s s", "a a a", "a b a", "b b b")
    player.press("B", "Space", "1", "2", "3")
    player.wait(6)
    assert player.game.marquee.text() == "Free spin 1 of 3 · won 21"
    assert player.meters == ("9", "1")
    player.click("Skip") if skip else player.wait(10)
    assert (player.meters, player.rows_shown()) == (("40", "0"), (("b", "b", "b"),))
    player.wait(20)
    assert (player.meters, player.machine.statistics.games) == (("40", "0"), 1)


@pytest.mark.parametrize(("interrupt", "games"), [(False, 4), (True, 1)])
def test_autoplay_runs_its_rounds_unless_stopped(open_window, interrupt, games):
    player = open_window()
    player.click("Autoplay")
    dialog = top_dialog(player.window)
    dialog.rounds.setValue(4)
    player.click("OK", within=dialog)
    if interrupt:
        player.click("Stop auto · 4")
    while player.game.is_busy:
        player.press("Space", "M")
        player.wait(0.1)
    player.wait(30)
    assert player.machine.statistics.staked == games
    assert (player.machine.statistics.games, player.game.is_busy) == (games, False)


def test_a_rule_that_raises_returns_the_stake(open_window, drop_in):
    drop_in(
        "broken.py",
        """
        from luckyqt import *
        class Broken(LineRule):
            def pay(self, line):
                raise ValueError("<i>oops</i>")
        @hookimpl
        def luckyqt_paytables():
            return [Paytable(id="broken", reels=[["a"]], rules=[Broken()])]
        """,
    )
    player = open_window("broken")
    player.press("M", "Space")
    assert "<i>oops</i>" in player.warning()
    assert player.meters == ("10", "0")


def test_the_plugins_dialog_disables_a_plugin(open_window, drop_in, qtbot):
    drop_in("mine.toml", SMALL_GAME)
    player = open_window("mine")
    dialog = player.choose("Plugins…")
    assert any("trust" in text for text in texts(dialog))
    qtbot.keyClick(dialog.table, Qt.Key.Key_End)
    assert [dialog.table.currentItem().text(i) for i in (0, 3)] == ["mine.toml", "mine"]
    qtbot.keyClick(dialog.table, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: player.machine.paytable.id == "lucky-sevens")
    assert "mine" not in open_window().session.registry.paytables


def test_symbols_that_award_free_spins_are_lit_even_if_they_pay_nothing(open_window, toml):
    player = open_window(str(toml(FREE_GAME.replace("{ 3 = 3 }", "{ 2 = 1 }"))))
    player.rig("s a s", "a b a")
    player.press("B", "Space", "1", "2", "3")
    player.wait(2)
    picture, drums = player.game.cabinet.grab().toImage(), player.game.cabinet.drums
    corners = [drum.row_box(0).translated(drum.pos()).topLeft().toPoint() for drum in drums]
    left, middle, right = (picture.pixelColor(p.x() + 35, p.y() + 35).lightness() for p in corners)
    assert middle + 40 < min(left, right)
