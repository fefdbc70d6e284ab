"""One whole game through the real windows: a host and two players, over loopback."""

from PySide6.QtCore import Qt

from helpers.bingo import evening, winning_squares
from helpers.gui import button, click, texts
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.bingo.qt.player.window import PlayerWindow
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.clock import ManualClock


def test_a_whole_game(qtbot):
    settings, clock = SettingsFile(), ManualClock()
    settings.change(bingo_speak=False)
    host = HostWindow(settings, clock, evening(interval=0.5, by_hand=False))
    players = [
        PlayerWindow(settings, clock, address=host.view.urls[0], name=name, cards=1)
        for name in ("<b>Table 1</b>", "Table 2")
    ]
    for window in (host, *players):
        qtbot.addWidget(window)
        window.show()

    def press(window, text, until):
        click(qtbot, button(window, text))
        qtbot.waitUntil(until)

    def has_won(player):
        return winning_squares(player.view.cards[0], player.view.balls, "line")

    for player in players:
        press(player, "Join the Next Game", lambda p=player: bool(p.view and p.view.cards))
    press(host, "Call by Hand", lambda: host.view.by_hand)
    press(host, "Start Now", lambda: all(w.view.phase == "calling" for w in (host, *players)))
    winner, wolf = players
    press(wolf, "BINGO! I Won! BINGO!", lambda: [s.warnings for s in host.view.seats] == [0, 1])
    while not has_won(winner):
        called = len(host.view.balls) + 1
        press(
            host,
            "Next Ball",
            lambda n=called: all(len(w.view.balls) == n for w in (host, *players)),
        )

    (card,) = winner.hall.rack.cards
    line = has_won(winner) - {(2, 2)}
    for square in line:
        qtbot.mouseClick(card.squares[square], Qt.MouseButton.LeftButton)
    assert {card.card[row][column] for row, column in line} <= set(card.marked)
    press(winner, "BINGO! I Won! BINGO!", lambda: all(w.view.result for w in (host, *players)))

    for window in (host, *players):
        assert [(w.name, w.card) for w in window.view.result.winners] == [
            ("<b>Table 1</b>", winner.view.cards[0])
        ]
    assert all(any("<b>Table 1</b>" in text for text in texts(window)) for window in (host, wolf))
    old_cards = [player.view.cards for player in players]
    qtbot.waitUntil(lambda: host.view.phase == "over")
    press(host, "Next Game", lambda: all(w.view.phase == "countdown" for w in (host, *players)))
    assert [(seat.name, seat.warnings) for seat in host.view.seats] == [
        ("<b>Table 1</b>", 0),
        ("Table 2", 0),
    ]
    assert all(window.board.balls == () for window in (host.stage, winner.hall, wolf.hall))
    assert all(player.view.cards != old for player, old in zip(players, old_cards, strict=True))
    assert winner.hall.rack.cards[0].marked == set()
