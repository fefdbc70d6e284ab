"""The host's side of the network: it carries messages to and from a `BingoGame`."""

import asyncio
import json
import logging
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any, cast

import ifaddr
from pydantic import ValidationError
from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from luckyqt.bingo.game.rules import Audience, BingoGame, Event, refusal
from luckyqt.bingo.game.seats import Seat
from luckyqt.bingo.game.views import BingoError, HostSettings, HostView
from luckyqt.bingo.net import guard
from luckyqt.bingo.net.guard import GuardedConnection
from luckyqt.bingo.net.protocol import PLAYER_MESSAGE, VERSION, Claim, Hello
from luckyqt.language import tr

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
_SECONDS_TO_CLOSE = 1
_LAST_WORDS = ("game_over", "refused")
# A stranger's broken handshake is no news to the host.
_QUIET = logging.Logger("bingo", logging.CRITICAL)


class HostServer:
    """Make and use it inside a running event loop, which no other host shares."""

    def __init__(
        self,
        settings: HostSettings,
        games: int | None = None,
        origins: Sequence[str] = (),
        on_event: Callable[[Event], None] | None = None,
        on_view: Callable[[HostView], None] | None = None,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.game = BingoGame(settings, self._loop.time, games)
        self.address = ""
        self.games_over = asyncio.Event()
        self._origins, self._on_event, self._on_view = origins, on_event, on_view
        self._servers: list[Server] = []
        self._port, self._shared = 0, False
        self._players: dict[Seat, GuardedConnection] = {}
        self._listeners: set[GuardedConnection] = set()
        self._connections: set[GuardedConnection] = set()
        self._closing: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._reopening: asyncio.Task[None] | None = None
        self._loop.set_exception_handler(self._reopen_after_a_failed_accept)

    async def listen(self, port: int, share: bool) -> None:
        try:
            await self._check_is_free(LOOPBACK if share else EVERY_INTERFACE, port)
            server = await serve(
                self._serve,
                EVERY_INTERFACE if share else LOOPBACK,
                port,
                create_connection=GuardedConnection,
                process_request=self._admit,
                compression=None,
                max_size=guard.LARGEST_MESSAGE_BYTES,
                open_timeout=guard.SECONDS_TO_SAY_HELLO,
                ping_interval=guard.SECONDS_BETWEEN_PINGS,
                ping_timeout=guard.SECONDS_TO_ANSWER_A_PING,
                close_timeout=_SECONDS_TO_CLOSE,
                logger=_QUIET,
                backlog=1_024,
            )
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise BingoError(
                tr(
                    "Cannot host on port {port}: {cause}. Is a game already open?",
                    port=port,
                    cause=cause,
                )
            ) from error
        self._servers.append(server)
        self._port, self._shared = next(iter(server.sockets)).getsockname()[1], share
        self.address = f"ws://{_network_address() if share else LOOPBACK}:{self._port}"
        if self._on_event:
            self._on_event({"event": "listening", "address": self.address})
        self._deliver()

    async def share(self, share: bool) -> None:
        """Listen again on the same port. Players on this computer stay connected."""
        self._servers[-1].server.close()
        try:
            await self.listen(self._port, share)
        except BingoError:
            await self.listen(self._port, self._shared)
            raise
        for connection in self._connections:
            if not (share or ip_address(connection.remote_address[0]).is_loopback):
                connection.transport.abort()

    async def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._reopening:
            self._reopening.cancel()
        self._on_view = None
        self._send(self._players.values(), refusal(tr("The host has closed the game.")))
        for server in self._servers:
            server.close()
        # A connection that never finishes its handshake must not hold the program open.
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * _SECONDS_TO_CLOSE):
                await asyncio.gather(*(server.wait_closed() for server in self._servers))

    def do(self, action: Callable[[BingoGame], object]) -> None:
        action(self.game)
        self._deliver()

    async def _check_is_free(self, address: str, port: int) -> None:
        """Windows and macOS let a shared host and a private one have the same port."""
        if port:
            # It is bound and never listens, so nobody can connect.
            probe = await self._loop.create_server(
                asyncio.Protocol, address, port, start_serving=False
            )
            probe.close()

    def _reopen_after_a_failed_accept(
        self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]
    ) -> None:
        # Windows' loop stops listening if one caller hangs up too soon. The selector loop does
        # not, but there it fails outright at 512 sockets.
        if context["message"] == "Accept failed on a socket":
            self._reopening = loop.create_task(self.share(self._shared))
        else:
            loop.default_exception_handler(context)

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        # Some libraries name the host itself as their origin. It is taken from the socket, as a
        # web page can make the Host header agree with its own.
        allowed = {"http://{}:{}".format(*connection.local_address), *self._origins}
        if not allowed.issuperset(request.headers.get_all("Origin")):
            return connection.respond(HTTPStatus.FORBIDDEN, "Web pages may not connect.\n")
        if len(self._connections) >= 2 * self.game.settings.max_players + guard.SPARE_CONNECTIONS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.\n")
        return None

    async def _serve(self, server_connection: ServerConnection) -> None:
        connection, seat = cast(GuardedConnection, server_connection), None
        self._connections.add(connection)
        try:
            async with asyncio.timeout(guard.SECONDS_TO_SAY_HELLO):
                hello = Hello.model_validate_json(await connection.recv())
            seat = self._welcome(connection, hello)
            async for text in connection:
                if not connection.messages.spend(1):
                    await connection.close(CloseCode.POLICY_VIOLATION, "too many messages")
                    break
                message = PLAYER_MESSAGE.validate_json(text)
                if seat and isinstance(message, Claim):
                    self.game.claim(seat, message.id, message.card, message.signature)
                elif seat:
                    self.game.leave(seat)
                    break
                self._deliver()
        except (ValidationError, TimeoutError):
            await connection.close(CloseCode.POLICY_VIOLATION, "malformed or missing message")
        except ConnectionClosed:
            pass
        finally:
            self._connections.discard(connection)
            self._listeners.discard(connection)
            if seat and self._players.get(seat) is connection:
                del self._players[seat]
                seat.connected = False
                self._deliver()

    def _welcome(self, connection: GuardedConnection, hello: Hello) -> Seat | None:
        answer: Seat | Event
        try:
            if hello.version != VERSION:
                raise BingoError(
                    tr("This host speaks protocol {n}. Use the same release of LuckyQt.", n=VERSION)
                )
            if hello.type == "listen":
                self._listeners.add(connection)
                answer = self.game.status()
            elif hello.type == "join":
                answer = self.game.join(hello.name, hello.cards)
            else:
                answer = self.game.resume(hello.id)
        except BingoError as error:
            answer = refusal(str(error))
        if not isinstance(answer, Seat):
            self._tell(connection, answer)
            return None
        if answer in self._players:
            self._players[answer].transport.abort()
        self._players[answer] = connection
        self._deliver()
        return answer

    def _deliver(self) -> None:
        outbox, self.game.outbox = self.game.outbox, []
        for audience, event in outbox:
            if isinstance(audience, Seat):
                if audience in self._players:
                    self._tell(self._players[audience], event)
                continue
            seats = self.game.seats if audience is Audience.ROOM else []
            players = (self._players[seat] for seat in seats if seat in self._players)
            self._send([*players, *self._listeners], event)
            if self._on_event:
                self._on_event(event)
        if self._on_view:
            self._on_view(replace(self.game.view(), address=self.address, shared=self._shared))
        if self.game.phase == "closed":
            self.games_over.set()
        if self._alarm:
            self._alarm.cancel()
        if self.game.due is not None:
            self._alarm = self._loop.call_at(self.game.due, self.do, BingoGame.tick)

    def _tell(self, connection: GuardedConnection, event: Event) -> None:
        self._send([connection], event)
        if event["event"] in _LAST_WORDS:
            self._players = {s: c for s, c in self._players.items() if c is not connection}
            task = self._loop.create_task(connection.close())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

    def _send(self, connections: Iterable[GuardedConnection], event: dict[str, Any]) -> None:
        """Never waits, so that a slow reader holds nobody up."""
        connections = list(connections)
        broadcast(connections, json.dumps(event))
        for connection in connections:
            connection.drop_if_not_reading()


def _network_address() -> str:
    """This computer's likeliest address on the local network."""
    found = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [
        ip for ip in found if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
    return max(usable, key=lambda ip: ip.startswith("192.168."), default=LOOPBACK)
