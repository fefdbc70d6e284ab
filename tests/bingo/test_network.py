"""Over real loopback sockets, against a host that each test starts for itself."""

import json
import queue
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from contextlib import closing, suppress
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from helpers import LUCKYQT, refusal
from helpers.bingo import winning_squares
from helpers.bingo_hall import frame, view_where
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.events import Listening, Refused
from luckyqt.bingo.game.plans import HostSettings
from luckyqt.bingo.game.rules import Post
from luckyqt.bingo.net import guard
from luckyqt.bingo.net.threads import HostThread, PlayerThread


def test_it_listens_on_loopback_and_explains_a_busy_port(hall):
    assert next(iter(hall.host._host._port.servers[0].sockets)).getsockname()[0] == "127.0.0.1"
    with pytest.raises(BingoError, match="Cannot host on port"):
        HostThread(Evening(door=Door(hall.port)))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
@pytest.mark.parametrize("first_shares", [False, True])
def test_a_shared_host_and_a_private_one_cannot_have_one_port(monkeypatch, first_shares):
    # Two addresses that the system lets share a port, as Windows does the real two.
    monkeypatch.setattr("luckyqt.bingo.net.listening.EVERY_INTERFACE", "127.0.0.2")
    with closing(HostThread(Evening(door=Door(0, first_shares)))) as first:
        port = int(first.address.rpartition(":")[2])
        with pytest.raises(BingoError, match="Is a game already open"):
            HostThread(Evening(door=Door(port, not first_shares))).close()
        first.share(not first_shares)  # It is not in its own way.


def test_it_listens_again_after_windows_has_dropped_the_socket(hall):
    before, host = hall.join(), hall.host._host
    reopened = queue.Queue()
    host._on_event = reopened.put
    # Python's own code for Windows meets an aborted accept, and closes the host's real socket.
    windows = Mock(call_soon=lambda call: call())
    windows.is_closed.return_value = False
    windows.call_exception_handler = host._loop.call_exception_handler
    windows._proactor.accept.side_effect = OSError(22, "The network name is no longer available")
    listener = Mock(close=host._port.servers[-1].server.close)
    hall.host.do(lambda game: BaseProactorEventLoop._start_serving(windows, None, listener))
    while not isinstance(reopened.get(timeout=10), Listening):
        pass
    after = hall.join("Table 2")
    hall.call(1)
    assert before.until("ball") == after.until("ball")


def test_listening_again_keeps_the_players(hall):
    before = hall.join()
    hall.host.share(False)
    after = hall.join("Table 2")
    hall.call(1)
    assert before.until("ball") == after.until("ball")


@pytest.mark.parametrize(
    "trick", ["forged", "altered", "borrowed", "impersonated", "stale", "other host"]
)
def test_only_ones_own_card_of_this_game_wins(open_hall, trick):
    hall = open_hall()
    other = (open_hall() if trick == "other host" else hall).join("Table 2")
    if trick == "stale":
        hall.call(75)
        other.until("game_over")
    player, theirs = hall.join(), other.joined
    hall.host.do(lambda game: game.configure(HostSettings(600, 60)))
    hall.call(75)
    player.until("ball")
    changes = {"card": theirs["cards"][0], "signature": theirs["signatures"][0]}
    changes = {
        "forged": {"card": paper_card("A", 1), "signature": "é" * 64},
        "altered": {"card": player.joined["cards"][0][::-1]},
        "impersonated": changes | {"id": theirs["id"]},
    }.get(trick, changes)
    player.claim(**changes)
    assert player.until("warning")["warnings"] == 1
    hall.host.do(lambda game: game.configure(HostSettings(600, 0)))
    player.claim()
    assert player.until("game_over")["winners"] == [
        {"name": "Table 1", "card": player.joined["cards"][0]}
    ]


def test_nobody_sees_anothers_id_and_names_stay_plain(hall):
    listener = hall.connect()
    listener.send(type="listen", version=1)
    listener.until("status")
    first, second = hall.join("<b>Table\n1</b>\x1b"), hall.join("Table 2")
    hall.call(1)
    first.until("ball")
    first.claim()
    hall.call(74)
    for watcher in (listener, second):
        watcher.until("game_over")
        heard = json.dumps(watcher.heard)
        assert first.joined["id"] not in heard
        assert first.joined["signatures"][0] not in heard
        assert heard.count('"event": "ball"') == 75
    assert first.joined["name"] == "<b>Table 1</b>"


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["{"], 1008),
        (["[]"], 1008),
        (["[" * 2_000], 1008),
        ([b"\xff\x00"], 1008),
        (['{"type": "claim", "id": "", "signature": "", "card": [[1]]}'], 1008),
        (["x" * 3_000], 1009),
        (
            [json.dumps({"type": "claim", "id": "", "signature": "", "card": paper_card("A", 1)})]
            * 40,
            1008,
        ),
    ],
    ids=["broken", "list", "nested", "binary", "bad card", "oversized", "flood"],
)
def test_a_misbehaving_client_is_dropped_while_the_game_goes_on(hall, messages, code):
    bystander, nuisance = hall.join(), hall.join("Nuisance")
    with suppress(ConnectionClosed):
        for message in messages:
            nuisance.connection.send(message)
    assert nuisance.close_code() == code
    hall.expect_dropped("Nuisance", bystander)


