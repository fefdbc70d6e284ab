import gc
import shutil
import weakref

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from helpers import REFERENCE_GAMES, SMALL_GAME
from helpers.gui import (
    Rigged,
    choose,
    click,
    meters,
    press_button,
    rows_shown,
    start_app,
    texts,
    top_dialog,
    warning,
)
from luckyqt import SpinningError
from luckyqt.testing import open_window
from luckyqt.ui.dialogs.lobby.odds import range_of_return
from luckyqt.ui.file_watch import FileWatch

FREE_GAME = SMALL_GAME + '[free_spins]\nsymbol = "s"\nawards = { 3 = 3 }\nmultiplier = 2\n'


def play_a_round(player):
    before = player.machine.credits
    player.press("B", "Space")
    player.finish_round()
    round = player.machine.last_round
    assert rows_shown(player) == round.spins[-1].window.rows
    assert meters(player)[0] == f"{before - round.stake + round.won:,}"
    player.advance(1)
    player.window.grab()


def saved(player, qtbot, condition):
    qtbot.waitUntil(lambda: player.advance(0.2) or condition())


@pytest.mark.parametrize("game", REFERENCE_GAMES)
def test_reference_games_play(qtbot, reference, game):
    player = open_window(qtbot, str(reference / "paytables" / f"{game}.toml"), seed=1)
    for _ in range(3):
        play_a_round(player)


def test_the_largest_machine_plays(qtbot, toml):
    names = [f"s{n}" for n in range(64)]
    pays = "".join(f"pays.{name} = {{ 1 = 1, 10 = 9 }}\n" for name in names)
    lines = [[(n * reel + n // 10) % 10 for reel in range(10)] for n in range(200)]
    text = (
        f"rows = 10\nreels = {[names] * 10}\npaylines = {lines}\n[[rules]]\nkind = 'lines'\n{pays}"
    )
    play_a_round(open_window(qtbot, str(toml(text))))


def test_two_clicks_change_machine_and_each_keeps_its_wallet(qtbot):
    player = start_app(qtbot)
    player.machine.add_credits(5)
    player.click("machines")
    click(qtbot, top_dialog(player.window).cards["sunken-gold"])
    assert (len(player.cabinet.drums), meters(player)[0]) == (5, "1,000")
    player = start_app(qtbot)
    assert player.machine.paytable.id == "sunken-gold"
    click(qtbot, choose(player, "machines").cards["lucky-sevens"])
    assert meters(player)[0] == "15"


def test_changing_machine_is_refused_in_mid_spin_and_five_reels_stop_by_themselves(qtbot):
    player = open_window(qtbot, "sunken-gold", outcomes=Rigged([0] * 5))
    player.press("Space")
    assert not player.window.commands["machines"].isEnabled()
    with pytest.raises(SpinningError):
        player.window.session.choose("lucky-sevens")
    player.advance(4)
    assert not player.machine.spinning


def test_a_dropped_file_reloads_between_rounds_and_survives_a_bad_edit(toml, qtbot):
    player, data = open_window(qtbot, outcomes=Rigged("a a a")), QMimeData()
    data.setUrls([QUrl.fromLocalFile(toml(SMALL_GAME))])
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    player.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))
    player.press("B", "Space")
    noticed = []
    player.window.findChild(FileWatch).changed.connect(lambda: noticed.append(True))
    toml('name = "<b>Second</b>"\n' + SMALL_GAME)
    saved(player, qtbot, lambda: bool(noticed))
    assert player.machine.paytable.name == "game"
    player.finish_round()
    saved(player, qtbot, lambda: player.window.session.screen.marquee.text() == "<b>Second</b>")
    assert meters(player)[0] == "19"
    player.press("Return")
    assert meters(player) == ("18", "1")
    player.finish_round()
    toml("rowz = 1\n" + SMALL_GAME)
    saved(player, qtbot, lambda: any("rowz: unknown key" in text for text in texts(player.window)))
    play_a_round(player)
    assert "<b>Second</b>" in choose(player, "help").page.toPlainText()


def test_reloading_goes_on_once_the_folders_are_deleted_and_made_again(tmp_path, qtbot):
    def write(name):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f'name = "{name}"\n{SMALL_GAME}')

    path = tmp_path / "build" / "games" / "game.toml"
    write("first")
    player = open_window(qtbot, path)
    for name in ("second", "third"):
        shutil.rmtree(tmp_path / "build")
        saved(player, qtbot, lambda: any("no such file" in text for text in texts(player.window)))
        write(name)
        saved(player, qtbot, lambda name=name: player.machine.paytable.name == name)


