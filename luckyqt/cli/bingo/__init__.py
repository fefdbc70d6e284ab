"""`luckyqt bingo`, one module a subcommand."""

import typer

from luckyqt.cli.bingo import host, join, odds, results
from luckyqt.language import tr

app = typer.Typer(help=tr("Host or join a game of bingo."), no_args_is_help=True)
app.command(help=tr("Run the game. Options that are left out keep their remembered settings."))(
    host.host
)
app.command(help=tr("Be a player. Headless, it plays one game by itself."))(join.join)
app.command(help=tr("The exact chance of a win by each call."))(odds.odds)
app.command(help=tr("List the winners of an evening, or write them as CSV."))(results.results)
