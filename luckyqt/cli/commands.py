"""The table of commands. Each module imports what is heavy only when its command runs."""

from typing import Annotated

import typer

from luckyqt import __version__
from luckyqt.cli import play

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(play.play)


@app.callback(invoke_without_command=True)
def luckyqt(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A slot machine for play money. With no command, opens the window."""
    if version:
        print(f"LuckyQt {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()
