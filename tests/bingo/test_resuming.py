"""An evening outlasts its host."""

import json
import queue
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from helpers import refusal, run
from helpers.bingo import winning_squares
from helpers.bingo_hall import view_where
from helpers.bingo_room import Room
from helpers.gui import button, click, press_button, texts, top_dialog
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.files.evening_file import EveningFile, evening_paths, interrupted_evening
from luckyqt.bingo.game.evening import Door, Evening, PaperCard
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.plans import Programme, plan_of
from luckyqt.bingo.net.threads import HostThread, PlayerThread
from luckyqt.bingo.qt.host.opening import make_window
from luckyqt.storage.settings import SettingsFile

# The real command, but for two things: it stays on loopback, and it waits less for its players.
HOST = """
from luckyqt.bingo.game import hosting
from luckyqt.bingo.net import listening
from luckyqt.cli import main
listening.EVERY_INTERFACE, hosting._SECONDS_TO_COME_BACK = listening.LOOPBACK, 1.5
main()
"""


class Host:
    def __init__(self, stack, *options):
        command = [sys.executable, "-c", HOST, "bingo", "host", "--headless", "--json", *options]
        self.process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(self.process.kill)
        self.heard = []
        self.address = self.until("listening")["address"]

    def until(self, kind):
        while True:
            self.heard.append(json.loads(self.process.stdout.readline()))
            if self.heard[-1]["event"] == kind:
                return self.heard[-1]

    def kill(self):
        self.process.kill()
        self.heard += map(json.loads, self.process.stdout)
        self.process.wait()


def stored(room):
    with closing(EveningFile()) as file:
        file.save(room.evening)


def mid_game():
    room = Room("line,coverall", programme=Programme("A night", (plan_of("x"), plan_of("line"))))
    room.join(stays=True, address="10.0.0.7")
    room.game.start_now()
    room.game.end_without_winner(1)
    room.game.deal_next_game()
    room.call_all()
    return room


def test_a_game_survives_real_kills_with_its_balls_cards_warnings_and_results():
    options = (
        "--port=0 --countdown=0.2 --interval=0.05 --games=1 --balls=90 --pattern=line,coverall"
    )
    with ExitStack() as stack:
        hosts, views = [Host(stack, *options.split())], queue.Queue()
        guest = stack.enter_context(
            closing(PlayerThread(hosts[0].address, "Table 1", 2, views.put))
        )

        def kill_and_resume():
            hosts[-1].kill()
            before = view_where(views, lambda view: view.reconnecting)
            hosts.append(Host(stack, "--resume", "--pattern=x"))
            back = view_where(views, lambda view: not view.reconnecting)
            assert back.balls[: len(before.balls)] == before.balls
            assert (back.cards, back.warnings, back.stage) == (cards, 1, before.stage)

        def win(pattern):
            def winners(view):
                return [card for card in cards if winning_squares(card, view.balls, pattern)]

            guest.claim(winners(view_where(views, winners))[0])

        cards = view_where(views, lambda view: view.balls).cards
        guest.claim(cards[0])
        view_where(views, lambda view: view.warnings and len(view.balls) > 5)
        kill_and_resume()
        win("line")
        view_where(views, lambda view: view.stage == 1)
        kill_and_resume()
        view_where(views, lambda view: len(view.balls) >= 80)
        hosts[-1].until("game_over")
        assert hosts[-1].process.wait(10) == 0
    assert {host.address for host in hosts} == {hosts[0].address}
    calls = {e["call"]: e["number"] for host in hosts for e in host.heard if e["event"] == "ball"}
    over = hosts[-1].heard[-1]
    assert sorted(over["balls"]) == [*range(1, 91)]
    assert all(over["balls"][call - 1] == number for call, number in calls.items())
    assert sum(e["event"] == "ball" for host in hosts for e in host.heard) == len(calls)
    table = run("bingo", "results").stdout
    assert "One line" in table and "Table 1" in table and "Full house" in table
    assert "no unfinished evening" in refusal("bingo", "host", "--headless", "--resume")


def test_every_field_is_stored():
    room = mid_game()
    room.claim(room.evening.seats[0])
    room.game.begin_paper_check()
    room.game.list_paper_winners([PaperCard("ABC", 7, paper_card("ABC", 7), "Table 9")])
    room.game.set_locked(True)
    stored(room)
    back = interrupted_evening().evening
    assert [vars(seat) for seat in back.seats] == [vars(seat) for seat in room.evening.seats]
    assert vars(back) | {"seats": 0} == vars(room.evening) | {"seats": 0}


