"""A real bingo host on loopback, with clients that say only what a test tells them to."""

import json
import queue
import socket
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from helpers.bingo import evening
from luckyqt.bingo.net.threads import HostThread

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(payload, opcode=1):
    return bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload


class Client:
    def __init__(self, connection):
        self.connection, self.heard = connection, []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def until(self, kind):
        while True:
            self.heard.append(json.loads(self.connection.recv(10)))
            if self.heard[-1]["event"] == kind:
                return self.heard[-1]

    def claim(self, **changes):
        mine = self.joined
        proof = {"id": mine["id"], "card": mine["cards"][0], "signature": mine["signatures"][0]}
        self.send(type="claim", **proof | changes)

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("nothing")
        return closed.value.rcvd and closed.value.rcvd.code


class Hall:
    def __init__(self, stack, patterns="line", balls=75, **settings):
        self.stack, self.views = stack, queue.Queue()
        settings = {"interval": 0.05, "origins": ["https://ours.example"], **settings}
        host = HostThread(evening(patterns, balls, **settings), self.views.put)
        self.host = stack.enter_context(closing(host))
        self.port = int(host.address.rpartition(":")[2])

    def connect(self, **options):
        return Client(
            self.stack.enter_context(
                connect(self.host.address, proxy=None, max_queue=None, **options)
            )
        )

    def join(self, name="Table 1", version=1, **keys):
        client = self.connect()
        client.send(type="join", version=version, name=name, cards=1, **keys)
        client.joined = client.until("joined")
        return client

    def raw_player(self):
        """A joined player whose socket does only what the test does."""
        raw = self.stack.enter_context(socket.create_connection(("127.0.0.1", self.port), 10))
        raw.sendall(HANDSHAKE)
        raw.recv(1_000)
        raw.sendall(frame(b'{"type": "join", "version": 1, "name": "Raw"}'))
        view_where(self.views, lambda view: any(seat.name == "Raw" for seat in view.seats))
        return raw

    def call(self, count):
        self.host.do(lambda game: [game.start_now(), *(game.call_ball() for _ in range(count))])

    def expect_dropped(self, name, bystander):
        view_where(
            self.views, lambda view: any(s.name == name and not s.connected for s in view.seats)
        )
        self.call(1)
        assert bystander.until("ball")


def view_where(views, condition):
    while not condition(view := views.get(timeout=10)):
        pass
    return view