def test_a_flood_of_pings_is_dropped(hall):
    bystander, raw = hall.join(), hall.raw_player()
    with suppress(OSError):
        raw.sendall(frame(b"x" * 100, opcode=9) * 2_000)
    hall.expect_dropped("Raw", bystander)


def test_a_client_that_does_not_read_is_dropped(hall):
    bystander = hall.join()
    hall.raw_player()
    for _ in range(100):
        hall.host.do(
            lambda game: game.outbox.append(
                Post(Refused(message="x" * 100_000), game.evening.seats[1:])
            )
        )
    hall.expect_dropped("Raw", bystander)


def test_missed_pings_and_silence_are_dropped(open_hall, monkeypatch):
    for limit, seconds in {"BETWEEN_PINGS": 0.1, "TO_ANSWER_A_PING": 1, "TO_SAY_HELLO": 1}.items():
        monkeypatch.setattr(guard, f"SECONDS_{limit}", seconds)
    hall = open_hall()
    bystander, silent = hall.join(), hall.connect()
    hall.raw_player()
    assert silent.close_code() == 1008
    hall.expect_dropped("Raw", bystander)


def test_a_foreign_origin_and_a_newer_protocol_are_refused(hall):
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            hall.connect(origin=origin)
    client = hall.connect(origin="https://ours.example")
    client.send(type="join", version=3, name="Table 1")
    assert "protocol 1 to 2" in client.until("refused")["message"]


def test_a_dropped_player_resumes_with_the_same_cards_and_the_missed_balls(hall):
    views = queue.Queue()
    hall.stack.enter_context(closing(PlayerThread(hall.host.address, "Table 1", 2, views.put)))
    cards = view_where(views, lambda view: view.phase == "countdown").cards
    hall.host.do(lambda game: hall.host._host._players[game.evening.seats[0]].transport.abort())
    hall.call(5)
    assert view_where(views, lambda view: view.reconnecting).balls == ()
    back = view_where(views, lambda view: not view.reconnecting)
    assert (back.cards, back.balls) == (
        cards,
        view_where(hall.views, lambda view: view.balls).balls,
    )
    hall.host.close()
    assert "host has closed" in view_where(views, lambda view: view.message).message


def test_a_claim_that_waited_for_the_connection_is_dropped_if_its_stage_has_ended(open_hall):
    hall, views = open_hall("line,coverall", interval=0), queue.Queue()
    guest = hall.stack.enter_context(closing(PlayerThread(hall.host.address, "T", 1, views.put)))
    (card,) = view_where(views, lambda view: view.cards).cards

    def move_on_without_it(game):
        hall.host._host._players[game.evening.seats[0]].transport.abort()
        game.start_now()
        game.evening.stage = 1

    hall.host.do(move_on_without_it)
    view_where(views, lambda view: view.reconnecting)
    guest.claim(card)
    view_where(views, lambda view: view.stage == 1)
    hall.call(1)
    view_where(views, lambda view: view.balls)
    hall.call(1)
    assert view_where(views, lambda view: len(view.balls) == 2).warnings == 0


def test_a_lost_host_is_explained(hall, monkeypatch):
    monkeypatch.setattr("luckyqt.bingo.net.client.SECONDS_TO_KEEP_TRYING", 0)
    views, server = queue.Queue(), hall.host._host
    hall.stack.enter_context(
        closing(PlayerThread(hall.host.address, "Table 1", 1, views.put, stay=False))
    )
    view_where(views, lambda view: view.cards)
    hall.host.do(lambda game: server._port.servers[0].server.close())
    hall.host.do(lambda game: server._players[game.evening.seats[0]].transport.abort())
    assert "was lost" in view_where(views, lambda view: view.phase == "failed").message


def test_refusals_reach_the_terminal(hall):
    assert "1 to 3 cards" in refusal("bingo", "join", hall.host.address, "--headless", "--cards", 4)
    assert "is not an address" in refusal("bingo", "join", "127.0.0.1:port", "--headless")
    assert "interval must be" in refusal(
        "bingo", "host", "--headless", "--port", 0, "--interval", "nan"
    )


def test_a_headless_game_between_processes():
    def start(*arguments):
        command = [*LUCKYQT, "bingo", *arguments, "--headless", "--json"]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    with start("host", "--port=0", "--countdown=0.1", "--interval=0.02", "--games=1") as host:
        listening = json.loads(host.stdout.readline())
        with start("join", listening["address"], "--name=Table 1", "--cards=2") as player:
            logs = [[json.loads(line) for line in process.stdout] for process in (player, host)]
    assert (listening["event"], host.returncode, player.returncode) == ("listening", 0, 0)
    for events in logs:
        balls = [event["number"] for event in events if event["event"] == "ball"]
        joined, over = (
            next(e for e in events if e["event"] == kind) for kind in ("joined", "game_over")
        )
        (winner,) = over["winners"]
        assert (winner["name"], over["balls"]) == ("Table 1", balls)
        assert winner["card"] in joined["cards"]
        assert winning_squares(winner["card"], balls, "line")
