"""The table of commands. Each module imports what is heavy only when its command runs."""

from typing import Annotated

import typer

from luckyqt import __version__
from luckyqt.cli import bingo, check, new, odds, options, paytables, play, plugins, simulate, tune

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (
    play.play,
    paytables.paytables,
    plugins.plugins,
    new.new,
    check.check,
    odds.odds,
    simulate.simulate,
    tune.tune,
):
    app.command()(command)
app.add_typer(bingo.app, name="bingo")


@app.callback(invoke_without_command=True)
def luckyqt(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    no_plugins: Annotated[
        bool, typer.Option("--no-plugins", help="Use only the bundled plugins.")
    ] = False,
) -> None:
    """A slot machine for play money. With no command, opens the window."""
    options.run.bundled_only = no_plugins
    if version:
        print(f"LuckyQt {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()