@pytest.mark.parametrize("skip", [False, True])
def test_free_spins_show_their_count_and_total_and_pay_once(qtbot, toml, skip):
    player = open_window(
        qtbot, str(toml(FREE_GAME)), outcomes=Rigged("s s s", "a a a", "a b a", "b b b")
    )
    player.press("B", "Space", "1", "2", "3")
    player.advance(7.2)
    assert player.window.session.screen.marquee.text() == "Free spin 1 of 3 · won 21"
    assert meters(player) == ("9", "1")
    player.click("skip") if skip else player.advance(10)
    assert (meters(player), rows_shown(player)) == (("40", "0"), (("b", "b", "b"),))
    player.advance(20)
    assert (meters(player), player.machine.statistics.games) == (("40", "0"), 1)


@pytest.mark.parametrize(("interrupt", "games"), [(False, 4), (True, 1)])
def test_autoplay_runs_its_rounds_unless_stopped(qtbot, interrupt, games):
    player = open_window(qtbot)
    player.click("autoplay")
    dialog = top_dialog(player.window)
    dialog.rounds.setValue(4)
    press_button(dialog, "OK")
    if interrupt:
        player.click("autoplay")
    while player.window.session.screen.is_busy:
        player.press("Space", "M")
        player.advance(0.1)
    player.advance(30)
    assert player.machine.statistics.staked == games
    assert (player.machine.statistics.games, player.window.session.screen.is_busy) == (games, False)


def test_a_rule_that_raises_returns_the_stake(qtbot, drop_in):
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
    player = start_app(qtbot, "broken")
    player.press("M", "Space")
    assert "<i>oops</i>" in warning(player)
    assert meters(player) == ("10", "0")


def test_the_plugins_dialog_disables_a_plugin(drop_in, qtbot):
    drop_in("mine.toml", SMALL_GAME)
    player = start_app(qtbot, "mine")
    dialog = choose(player, "plugins")
    assert any("trust" in text for text in texts(dialog))
    qtbot.keyClick(dialog.table, Qt.Key.Key_End)
    assert [dialog.table.currentItem().text(i) for i in (0, 3)] == ["mine.toml", "mine"]
    qtbot.keyClick(dialog.table, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: player.machine.paytable.id == "lucky-sevens")
    assert "mine" not in start_app(qtbot).window.session.registry.paytables


def test_symbols_that_award_free_spins_are_lit_even_if_they_pay_nothing(qtbot, toml):
    player = open_window(
        qtbot,
        str(toml(FREE_GAME.replace("{ 3 = 3 }", "{ 2 = 1 }"))),
        outcomes=Rigged("s a s", "a b a"),
    )
    player.press("B", "Space", "1", "2", "3")
    player.advance(2)
    picture, drums = player.cabinet.grab().toImage(), player.cabinet.drums
    corners = [drum.row_box(0).translated(drum.pos()).topLeft().toPoint() for drum in drums]
    left, middle, right = (picture.pixelColor(p.x() + 35, p.y() + 35).lightness() for p in corners)
    assert middle + 40 < min(left, right)


def test_the_pictures_of_a_machine_go_with_it(qtbot):
    player = open_window(qtbot, "sunken-gold")
    sprites = weakref.ref(player.cabinet.context.sprites)
    gc.disable()
    try:
        player.window.session.choose("diamond-bars")
        qtbot.waitUntil(lambda: sprites() is None, timeout=2_000)
    finally:
        gc.enable()


def test_a_sampled_return_is_a_range_that_holds_its_interval():
    assert range_of_return(0.9575, 0.9629) == "≈ 95–97%"
