"""`luckyqt bingo join`."""

from typing import Annotated

import typer

from luckyqt.bingo.errors import BingoError
from luckyqt.cli.bingo.options import Headless, event_printer
from luckyqt.cli.options import AsJson
from luckyqt.language import tr
from luckyqt.storage.settings import SettingsFile


def join(
    address: Annotated[str | None, typer.Argument(help=tr("As on the host's screen."))] = None,
    headless: Headless = False,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help=tr("What others see."))] = None,
    cards: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=tr("How many to play."))
    ] = None,
    practice: Annotated[bool, typer.Option("--practice", help=tr("Play the computer."))] = False,
    as_json: AsJson = False,
) -> None:
    print_event = event_printer(headless, as_json)
    if not print_event:
        from luckyqt.bingo.qt.player.window import PlayerWindow
        from luckyqt.widgets.application import run_window, start_qt
        from luckyqt.widgets.clock import Clock

        start_qt()
        window = PlayerWindow(SettingsFile(), Clock(), address=address, name=name, cards=cards)
        if practice:
            window.start_practice()
        run_window(window)
        return
    if practice:
        raise typer.BadParameter(tr("it needs a window."), param_hint="--practice")
    import asyncio

    from luckyqt.bingo.net.client import PlayerClient

    view = asyncio.run(
        PlayerClient(address or "", name or tr("Player"), cards or 1, 0, print_event).play()
    )
    if view.phase == "failed":
        raise BingoError(view.message)
