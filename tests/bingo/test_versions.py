"""Clients and hosts of other releases."""

import asyncio
import json
from threading import Thread

import pytest
from websockets.sync.server import serve

from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.game.plans import HostSettings, plan_of
from luckyqt.bingo.net.client import PlayerClient

CARD = paper_card("A", 1)
JOINED = {"event": "joined", "name": "T", "cards": [CARD], "id": "I", "signatures": ["S"]}
OVER = {"event": "game_over", "game": 1, "winners": [], "balls": [7], "pattern": "line"}


def view_after(*events):
    def say_them(connection):
        connection.recv(10)
        for event in events:
            connection.send(json.dumps(event))

    with serve(say_them, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.socket.getsockname()[1]}"
        return asyncio.run(PlayerClient(address, "T", 1, stay=True).play())


def test_a_player_passes_over_unknown_events_whatever_their_keys_hold():
    unknown = [{"event": "tally", "cards": 3}, {"event": "x", "phase": [], "id": 1, "balls": "a"}]
    ball = {"event": "ball", "number": 7, "cards": 3}
    view = view_after(unknown[0], JOINED, unknown[1], ball, OVER | {"name": 5})
    assert (view.phase, view.cards, view.balls) == ("over", (CARD,), (7,))


@pytest.mark.parametrize(
    "nonsense",
    [
        [],
        {"event": 3},
        {"event": "ball", "number": 76},
        {"event": "status", "stage": 1},
        {"event": "status", "seconds_left": 1e9},
        JOINED | {"cards": [[[1]]]},
        JOINED | {"signatures": []},
    ],
)
def test_what_no_window_could_draw_is_not_from_a_host(nonsense):
    assert "not a LuckyQt bingo host" in view_after(JOINED, nonsense, OVER).message


def test_a_refusal_is_put_into_the_players_own_words_if_it_knows_the_code():
    refused = {"event": "refused", "message": "In other words."}
    assert view_after(refused | {"code": "full", "limit": 9}).message.endswith("it takes 9.")
    assert view_after(refused | {"code": "later"}).message == "In other words."


@pytest.mark.parametrize("game", [("line", 90), ("line,x", 75), ("heart", 75)])
@pytest.mark.parametrize("hello", [{"type": "join", "name": "T"}, {"type": "listen"}])
def test_version_1_is_refused_in_words_for_a_game_that_it_cannot_play(open_hall, game, hello):
    client = open_hall(*game).connect()
    client.send(version=1, **hello)
    client.close_code()
    (heard,) = client.heard
    assert heard.keys() == {"event", "message"} and "newer LuckyQt" in heard["message"]


def test_version_1_hears_only_what_it_knows_among_newer_players(hall):
    listener = hall.connect()
    listener.send(type="listen", version=1)
    listener.until("status")
    old, new = hall.join(stay=True), hall.join("Table 2", version=2, stay=True)
    hall.call(74)
    new.until("ball")
    new.claim()
    assert old.until("game_over").keys() == {"event", "game", "winners", "balls", "pattern"}
    assert old.close_code() == 1000
    listener.until("game_over")
    assert listener.until("status")["phase"] == "waiting"
    hall.host.do(lambda game: game.configure(HostSettings(plan=plan_of("line", 90))))
    hall.host.do(lambda game: game.deal_next_game())
    assert "newer LuckyQt" in listener.until("refused")["message"]
    assert [len(row) for row in new.until("joined")["cards"][0]] == [9, 9, 9]


def test_a_seat_that_is_resumed_elsewhere_is_told_so(hall):
    first, second = hall.join(version=2), hall.connect()
    second.send(type="resume", version=2, id=first.joined["id"])
    assert (first.until("refused")["code"], second.until("joined")) == ("replaced", first.joined)