def test_a_seat_that_was_left_is_not_brought_back():
    room = mid_game()
    with closing(EveningFile()) as file:
        file.save(room.evening)
        room.game.leave(room.evening.seats[0])
        file.save(room.evening)
    assert interrupted_evening().evening.seats == []


def test_an_evening_that_is_closed_in_mid_game_can_still_be_resumed():
    (room := mid_game()).game.close()
    stored(room)
    assert interrupted_evening().evening.seats[0].cards == room.evening.seats[0].cards


def test_a_seated_player_waits_for_a_host_that_was_closed_by_a_slip():
    views, host = queue.Queue(), HostThread(Evening(door=Door(0)), file=EveningFile())
    with closing(PlayerThread(host.address, "Table 1", 1, views.put)):
        with closing(host):
            cards = view_where(views, lambda view: view.cards).cards
            host.do(lambda game: game.start_now())
        assert "host has closed" in view_where(views, lambda view: view.reconnecting).message
        with closing(HostThread(interrupted_evening().evening)):
            back = view_where(views, lambda view: not view.reconnecting)
    assert (back.cards, back.phase, back.message) == (cards, "calling", "")


@pytest.mark.parametrize("end", [BingoGame.close, lambda game: game.set_no_more_games(True)])
def test_a_programme_that_was_stopped_between_games_can_be_resumed(end):
    room = Room(programme=Programme("", (plan_of("x"), plan_of("line"))))
    room.game.start_now()
    room.game.end_without_winner(1)
    end(room.game)
    stored(room)
    assert interrupted_evening().evening.games_to_come == (plan_of("line"),)


def test_with_nobody_at_the_host_paper_winners_who_were_waiting_are_declared():
    (room := mid_game()).game.begin_paper_check()
    room.game.list_paper_winners([PaperCard("ABC", 7, paper_card("ABC", 7))])
    room.game = BingoGame(room.evening, lambda: room.time, attended=False)
    assert room.evening.phase == "checking"
    room.wait(5)
    assert room.winners()[-1] == ["Card 7"]


def test_neither_a_running_evening_nor_a_finished_one_is_offered():
    host = HostThread(Evening(door=Door(0)), file=EveningFile())
    views = queue.Queue()
    with closing(host), closing(PlayerThread(host.address, "Table 1", 1, views.put)):
        view_where(views, lambda view: view.cards)
        assert (len(evening_paths()), interrupted_evening()) == (1, None)
    assert interrupted_evening() is None


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        ("PRAGMA user_version = 2", "from a newer LuckyQt"),
        ("UPDATE parts SET json = '7' WHERE name = 'plan'", "cannot be read"),
        (None, "cannot be read: file is not a database"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_named_and_kept(qtbot, spoil, message):
    stored(mid_game())
    (path,) = evening_paths()
    if spoil:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(spoil)
    else:
        path.write_bytes(b"noise" * 999)
    assert message in refusal("bingo", "host", "--headless", "--resume")
    qtbot.addWidget(window := make_window(SettingsFile(), Evening(door=Door(0)), None, True))
    assert any(message in text for text in texts(window)) and path.exists()


def answering(qtbot, answer):
    asked = []

    def reply():
        asked.append((box := QApplication.activeModalWidget()).text())
        press_button(box, answer)

    QTimer.singleShot(0, reply)
    window = make_window(SettingsFile(), Evening(door=Door(0)), EveningFile(), True)
    if window:
        qtbot.addWidget(window)
        window.show()
    return window, asked[0]


def test_the_window_offers_to_resume_and_then_waits_for_the_host(qtbot, spoken):
    stored(room := mid_game())
    assert answering(qtbot, "Cancel")[0] is None
    assert answering(qtbot, "New Evening")[0].view.results == ()
    window, question = answering(qtbot, "Resume")
    assert "A night" in question and "game 2, after 75 calls" in question
    view = window.view
    assert (view.balls, view.results, view.paused) == (
        room.evening.balls,
        room.evening.results,
        True,
    )
    assert window.stage.players.list.item(0).text() == "Table 1 · 1 card, disconnected"


def test_paper_winners_who_were_waiting_are_still_on_the_list(qtbot, spoken):
    (room := mid_game()).game.begin_paper_check()
    room.game.list_paper_winners([PaperCard("ABC", 7, paper_card("ABC", 7), "Table 9")])
    stored(room)
    window, _ = answering(qtbot, "Resume")
    dialog = top_dialog(window)
    assert dialog.list.item(0).text() == "Table 9 (card 7)"
    click(qtbot, button(dialog, "Take Off the List"))
    click(qtbot, button(dialog, "Close"))
    qtbot.waitUntil(lambda: window.view.mode != "paper")
    assert (window.view.phase, window.view.paper_winners) == ("calling", ())
