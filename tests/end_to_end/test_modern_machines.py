"""Machines with features in real processes, and every such game of the reference in both places."""

import json
import sqlite3
import subprocess
import time
from contextlib import closing
from random import Random

import pytest
import tomli

from helpers import LUCKYQT, play_text, run
from luckyqt import FixedDraws, FixedOutcomes, SlotMachine, load_paytable
from luckyqt.cli.text_game import TextGame
from luckyqt.testing import check_paytable, open_window

START = 1_000_000
# Nearly every round has a cascade or respins, and one in nine wins the jackpot.
GAME = f"""format = 2
rows = 2
cost = 7
starting_credits = {START}
reels = [["a", "coin", "b"], ["a", "b", "coin"]]
rules = [{{ kind = "anywhere", pays.a.2 = 3, pays.b.3 = 1 }}]
features = [
  {{ kind = "cascade", multipliers = [1, 2] }},
  {{ kind = "hold_and_spin", values.coin = 2, at_least = 1, draw = {{ coin = 1, none = 4 }} }},
  {{ kind = "jackpot", name = "Pot", match = ["a", "a"], credits = 50, grows = 9.5 }},
]
"""
ROUND = "bet\nspin\nstop 1\nstop 2\n"


def playing(file, **pipes):
    command = [*LUCKYQT, "play", file, "--text", "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **pipes)


def audit(home, file):
    """Play every stored round again, in order, on one machine. Returns how many there are."""
    (answer,) = play_text(["stats"], file)
    with closing(sqlite3.connect(home / "wallets.sqlite3")) as connection:
        rounds = connection.execute(
            "SELECT stops, draws, balance FROM rounds ORDER BY id"
        ).fetchall()
    machine = SlotMachine(
        load_paytable(file),
        outcomes=FixedOutcomes(spin for stops, _, _ in rounds for spin in json.loads(stops)),
        draws=FixedDraws(draw for _, draws, _ in rounds for draw in json.loads(draws)),
    )
    for _, _, balance in rounds:
        machine.bet_one()
        machine.spin()
        machine.stop_all()
        assert machine.credits == int(balance)
    assert (answer["credits"], answer["jackpots"]) == (machine.credits, machine.jackpots)
    assert answer["wins"] + answer["losses"] == len(rounds)
    return len(rounds)


def test_a_kill_in_a_cascade_or_respin_loses_and_doubles_nothing(home, toml):
    file, random, stored = toml(GAME), Random(7), 0
    script = toml(ROUND * 5_000, "moves")
    for _ in range(4):
        with script.open() as moves, playing(file, stdin=moves) as process:
            answers = [process.stdout.readline() for _ in range(random.randint(20, 60))]
            time.sleep(random.random() * 0.01)
            process.kill()
            answers += process.stdout.readlines()
        acknowledged = (len(answers) + 2) // 4
        before, stored = stored, audit(home, file)
        assert stored - before in (acknowledged, acknowledged + 1)


def test_a_round_killed_before_it_is_seen_is_told_with_its_steps_at_the_next_start(toml):
    file = toml(GAME.replace('"a", "coin", "b"', '"coin"'))
    with playing(file, stdin=subprocess.PIPE) as process:
        print("bet\nspin", file=process.stdin, flush=True)
        assert [json.loads(process.stdout.readline())["spinning"] for _ in "12"] == [False, True]
        process.kill()
    told = run("play", file, "--text").stdout
    assert "finished for you" in told and "coins hold. 3 respins left." in told
    won = int(told.split("You won ")[1].split(".")[0])
    assert f"Credits {START - 7 + won}, bet 0, Pot 50" in told


def test_copies_that_feed_one_jackpot_lose_nothing(home, toml):
    file, script = toml(GAME), toml(ROUND * 60, "moves")
    with script.open() as first, script.open() as second, script.open() as third:
        for process in [playing(file, stdin=moves) for moves in (first, second, third)]:
            assert process.communicate()[0].count('"error": null') == 240
    assert audit(home, file) == 180
    with closing(sqlite3.connect(home / "wallets.sqlite3")) as connection:
        growths = [
            json.loads(text)["Pot"] for (text,) in connection.execute("SELECT growths FROM rounds")
        ]
    assert max(growths) > 2_000_000 and growths != sorted(growths)


def test_buying_in_the_terminal():
    stops = [f"stop {reel}" for reel in range(1, 8)]
    answers = play_text(["bet", "buy", *stops], "firefly-grove", "--seed", 4)
    assert (answers[1]["credits"], answers[1]["spinning"]) == (1_400, True)
    assert answers[-1]["credits"] == 1_400 + answers[-1]["won"]
    told = run(
        "play", "firefly-grove", "--text", "--seed", 4, stdin="\n".join(["bet", "buy", *stops])
    )
    assert "The free spins cost 600." in told.stdout and "Free spin 10: " in told.stdout
    assert "no free spins to buy" in play_text(["buy"])[0]["error"]


@pytest.mark.parametrize("name", ["firefly-grove", "copper-canyon", "alchemists-book"])
def test_our_machines_are_sound(name):
    assert check_paytable(name, spins=200).theme.backdrop.is_file()


def test_every_format_2_game_of_the_reference_plays_in_the_window_and_the_terminal(
    qtbot, reference
):
    files = sorted(reference.glob("corpus/*.toml"))
    files = [file for file in files if tomli.loads(file.read_text("utf-8")).get("format") == 2]
    assert len(files) == 37
    for file in files:
        player = open_window(qtbot, file, seed=2)
        player.window.resize(640, 480)
        game = TextGame(SlotMachine(paytable := player.machine.paytable, seed=2))
        for _ in range(2):
            player.click("bet_one", "spin")
            player.finish_round()
            for line in ["bet", "spin", *(f"stop {n + 1}" for n in range(len(paytable.reels)))]:
                words = game.in_words(game.answer(line))
        assert words.endswith(f"Credits {player.machine.credits}, bet 0"), file.name
        assert (player.machine.statistics.games, player.warnings) == (2, [])
        player.window.close()
