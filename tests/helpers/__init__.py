"""What the tests share."""

import json
import subprocess
import sys
from pathlib import Path

from helpers import forks

ROOT = Path(__file__).parents[2]
LUCKYQT = [sys.executable, "-m", "luckyqt"]


def run(*arguments, stdin="", **options):
    """Run the real command: in a fork if that will do, or else in a new Python."""
    command = [*LUCKYQT, *map(str, arguments)]
    if forks.ENABLED and options.keys() <= {"cwd"}:
        return forks.run(command, stdin, **options)
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)


def run_json(*arguments, **options):
    result = run(*arguments, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*arguments, **options):
    """The message of a command that has to fail as a user's mistake does."""
    result = run(*arguments, **options)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


def play_text(lines, *arguments, **options):
    result = run("play", *arguments, "--text", "--json", stdin="\n".join(lines), **options)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def stops_for(paytable, symbols):
    """The stops that put `symbols`, a string of names, on the middle row."""
    return [reel.symbols.index(s) for reel, s in zip(paytable.reels, symbols.split(), strict=True)]


REFERENCE_GAMES = [
    "african-simba",
    "atkins-diet",
    "captains-treasure",
    "dolphins-pearl",
    "jewels",
    "manitoba",
    "plenty-on-twenty",
    "sizzling-hot",
]
SMALL_GAME = """reels = [["a", "b", "s"], ["a", "b", "s"], ["a", "b", "s"]]
[[rules]]
kind = "lines"
pays.a = { 2 = 1, 3 = 10 }
pays.b = { 3 = 5 }
pays.s = { 3 = 1 }
"""
