"""From the options of `bingo host` to an evening, and running it with a window or without."""

import asyncio
import gc
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.evening_file import EveningFile, Interrupted, interrupted_evening
from luckyqt.bingo.files.own_patterns import plan_named
from luckyqt.bingo.files.remembered import host_settings
from luckyqt.bingo.game.evening import DEFAULT_PORT, Door, Evening
from luckyqt.bingo.game.events import Event
from luckyqt.bingo.game.plans import Plan
from luckyqt.bingo.net.protocol import keys_of
from luckyqt.bingo.net.server import HostServer
from luckyqt.cli.options import warn
from luckyqt.language import tr
from luckyqt.storage.settings import Settings, SettingsFile

_Print = Callable[[dict[str, Any]], None]


@dataclass(frozen=True)
class Wishes:
    """None is an option that was left out."""

    numbers: dict[str, Any]
    variant: Variant | None
    patterns: str | None
    skip_unused: bool | None
    programme: Path | None
    games: int | None
    port: int | None
    share: bool
    origins: tuple[str, ...]

    @property
    def name_a_game(self) -> bool:
        return (self.variant, self.patterns, self.skip_unused) != (None, None, None)


def run_host(wishes: Wishes, resume: bool, print_event: _Print | None) -> None:
    settings = SettingsFile()
    warn(settings.notice)
    evening, file = _resumed(wishes) if resume else (_new(wishes, settings.current), EveningFile())
    # The command's usual batches of garbage take 40 to 90 ms, for which a ball would have to wait.
    gc.set_threshold(1_000, 10, 200)
    if print_event:
        asyncio.run(_run_headless(evening, file, print_event))
        return
    from luckyqt.bingo.qt.host.opening import open_host

    open_host(settings, evening, file, offer_to_resume=not resume, programme_path=wishes.programme)


def _new(wishes: Wishes, stored: Settings) -> Evening:
    settings = host_settings(stored)
    port = DEFAULT_PORT if wishes.port is None else wishes.port
    evening = Evening(
        replace(settings, **wishes.numbers, plan=_plan(wishes, settings.plan)),
        Door(port, wishes.share, wishes.origins),
        last_game=wishes.games,
    )
    if wishes.programme and wishes.name_a_game:
        raise BingoError(
            tr("A programme has its own games. Leave out --balls, --pattern and --skip-unused.")
        )
    if wishes.programme:
        from luckyqt.bingo.files.programme_file import read_programme

        evening.programme = read_programme(wishes.programme)
    return evening


def _plan(wishes: Wishes, remembered: Plan) -> Plan:
    if wishes.patterns is not None:
        # Whatever is remembered, as a script that names its patterns expects the same game.
        return plan_named(wishes.patterns, wishes.variant or 75, bool(wishes.skip_unused))
    skip = remembered.skip_unused if wishes.skip_unused is None else wishes.skip_unused
    if wishes.variant and wishes.variant != remembered.variant:
        return plan_named("line", wishes.variant, skip)
    return replace(remembered, skip_unused=skip)


def _resumed(wishes: Wishes) -> tuple[Evening, EveningFile]:
    match interrupted_evening():
        case Interrupted(evening, path):
            if wishes.numbers or wishes.name_a_game or wishes.programme:
                warn(tr("A resumed evening keeps its own games and settings."))
            door = evening.door
            origins = (*door.origins, *wishes.origins)
            evening.door = Door(wishes.port or door.port, wishes.share or door.shared, origins)
            if wishes.games:
                evening.last_game = max(wishes.games, evening.game)
            return evening, EveningFile(path)
    raise BingoError(tr("There is no unfinished evening to resume."))


async def _run_headless(evening: Evening, file: EveningFile, print_event: _Print) -> None:
    problem = ""

    def tell(event: Event) -> None:
        nonlocal problem
        print_event(keys_of(event))
        if server.problem != problem:
            warn(problem := server.problem)

    server = HostServer(evening, file, attended=False, on_event=tell)
    await server.listen()
    try:
        await server.games_over.wait()
    finally:
        await server.close()
