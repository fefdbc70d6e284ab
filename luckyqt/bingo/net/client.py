"""The player's side of the network. It comes back by itself after a dropped connection."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from luckyqt.bingo.cards.variants import Card
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.game import events
from luckyqt.bingo.game.following import after
from luckyqt.bingo.game.views import PlayerView
from luckyqt.bingo.net import guard
from luckyqt.bingo.net.protocol import VERSION, VERSION_HEADER, read_event, url_of
from luckyqt.language import tr

SECONDS_TO_KEEP_TRYING = 30.0
"""Unless the seat stays: then someone is watching, who can leave."""
_SECONDS_BETWEEN_TRIES = 0.4
_SECONDS_TO_CONNECT = 8
_PRIVATE_KEYS = ("id", "signatures")


class PlayerClient:
    """One player. Given `reaction`, it claims that many seconds after a win."""

    def __init__(
        self,
        address: str,
        name: str,
        cards: int,
        reaction: float | None = None,
        on_event: Callable[[dict[str, Any]], None] | None = None,
        on_view: Callable[[PlayerView], None] | None = None,
        stay: bool = False,
    ) -> None:
        self._address, self._reaction, self._stay = address, reaction, stay
        self._on_event, self._on_view = on_event, on_view
        self._wish = {"name": name[:200], "cards": cards}
        self.view = PlayerView(name=name)
        self._id = ""
        self._signatures: dict[Card, str] = {}
        self._claims: asyncio.Queue[tuple[Card, int]] = asyncio.Queue(1)
        self._stage_spotted: int | None = None
        self._gives_up_at = 0.0

    def claim(self, card: Card) -> None:
        """A claim made while the connection is down is sent when it is back."""
        if self._claims.empty():
            self._claims.put_nowait((card, self.view.stage))

    async def play(self) -> PlayerView:
        """Returns once the seat is gone."""
        try:
            url = url_of(self._address)
            while not self.view.has_ended:
                with suppress(OSError, WebSocketException):
                    await self._connect(url)
                if not self.view.has_ended:
                    await self._prepare_to_retry(url)
        except BingoError as error:
            self._update(phase="failed", reconnecting=False, message=str(error))
        except ValueError:
            message = tr("What answers at that address is not a LuckyQt bingo host.")
            self._update(phase="failed", reconnecting=False, message=message)
        return self.view

    async def _prepare_to_retry(self, url: str) -> None:
        if not self._id:
            raise BingoError(
                tr(
                    "No bingo game answers at {url}. Check the address, and that the host is "
                    "sharing on the network.",
                    url=url,
                )
            )
        now = asyncio.get_running_loop().time()
        if not self.view.reconnecting:
            self._gives_up_at = now + SECONDS_TO_KEEP_TRYING
            self._update(reconnecting=True)
        elif now > self._gives_up_at and not self.view.keeps_seat:
            raise BingoError(tr("The connection to the host was lost, and did not come back."))
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _connect(self, url: str) -> None:
        async with _connection_to(url) as connection:
            await connection.send(json.dumps(self._hello(_version_of(connection))))
            sender = None
            try:
                while not self.view.has_ended:
                    async with asyncio.timeout(None if self._id else _SECONDS_TO_CONNECT):
                        self._receive(await connection.recv())
                    # Not sooner, as a claim that waited may be for a game that has since ended.
                    if not (sender or self.view.reconnecting):
                        sender = asyncio.create_task(self._send_claims(connection))
            except asyncio.CancelledError:
                with suppress(WebSocketException):
                    await connection.send(json.dumps({"type": "leave"}))
                raise
            finally:
                if sender:
                    sender.cancel()

    def _hello(self, version: int) -> dict[str, Any]:
        if self._id:
            return {"type": "resume", "version": version, "id": self._id}
        self.view = replace(self.view, keeps_seat=self._stay and version > 1)
        stay = {"stay": True} if self.view.keeps_seat else {}
        return {"type": "join", "version": version, **self._wish, **stay}

    async def _send_claims(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException):
            while True:
                (card, stage), view = await self._claims.get(), self.view
                # What was true for a stage that has since ended would be crying wolf in this one.
                holds = stage == view.stage or view.pattern.winning_squares(card, view.balls)
                if holds and card in self._signatures:
                    proof = {"card": card, "signature": self._signatures[card]}
                    await connection.send(json.dumps({"type": "claim", "id": self._id, **proof}))

    def _receive(self, text: str | bytes) -> None:
        event, before = read_event(text), self.view
        if isinstance(event, events.Queued | events.Dealt):
            self._id, self._stage_spotted = event.id, None
        if isinstance(event, events.Dealt):
            self._signatures = dict(zip(event.cards, event.signatures, strict=False))
        if event:
            self._show(after(before, event))
        if self._on_event:
            # Balls that were missed while away are told as if they had just been called.
            heard = len(before.balls)
            for call, number in enumerate(self.view.balls[heard:], heard + 1):
                self._on_event({"event": "ball", "number": number, "call": call})
            if not isinstance(event, events.Ball):
                keys = json.loads(text).items()
                self._on_event({key: value for key, value in keys if key not in _PRIVATE_KEYS})
        if self._reaction is not None:
            cards = self.view.cards
            if isinstance(event, events.Ball):
                cards = tuple(card for card in cards if any(event.number in row for row in card))
            self._look_for_a_win(cards, self._reaction)

    def _look_for_a_win(self, cards: tuple[Card, ...], reaction: float) -> None:
        view = self.view
        if view.is_in_play and not view.reconnecting and self._stage_spotted != view.stage:
            for card in cards:
                if view.pattern.winning_squares(card, view.balls):
                    self._stage_spotted = view.stage
                    asyncio.get_running_loop().call_later(reaction, self.claim, card)
                    break

    def _update(self, **changes: Any) -> None:
        self._show(replace(self.view, **changes))

    def _show(self, view: PlayerView) -> None:
        self.view = view
        if self._on_view:
            self._on_view(view)


async def cards_allowed(address: str) -> int | None:
    """The most that a host deals to one player, if it answers and says."""
    with suppress(BingoError, OSError, ValueError, WebSocketException):
        async with asyncio.timeout(_SECONDS_TO_CONNECT), _connection_to(url_of(address)) as host:
            await host.send(json.dumps({"type": "listen", "version": _version_of(host)}))
            if isinstance(status := read_event(await host.recv()), events.Status):
                return status.max_cards
    return None


def _connection_to(url: str) -> connect:
    return connect(
        url,
        proxy=None,
        compression=None,
        open_timeout=_SECONDS_TO_CONNECT,
        ping_interval=guard.SECONDS_BETWEEN_PINGS,
        ping_timeout=guard.SECONDS_TO_ANSWER_A_PING,
        close_timeout=1,
    )


def _version_of(connection: ClientConnection) -> int:
    """A host of version 1 does not name it, and refuses any other."""
    return VERSION if connection.response and VERSION_HEADER in connection.response.headers else 1
