"""`luckyqt play`."""

import sys
from typing import Annotated

import typer

from luckyqt.cli.options import AsJson, Seed, load, print_json, run, say, warn
from luckyqt.cli.text_game import TextGame
from luckyqt.cli.window import open_window
from luckyqt.engine.machine import SlotMachine
from luckyqt.language import tr
from luckyqt.registry import DEFAULT_PAYTABLE
from luckyqt.storage.database import Database
from luckyqt.storage.wallet import StoredWallet


def play(
    paytable: Annotated[
        str | None, typer.Argument(help=tr("An installed id, or a .toml or .luckyqt file."))
    ] = None,
    seed: Seed = None,
    text: Annotated[bool, typer.Option("--text", help=tr("Play in the terminal."))] = False,
    as_json: AsJson = False,
) -> None:
    if text:
        _play_text(paytable or DEFAULT_PAYTABLE, seed, as_json)
    elif as_json:
        raise typer.BadParameter(tr("it needs --text."), param_hint="--json")
    else:
        open_window(paytable, seed, run.bundled_only)


def _play_text(name: str, seed: int | None, as_json: bool) -> None:
    loaded = load(name, seed)
    paytable = loaded.paytable
    database = Database.of_user() if seed is None else Database(None)
    wallet = StoredWallet(database, loaded.wallet_key, paytable)
    game = TextGame(SlotMachine(paytable, seed=seed, _wallet=wallet))
    warn(wallet.notice)
    if not as_json:
        say(tr("{name}. Commands: {commands}", name=paytable.name, commands=game.commands))
        say(game.greeting())
    for raw_line in sys.stdin:
        line = raw_line.removeprefix("\ufeff")  # Windows tools start a file with this mark.
        if line.strip().lower() == "quit":
            return
        answer = game.answer(line)
        if as_json:
            print_json(answer)
        else:
            say(game.in_words(answer))
