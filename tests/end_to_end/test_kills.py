"""Real processes, really killed, and really running at the same time."""

import sqlite3
import subprocess
import time
from contextlib import closing
from random import Random

from helpers import LUCKYQT, play_text

ROUND = "bet\nspin\nstop 1\nstop 2\nstop 3\n"
CREDITS = 100_010


def start_playing(script):
    with script.open() as moves:
        command = [*LUCKYQT, "play", "--text", "--json"]
        return subprocess.Popen(command, stdin=moves, stdout=subprocess.PIPE, text=True)


def audit(home):
    """Check that the rounds add up to the wallet and the statistics, and count them."""
    (answer,) = play_text(["stats"])
    with closing(sqlite3.connect(home / "wallets.sqlite3")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        rounds = connection.execute("SELECT stake, won, balance FROM rounds ORDER BY id").fetchall()
    balance = CREDITS
    for stake, won, after in rounds:
        balance += int(won) - int(stake)
        assert int(after) == balance
    assert (answer["credits"], answer["wins"] + answer["losses"]) == (balance, len(rounds))
    return len(rounds)


def test_a_kill_at_any_moment_neither_loses_nor_doubles_a_round(home, tmp_path):
    play_text([f"add {CREDITS - 10}"])
    script, random, stored = tmp_path / "moves", Random(7), 0
    script.write_text(ROUND * 5_000)
    for _ in range(12):
        with start_playing(script) as process:
            answers = [process.stdout.readline() for _ in range(random.randint(1, 20))]
            time.sleep(random.random() * 0.01)
            process.kill()
            answers += process.stdout.readlines()
        acknowledged = (len(answers) + 3) // 5
        before, stored = stored, audit(home)
        # One more is stored if the kill fell between a spin's commit and its answer.
        assert stored - before in (acknowledged, acknowledged + 1)


def test_copies_playing_at_once_lose_nothing(home, tmp_path):
    play_text([f"add {CREDITS - 10}"])
    (tmp_path / "moves").write_text(ROUND * 40)
    for process in [start_playing(tmp_path / "moves") for _ in range(3)]:
        assert process.communicate()[0].count('"error": null') == 200
    assert audit(home) == 120
