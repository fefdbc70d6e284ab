"""`luckyqt bingo host`."""

from pathlib import Path
from typing import Annotated

import typer

from luckyqt.cli.bingo.options import Balls, Headless, SkipUnused, event_printer, variant_from
from luckyqt.cli.options import AsJson
from luckyqt.language import tr

_PATTERN_HELP = tr("Such as line or coverall. Several are stages of one game, on the same balls.")


def host(
    headless: Headless = False,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65_535, help=tr("8075 if not given. 0 picks a free one.")),
    ] = None,
    countdown: Annotated[
        float | None, typer.Option(metavar="S", help=tr("Seconds to join in."))
    ] = None,
    interval: Annotated[float | None, typer.Option(metavar="S", help=tr("Seconds a ball."))] = None,
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help=tr("Stop after N."))] = None,
    balls: Balls = None,
    pattern: Annotated[str | None, typer.Option(metavar="A,B,...", help=_PATTERN_HELP)] = None,
    skip_unused: SkipUnused = None,
    programme: Annotated[
        Path | None, typer.Option(metavar="FILE", help=tr("Play the games of this programme."))
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help=tr("Carry on with the evening that was cut short."))
    ] = False,
    max_players: Annotated[int | None, typer.Option(metavar="N", help=tr("In one game."))] = None,
    max_cards: Annotated[int | None, typer.Option(metavar="N", help=tr("For one player."))] = None,
    seats_per_address: Annotated[
        int | None, typer.Option(metavar="N", help=tr("For one device on the network."))
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help=tr("Open it to the local network."))
    ] = False,
    origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help=tr("Let this web site's pages connect."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    print_event = event_printer(headless, as_json)
    from luckyqt.cli.bingo.hosting import Wishes, run_host

    given = {
        "countdown": countdown,
        "interval": interval,
        "max_players": max_players,
        "max_cards": max_cards,
        "seats_per_address": seats_per_address,
    }
    wishes = Wishes(
        numbers={key: value for key, value in given.items() if value is not None},
        variant=variant_from(balls),
        patterns=pattern,
        skip_unused=skip_unused,
        programme=programme,
        games=games,
        port=port,
        share=share,
        origins=tuple(origin or ()),
    )
    run_host(wishes, resume, print_event)
