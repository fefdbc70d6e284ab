"""The host's side of the network: it carries messages to and from a `BingoGame`."""

import asyncio
import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from http import HTTPStatus
from typing import Any, cast

from pydantic import ValidationError
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.evening_file import EveningFile
from luckyqt.bingo.game.evening import Evening, Seat
from luckyqt.bingo.game.events import Ball, Event, Listening, StageWon, Status
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.refusals import RefusalError, refusal
from luckyqt.bingo.game.rules import Post
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.net import guard
from luckyqt.bingo.net.guard import GuardedConnection
from luckyqt.bingo.net.listening import Port
from luckyqt.bingo.net.pages import answer_a_browser
from luckyqt.bingo.net.protocol import PLAYER_MESSAGE, VERSION, Claim, Hello, keys_of
from luckyqt.storage.files import StorageError


class HostServer:
    """Make and use it inside a running event loop, which no other host shares."""

    def __init__(
        self,
        evening: Evening,
        file: EveningFile | None = None,
        attended: bool = True,
        on_event: Callable[[Event], None] | None = None,
        on_view: Callable[[HostView], None] | None = None,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self.game = BingoGame(evening, self._loop.time, attended)
        self.games_over = asyncio.Event()
        self._evening, self._file, self.problem = evening, file, ""
        self._on_event, self._on_view = on_event, on_view
        self._port = Port(self._admit, self._attend)
        self._players: dict[Seat, GuardedConnection] = {}
        self._listeners: set[GuardedConnection] = set()
        self._connections: set[GuardedConnection] = set()
        self._closing: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._reopening: asyncio.Task[None] | None = None
        self._loop.set_exception_handler(self._reopen_after_a_failed_accept)

    @property
    def address(self) -> str:
        return f"ws://{self._port.addresses[0]}:{self._port.number}"

    def view(self) -> HostView:
        urls = tuple(f"http://{address}:{self._port.number}/" for address in self._port.addresses)
        shared = self._evening.door.shared
        return replace(self.game.view(), urls=urls, shared=shared, problem=self.problem)

    async def listen(self, share: bool | None = None) -> None:
        """With None, as the evening's door has it."""
        door = self._evening.door
        share = door.shared if share is None else share
        await self._port.open(door.port, share)
        self._evening.door = replace(door, port=self._port.number, shared=share)
        self._store()
        if self._on_event:
            urls = self.view().urls
            self._on_event(Listening(address=self.address, url=urls[0], urls=urls))
        self._deliver()

    async def share(self, share: bool) -> None:
        """Listen again on the same port. Players on this computer stay connected."""
        try:
            await self.listen(share)
        except BingoError:
            await self.listen()
            raise
        for connection in self._connections:
            if connection.outside_address and not share:
                connection.transport.abort()

    async def close(self) -> None:
        if self._reopening:
            self._reopening.cancel()
        self._on_view = None
        self.do(BingoGame.close)
        if self._alarm:
            self._alarm.cancel()
        if self._file:
            self._file.close()
        self._file = None
        await self._port.close()

    def do(self, action: Callable[[BingoGame], object]) -> None:
        action(self.game)
        self._deliver()

    def _reopen_after_a_failed_accept(
        self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]
    ) -> None:
        # Windows' loop stops listening if one caller hangs up too soon. The selector loop does
        # not, but there it fails outright at 512 sockets.
        if context["message"] == "Accept failed on a socket":
            self._reopening = loop.create_task(self.listen())
        else:
            loop.default_exception_handler(context)

    # From the clients

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        if answer := answer_a_browser(connection, request, self._evening.door.origins):
            return answer
        limit = 2 * self._evening.settings.max_players + guard.SPARE_CONNECTIONS
        if len(self._connections) >= limit:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many connections.\n")
        return None

    async def _attend(self, server_connection: ServerConnection) -> None:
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
                if not seat or self._players.get(seat) is not connection:
                    continue
                if not isinstance(message, Claim):
                    self.game.leave(seat)
                    break
                self.game.claim(seat, message.id, message.card, message.signature)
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
        connection.version = min(max(hello.version, 1), VERSION)
        if hello.version != connection.version:
            answer: Seat | Event = refusal("version", VERSION)
        elif hello.type == "listen":
            self._listeners.add(connection)
            self._tell_listeners([connection], self.game.status())
            return None
        elif hello.type == "join":
            answer = self._join(connection, hello)
        else:
            answer = self.game.resume(hello.id, hello.version)
        if not isinstance(answer, Seat):
            self._see_off([connection], answer)
            return None
        if answer in self._players:
            self._see_off([self._players[answer]], refusal("replaced"))
        self._players[answer] = connection
        self._deliver()
        return answer

    def _join(self, connection: GuardedConnection, hello: Hello) -> Seat | Event:
        stays = hello.version > 1 and hello.stay is True
        seat = Seat(hello.name, hello.cards, connection.outside_address, hello.version, stays)
        try:
            self.game.join(seat)
        except RefusalError as error:
            return error.event
        return seat

    # To the clients

    def _deliver(self) -> None:
        self._store()  # First, so that nobody hears what a kill could take back.
        outbox, self.game.outbox = self.game.outbox, []
        for post in outbox:
            self._post(post)
        if self._on_view:
            self._on_view(self.view())
        if self._file and any(isinstance(post.event, Ball | StageWon) for post in outbox):
            self._file.flush()
        if self._evening.phase == "closed":
            self.games_over.set()
        if self._alarm:
            self._alarm.cancel()
        if self.game.due is not None:
            self._alarm = self._loop.call_at(self.game.due, self.do, BingoGame.tick)

    def _store(self) -> None:
        try:
            if self._file:
                self._file.save(self._evening)
            self.problem = ""
        except StorageError as error:
            self.problem = str(error)

    def _post(self, post: Post) -> None:
        present = [seat for seat in post.to if seat in self._players]
        if post.is_farewell:
            self._see_off([self._players.pop(seat) for seat in present], post.event)
        else:
            _send([self._players[seat] for seat in present], post.event)
        if post.is_public:
            self._tell_listeners([*self._listeners], post.event)
            if self._on_event:
                self._on_event(post.event)

    def _tell_listeners(self, listeners: list[GuardedConnection], event: Event) -> None:
        if isinstance(event, Status) and event.plan and not event.plan.suits_version_1:
            too_old = [listener for listener in listeners if listener.version == 1]
            self._listeners.difference_update(too_old)
            self._see_off(too_old, refusal("old_client"))
        _send([listener for listener in listeners if listener in self._listeners], event)

    def _see_off(self, connections: list[GuardedConnection], last_words: Event) -> None:
        _send(connections, last_words)
        for connection in connections:
            task = self._loop.create_task(connection.close())
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)


def _send(connections: Iterable[GuardedConnection], event: Event) -> None:
    """Never waits, so that a slow reader holds nobody up."""
    by_version: dict[int, list[GuardedConnection]] = {}
    for connection in connections:
        by_version.setdefault(connection.version, []).append(connection)
    for version, some in by_version.items():
        broadcast(some, json.dumps(keys_of(event, version)))
        for connection in some:
            connection.drop_if_not_reading()
