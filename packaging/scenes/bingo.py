"""A bingo evening, as the host, a player and the audience see it."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.plans import HostSettings, Plan, Programme, Stage
from luckyqt.bingo.net.threads import PlayerThread
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.paper.check_dialog import CheckDialog
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.storage.settings import SettingsFile
from scenes import Scenes, Size, dialogs, fast_clock, wait_until

DIALOGS = ["settings", "print", "programme", "patterns", "help"]


def bingo(size: Size) -> Scenes:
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
    yield from dialogs(host, DIALOGS, "bingo-")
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
    yield from dialogs(host, ["results"], "bingo-")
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
