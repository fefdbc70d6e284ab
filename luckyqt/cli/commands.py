"""The table of commands. Each module imports what is heavy only when its command runs."""

from collections.abc import Callable
from typing import Annotated

import typer

from luckyqt import __version__
from luckyqt.cli import bingo, options, paytables, play, plugins, sharing
from luckyqt.cli.designing import check, edit, new, odds, simulate, strips, tune
from luckyqt.cli.options import say
from luckyqt.language import tr

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
_COMMANDS: dict[Callable[..., None], str] = {
    play.play: tr(
        "Play in a window, or in the terminal. A seeded game starts afresh and stores nothing."
    ),
    paytables.paytables: tr("List the installed paytables."),
    plugins.plugins: tr("List plugins and drop-in files, broken ones too."),
    new.new: tr("Start a machine of your own: NAME.toml, or a plugin with tests in NAME/."),
    edit.edit: tr("Open the Studio, to make or change a machine with its odds beside it."),
    check.check: tr("List all of a paytable’s problems, or show how its strips were read."),
    odds.odds: tr("Work out a paytable's exact odds."),
    simulate.simulate: tr("Play many rounds, and compare the return with the exact one."),
    tune.tune: tr("Write a copy of a paytable with weights or strips for the odds you ask for."),
    strips.strips: tr("Write a paytable’s strips as a table, for a spreadsheet or another engine."),
    sharing.pack: tr("Write a machine, with its tables and art, as one .luckyqt file to share."),
    sharing.install: tr("Copy a machine into the drop-in folder, or update it there."),
    sharing.uninstall: tr("Take a machine out of the drop-in folder. Its wallet is kept."),
}
for command, purpose in _COMMANDS.items():
    app.command(help=purpose)(command)
app.add_typer(bingo.app, name="bingo")


@app.callback(
    invoke_without_command=True,
    help=tr(
        "A slot machine for play money. With no command, opens the window. "
        "With only a .luckyqt file, offers to play or install it."
    ),
)
def luckyqt(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help=tr("Show the version."))] = False,
    no_plugins: Annotated[
        bool, typer.Option("--no-plugins", help=tr("Use only the bundled plugins."))
    ] = False,
) -> None:
    options.run.bundled_only = no_plugins
    if version:
        say(f"LuckyQt {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.play()
