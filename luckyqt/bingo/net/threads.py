"""A host or a player on a thread of its own, for a window to drive. Views arrive on that thread."""

import asyncio
from collections.abc import Callable, Coroutine
from threading import Thread
from typing import Any, TypeVar

from luckyqt.bingo.cards.variants import Card
from luckyqt.bingo.files.evening_file import EveningFile
from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.plans import RANGES, HostSettings
from luckyqt.bingo.game.views import HostView, PlayerView
from luckyqt.bingo.net.client import PlayerClient, cards_allowed
from luckyqt.bingo.net.server import HostServer
from luckyqt.language import tr

T = TypeVar("T")

PRACTICE = HostSettings(countdown=4, interval=5, max_cards=RANGES["max_cards"][1])
_COMPUTER_REACTIONS = (2.5, 4.0, 6.0)


class _LoopThread:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="bingo", daemon=True)
        self._thread.start()
        self._tasks: list[asyncio.Task[Any]] = []

    def close(self) -> None:
        if not self._loop.is_closed():
            self._run(self._wind_up())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _wind_up(self) -> None:
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _soon(self, call: Callable[..., object], *arguments: object) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(call, *arguments)

    def _start(self, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self._soon(lambda: self._tasks.append(self._loop.create_task(work())))


class HostThread(_LoopThread):
    def __init__(
        self,
        evening: Evening,
        on_view: Callable[[HostView], None] | None = None,
        file: EveningFile | None = None,
    ) -> None:
        """The evening is the thread's from here on. Raises `BingoError` if it cannot listen."""
        super().__init__()

        async def start() -> tuple[HostServer, HostView]:
            host = HostServer(evening, file, on_view=on_view)
            await host.listen()
            return host, host.view()

        try:
            self._host, self.first_view = self._run(start())
        except BaseException:
            super().close()
            raise

    @property
    def address(self) -> str:
        return self._host.address

    def do(self, action: Callable[[BingoGame], object]) -> None:
        self._soon(self._host.do, action)

    def share(self, on: bool) -> None:
        self._run(self._host.share(on))

    def close(self) -> None:
        if not self._loop.is_closed():
            self._run(self._host.close())
        super().close()


class PlayerThread(_LoopThread):
    def __init__(
        self,
        address: str,
        name: str,
        cards: int,
        on_view: Callable[[PlayerView], None],
        stay: bool = True,
    ) -> None:
        super().__init__()
        self._player = PlayerClient(address, name, cards, on_view=on_view, stay=stay)
        self._start(self._player.play)

    def claim(self, card: Card) -> None:
        self._soon(self._player.claim, card)


class Enquiry(_LoopThread):
    """Asks a host how many cards it allows."""

    def __init__(self, address: str, on_answer: Callable[[int | None], None]) -> None:
        super().__init__()

        async def ask() -> None:
            on_answer(await cards_allowed(address))

        self._start(ask)


class Practice(PlayerThread):
    """A private game, on this computer, against computer players who take a moment to notice."""

    def __init__(self, name: str, cards: int, on_view: Callable[[PlayerView], None]) -> None:
        self._host = HostThread(Evening(PRACTICE, Door(port=0), last_game=1))
        address = self._host.address
        super().__init__(address, name.strip() or tr("Player"), cards, on_view, stay=False)
        for number, reaction in enumerate(_COMPUTER_REACTIONS, 1):
            self._start(
                PlayerClient(address, tr("Computer {number}", number=number), 1, reaction).play
            )

    def switch_pause(self) -> None:
        self._host.do(lambda game: game.set_paused(not game.is_held))

    def close(self) -> None:
        super().close()
        self._host.close()
