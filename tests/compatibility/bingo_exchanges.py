"""A game of bingo on the wire, from each side, over loopback.

An exchange is a list of `[who, message]`. Ids, signatures and times differ in every game, so they
are replaced. To record the newest version, run this from `tests/` as a module, with a folder.
"""

import json
import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from threading import Thread

from websockets.sync.client import connect
from websockets.sync.server import serve

from helpers import run
from helpers.bingo import evening, winning_squares
from luckyqt.bingo.net.threads import HostThread


def without_secrets(message):
    stand_ins = {"id": "ID", "signature": "SIGNATURE 0", "seconds_left": 600.0}
    message = {key: value and stand_ins.get(key, value) for key, value in message.items()}
    if "signatures" in message:
        message["signatures"] = [f"SIGNATURE {n}" for n in range(len(message["signatures"]))]
    if message.get("result"):
        message["result"] = {**message["result"], "time": "2026-12-31T20:00:00+00:00"}
    return message


class Guest:
    """A client written from the protocol's description, which notes all that it says and hears."""

    def __init__(self, connection, exchange):
        self.connection, self.exchange = connection, exchange

    def send(self, **message):
        self.exchange.append(["client", without_secrets(message)])
        self.connection.send(json.dumps(message))

    def until(self, kind):
        while True:
            event = json.loads(self.connection.recv(20))
            self.exchange.append(["host", without_secrets(event)])
            if event["event"] == kind:
                return event


@contextmanager
def hosted(evening, version, exchanges):
    """The real host with seeded chance, and a function that brings a guest to it."""
    with ExitStack() as stack:
        host = stack.enter_context(closing(HostThread(evening)))

        def arrive(who, **hello):
            connection = stack.enter_context(connect(host.address, proxy=None, max_queue=None))
            guest = Guest(connection, exchanges.setdefault(who, []))
            guest.send(**{"version": version, **hello})
            return guest

        host.do(lambda game: setattr(game, "_random", Random(1)))
        yield host, arrive


def with_the_host():
    """The real host's exchange with each of five clients, through every event of version 1."""
    with hosted(evening(interval=0.5), 1, exchanges := {}) as (host, arrive):
        listener = arrive("listener", type="listen")
        listener.until("status")
        arrive("greedy", type="join", name="Table 9", cards=9).until("refused")
        player = arrive("player", type="join", name="Table 1", cards=2)
        seat = player.until("joined")
        card = seat["cards"][0]
        claim = {"id": seat["id"], "card": card, "signature": seat["signatures"][0]}
        player.send(type="claim", **claim)
        player.until("ignored")
        host.do(lambda game: game.start_now())
        player.until("status")
        player.send(type="claim", **claim)
        player.until("warning")
        late = arrive("latecomer", type="join", name="Table 1", cards=1)
        late.until("queued")
        balls = []
        while not winning_squares(card, balls, "line"):
            host.do(lambda game: game.call_ball())
            balls.append(player.until("ball")["number"])
        resumed = arrive("resumed", type="resume", id=seat["id"])
        resumed.until("status")
        resumed.send(type="claim", **claim)
        resumed.until("game_over")
        listener.until("game_over")
        late.until("joined")
    return exchanges


def with_the_host_in_stages():
    """The same through what version 2 added: 90 balls, stages, seats that stay, and codes."""
    stages = ("line", "two-lines")
    with hosted(evening(",".join(stages), 90, interval=0.5), 2, exchanges := {}) as (host, arrive):
        arrive("listener", type="listen").until("status")
        arrive("greedy", type="join", name="Table 9", cards=9).until("refused")
        arrive("old", type="join", version=1, name="Table 8", cards=1).until("refused")
        player = arrive("player", type="join", name="Table 1", cards=1)
        seat = player.until("joined")
        card, balls = seat["cards"][0], []
        host.do(lambda game: game.start_now())
        for pattern, end in zip(stages, ("stage_won", "game_over"), strict=True):
            while not winning_squares(card, balls, pattern):
                host.do(lambda game: game.call_ball())
                balls.append(player.until("ball")["number"])
            if end == "game_over":
                stayer = arrive("stayer", type="join", name="Table 2", cards=9, stay=True)
                stayer.until("status")
            player.send(type="claim", id=seat["id"], card=card, signature=seat["signatures"][0])
            player.until(end)
        stayer.until("game_over")
        stayer.until("status")
        host.do(lambda game: game.deal_next_game())
        stayer.until("joined")
        stayer.send(type="leave")
    return exchanges


def turns_of_an_honest_player(host_exchanges):
    """The recorded player of version 1 also cries wolf, and wins on another connection."""
    (hello, *turns), balls = host_exchanges["player"], []
    if hello[1]["version"] > 1:
        return [hello, *turns]
    heard = [turn for turn in turns if turn[0] == "host"]
    for count, (_, event) in enumerate(heard, 1):
        balls.extend([event["number"]] if event["event"] == "ball" else [])
        if any(winning_squares(card, balls, "line") for card in heard[0][1]["cards"]):
            return [hello, *heard[:count], ["client", {}], host_exchanges["resumed"][-1]]
    raise AssertionError("the player never wins")


def with_the_player(host_exchanges):
    """What the real player sends and prints, when a host says what it said in that game."""
    turns, sent = turns_of_an_honest_player(host_exchanges), []
    hello = turns[0][1]

    def replay(connection):
        for who, message in turns:
            if who == "host":
                connection.send(json.dumps(message))
            else:
                sent.append(json.loads(connection.recv(20)))

    def name_the_version(connection, request, response):
        if hello["version"] > 1:
            response.headers["Bingo-Protocol"] = str(hello["version"])

    with serve(replay, "127.0.0.1", 0, process_response=name_the_version) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.socket.getsockname()[1]}"
        join = ["bingo", "join", address, "--headless", "--json", "--name", "Table 1"]
        result = run(*join, "--cards", hello["cards"])
    assert result.returncode == 0, result.stderr
    return {"sent": sent, "printed": [json.loads(line) for line in result.stdout.splitlines()]}


def one_message_a_line(exchanges):
    lists = (
        f'"{name}": [\n  ' + ",\n  ".join(map(json.dumps, messages)) + "\n]"
        for name, messages in exchanges.items()
    )
    return "{\n" + ",\n".join(lists) + "\n}\n"


if __name__ == "__main__":
    said = with_the_host_in_stages()
    Path(sys.argv[1], "bingo-host.json").write_text(one_message_a_line(said))
    Path(sys.argv[1], "bingo-player.json").write_text(one_message_a_line(with_the_player(said)))
