"""A game of bingo on the wire, from each side, over loopback.

An exchange is a list of `[who, message]`. Ids, signatures and seconds differ in every game, so
they are replaced. To record a release, run this from `tests/` as a module, with a fixture folder.
"""

import json
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from threading import Thread

from websockets.sync.client import connect
from websockets.sync.server import serve

from helpers.bingo import evening, winning_squares
from luckyqt.bingo.net.threads import HostThread


def without_secrets(message):
    stand_ins = {"id": "ID", "signature": "SIGNATURE 0", "seconds_left": 600.0}
    message = {key: value and stand_ins.get(key, value) for key, value in message.items()}
    if "signatures" in message:
        message["signatures"] = [f"SIGNATURE {n}" for n in range(len(message["signatures"]))]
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


def with_the_host():
    """The real host's exchange with each of five clients, through every event that it has."""
    exchanges = {}
    with ExitStack() as stack:
        host = stack.enter_context(closing(HostThread(evening(interval=0.5))))

        def arrive(who, **hello):
            connection = stack.enter_context(connect(host.address, proxy=None, max_queue=None))
            guest = Guest(connection, exchanges.setdefault(who, []))
            guest.send(version=1, **hello)
            return guest

        host.do(lambda game: setattr(game, "_random", Random(1)))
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


def with_the_player(host_exchanges):
    """What the real player sends and prints, when a host says what it said in that game."""
    heard = [message for who, message in host_exchanges["player"] if who == "host"]
    seat, balls, sent = heard[0], [], []

    def replay(connection):
        sent.append(json.loads(connection.recv(20)))
        for event in heard:
            connection.send(json.dumps(event))
            balls.extend([event["number"]] if event["event"] == "ball" else [])
            if any(winning_squares(card, balls, "line") for card in seat["cards"]):
                break
        sent.append(json.loads(connection.recv(20)))
        connection.send(json.dumps(host_exchanges["resumed"][-1][1]))

    with serve(replay, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.socket.getsockname()[1]}"
        join = ["bingo", "join", address, "--headless", "--json", "--name", "Table 1", "--cards=2"]
        printed = subprocess.check_output([sys.executable, "-m", "luckyqt", *join], timeout=60)
    return {"sent": sent, "printed": [json.loads(line) for line in printed.splitlines()]}


def one_message_a_line(exchanges):
    lists = (
        f'"{name}": [\n  ' + ",\n  ".join(map(json.dumps, messages)) + "\n]"
        for name, messages in exchanges.items()
    )
    return "{\n" + ",\n".join(lists) + "\n}\n"


if __name__ == "__main__":
    hosted = with_the_host()
    Path(sys.argv[1], "bingo-host.json").write_text(one_message_a_line(hosted))
    Path(sys.argv[1], "bingo-player.json").write_text(one_message_a_line(with_the_player(hosted)))
