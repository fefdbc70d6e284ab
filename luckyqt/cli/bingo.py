"""`luckyqt bingo host`, `join` and `odds`."""

from dataclasses import replace
from typing import Annotated, Any

import typer

from luckyqt.bingo.game.cards import letter
from luckyqt.bingo.game.views import DEFAULT_PORT, BingoError, check_pattern
from luckyqt.cli.options import AsJson, print_json, print_table, say, warn
from luckyqt.language import number, tr
from luckyqt.storage.settings import SettingsFile

app = typer.Typer(help=tr("Host or join a game of bingo."), no_args_is_help=True)

Headless = Annotated[bool, typer.Option("--headless", help=tr("Open no window; print the events."))]
_PATTERN_HELP = tr("line, corners, x or coverall.")


@app.command(help=tr("Run the game. Options that are left out keep their remembered settings."))
def host(
    headless: Headless = False,
    port: Annotated[
        int, typer.Option(min=0, max=65_535, help=tr("0 picks a free one."))
    ] = DEFAULT_PORT,
    countdown: Annotated[
        float | None, typer.Option(metavar="S", help=tr("Seconds to join in."))
    ] = None,
    interval: Annotated[float | None, typer.Option(metavar="S", help=tr("Seconds a ball."))] = None,
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help=tr("Stop after N."))] = None,
    pattern: Annotated[str | None, typer.Option(metavar="NAME", help=_PATTERN_HELP)] = None,
    max_players: Annotated[int | None, typer.Option(metavar="N", help=tr("In one game."))] = None,
    max_cards: Annotated[int | None, typer.Option(metavar="N", help=tr("For one player."))] = None,
    share: Annotated[
        bool, typer.Option("--share", help=tr("Open it to the local network."))
    ] = False,
    origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help=tr("Let this web site's pages connect."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    file = SettingsFile()
    warn(file.notice)
    from luckyqt.bingo.game.remembered import host_settings

    given: dict[str, Any] = {
        "countdown": countdown,
        "interval": interval,
        "pattern": pattern,
        "max_players": max_players,
        "max_cards": max_cards,
    }
    changes = {key: value for key, value in given.items() if value is not None}
    settings = replace(host_settings(file.current), **changes)
    if not _is_headless(headless, as_json):
        from luckyqt.bingo.qt.host.window import HostWindow
        from luckyqt.widgets.application import run_window, start_qt
        from luckyqt.widgets.clock import Clock

        start_qt()
        run_window(
            HostWindow(
                file, Clock(), settings, port=port, share=share, games=games, origins=origin or ()
            )
        )
        return
    import asyncio

    from luckyqt.bingo.net.server import HostServer

    async def run() -> None:
        server = HostServer(settings, games, origin or (), print_json if as_json else _print_event)
        await server.listen(port, share)
        try:
            await server.games_over.wait()
        finally:
            await server.close()

    asyncio.run(run())


@app.command(help=tr("Be a player. Headless, it plays one game by itself."))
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
    if not _is_headless(headless, as_json):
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

    on_event = print_json if as_json else _print_event
    view = asyncio.run(
        PlayerClient(address or "", name or tr("Player"), cards or 1, 0, on_event).play()
    )
    if view.phase == "failed":
        raise BingoError(view.message)


@app.command(help=tr("The exact chance that one card has won by each call."))
def odds(
    pattern: Annotated[str, typer.Option(metavar="NAME", help=_PATTERN_HELP)] = "line",
    as_json: AsJson = False,
) -> None:
    from luckyqt.bingo.game.odds import chances_within, mean_calls

    check_pattern(pattern)
    within = chances_within(pattern)
    mean = float(mean_calls(within))
    if as_json:
        print_json({"within": [float(chance) for chance in within], "mean_calls": mean})
        return
    rows = (
        [str(call), number(float(chance - within[call - 1]), ".4g"), number(float(chance), ".6g")]
        for call, chance in enumerate(within)
        if chance
    )
    print_table([tr("Call"), tr("Chance on this call"), tr("Chance by this call")], rows)
    say(
        tr(
            "One card needs {mean:.4f} calls on average for the pattern “{pattern}”.",
            mean=mean,
            pattern=pattern,
        )
    )


def _is_headless(headless: bool, as_json: bool) -> bool:
    if as_json and not headless:
        raise typer.BadParameter(tr("it needs --headless."), param_hint="--json")
    return headless


def _print_event(event: dict[str, Any]) -> None:
    match event:
        case {"event": "listening", "address": address}:
            line = tr("Listening at {address}", address=address)
        case {"event": "joined", "name": name, "cards": cards}:
            line = tr("{name} joined. Cards: {n}", name=name, n=len(cards))
        case {"event": "queued"}:
            line = tr("A game is under way. You are in the next one.")
        case {"event": "status", "phase": "countdown", "seconds_left": float(seconds)}:
            line = tr("The game starts in {seconds:.0f} s", seconds=seconds)
        case {"event": "ball", "number": ball}:
            line = f"{letter(ball)} {ball}"
        case {"event": "warning", "name": name, "warnings": warnings}:
            line = tr("{name} cried wolf: warning {n}", name=name, n=warnings)
        case {"event": "game_over", "winners": []}:
            line = tr("The game is over, and nobody won.")
        case {"event": "game_over", "winners": winners}:
            names = ", ".join(winner["name"] for winner in winners)
            line = tr("BINGO! Won by {names}", names=names)
        case _:
            return
    say(line)
