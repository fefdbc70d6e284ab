"""The player's side of the network. It comes back by itself after a dropped connection."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from luckyqt.bingo.game.cards import winning_squares
from luckyqt.bingo.game.views import BingoError, PlayerView, Result, Winner
from luckyqt.bingo.net import guard
from luckyqt.bingo.net.protocol import VERSION, HostEvent, url_of
from luckyqt.language import tr

SECONDS_TO_KEEP_TRYING = 30.0
_SECONDS_BETWEEN_TRIES = 0.4
_SECONDS_TO_CONNECT = 8
_PRIVATE_KEYS = ("id", "signatures")


class PlayerClient:
    """One player in one game. Given `reaction`, it claims that many seconds after a win."""

    def __init__(
        self,
        address: str,
        name: str,
        cards: int,
        reaction: float | None = None,
        on_event: Callable[[dict[str, Any]], None] | None = None,
        on_view: Callable[[PlayerView], None] | None = None,
    ) -> None:
        self._address, self._reaction = address, reaction
        self._on_event, self._on_view = on_event, on_view
        self._join = {"type": "join", "version": VERSION, "name": name[:200], "cards": cards}
        self.view = PlayerView(name=name)
        self._id = ""
        self._signatures: tuple[str, ...] = ()
        self._claims: asyncio.Queue[int] = asyncio.Queue(1)
        self._has_spotted_a_win = False
        self._gives_up_at = 0.0

    def claim(self, card_index: int) -> None:
        """A claim made while the connection is down is sent when it is back."""
        if 0 <= card_index < len(self._signatures) and self._claims.empty():
            self._claims.put_nowait(card_index)

    async def play(self) -> PlayerView:
        """Returns once the game is over, or has failed."""
        try:
            url = url_of(self._address)
            while not self._is_done:
                with suppress(OSError, WebSocketException):
                    await self._connect(url)
                if not self._is_done:
                    await self._prepare_to_retry(url)
        except BingoError as error:
            self._update(phase="failed", reconnecting=False, message=str(error))
        except ValidationError:
            message = tr("What answers at that address is not a LuckyQt bingo host.")
            self._update(phase="failed", reconnecting=False, message=message)
        return self.view

    @property
    def _is_done(self) -> bool:
        return self.view.phase in ("over", "failed")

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
        elif now > self._gives_up_at:
            raise BingoError(tr("The connection to the host was lost, and did not come back."))
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _connect(self, url: str) -> None:
        async with connect(
            url,
            proxy=None,
            compression=None,
            open_timeout=_SECONDS_TO_CONNECT,
            ping_interval=guard.SECONDS_BETWEEN_PINGS,
            ping_timeout=guard.SECONDS_TO_ANSWER_A_PING,
            close_timeout=1,
        ) as connection:
            resume = {"type": "resume", "version": VERSION, "id": self._id}
            await connection.send(json.dumps(resume if self._id else self._join))
            sender = asyncio.create_task(self._send_claims(connection))
            try:
                while not self._is_done:
                    async with asyncio.timeout(None if self._id else _SECONDS_TO_CONNECT):
                        self._receive(await connection.recv())
            except asyncio.CancelledError:
                with suppress(WebSocketException):
                    await connection.send(json.dumps({"type": "leave"}))
                raise
            finally:
                sender.cancel()

    async def _send_claims(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException):
            while True:
                index = await self._claims.get()
                proof = {"card": self.view.cards[index], "signature": self._signatures[index]}
                await connection.send(json.dumps({"type": "claim", "id": self._id, **proof}))

    def _receive(self, text: str | bytes) -> None:
        event = HostEvent.model_validate_json(text)
        balls_before = len(self.view.balls)
        self._apply(event)
        if self._on_event:
            # Balls that were missed while away are told as if they had just been called.
            for call, number in list(enumerate(self.view.balls, 1))[balls_before:]:
                self._on_event({"event": "ball", "number": number, "call": call})
            if event.event != "ball":
                self._on_event(
                    {k: v for k, v in json.loads(text).items() if k not in _PRIVATE_KEYS}
                )
        if self._reaction is not None and not self._has_spotted_a_win:
            for index, card in enumerate(self.view.cards):
                if winning_squares(card, self.view.balls, self.view.pattern):
                    self._has_spotted_a_win = True
                    asyncio.get_running_loop().call_later(self._reaction, self.claim, index)
                    break

    def _apply(self, event: HostEvent) -> None:
        match event.event:
            case "queued":
                self._id = event.id
                self._update(phase="queued", name=event.name, reconnecting=False)
            case "joined":
                self._id, self._signatures = event.id, event.signatures[: len(event.cards)]
                self._has_spotted_a_win = False
                self._update(cards=event.cards, name=event.name, warnings=event.warnings)
            case "status":
                keys = ("phase", "pattern", "balls", "seconds_left", "paused")
                self._update(reconnecting=False, **{key: getattr(event, key) for key in keys})
            case "ball":
                self._update(balls=(*self.view.balls, event.number))
            case "warning":
                self._update(warnings=event.warnings)
            case "game_over":
                winners = tuple(Winner(winner.name, winner.card) for winner in event.winners)
                result = Result(winners, event.balls, event.pattern)
                self._update(phase="over", reconnecting=False, balls=event.balls, result=result)
            case "refused":
                self._update(phase="failed", reconnecting=False, message=event.message)

    def _update(self, **changes: Any) -> None:
        self.view = replace(self.view, **changes)
        if self._on_view:
            self._on_view(self.view)
