"""Today's code gives what release 1.0 gave. It may add keys to its JSON, but not on the wire."""

import json

import pytest
from compatibility import bingo_exchanges
from compatibility.transcripts import FIXTURES, MACHINES, PARTS

from helpers import run


def command(*arguments, stdin=""):
    """Quicker than the one in `transcripts.py`, which has to run without our helpers."""
    result = run(*arguments, stdin=stdin)
    assert result.returncode == 0, result.stderr
    return result.stdout


def recorded(name):
    return json.loads((FIXTURES / f"release-1.0/transcripts/{name}.json").read_text("utf-8"))


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in then.keys() & now.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("name", MACHINES)
def test_each_machine_plays_as_it_did(name, part, monkeypatch):
    monkeypatch.setattr("compatibility.transcripts.command", command)
    then = recorded(name)[part]
    assert without_new_keys(PARTS[part](MACHINES[name]), then) == then


@pytest.mark.parametrize("name", ["star-trail", "sunken-gold", "every-key"])
def test_the_transcripts_take_in_free_spins(name):
    assert any(len(round["spins"]) > 1 for round in recorded(name)["play"]["rounds"])


def test_the_bingo_host_says_what_it_said():
    assert bingo_exchanges.with_the_host() == recorded("bingo-host")


def test_the_bingo_player_answers_a_1_0_host_as_it_did():
    now, then = bingo_exchanges.with_the_player(recorded("bingo-host")), recorded("bingo-player")
    assert now["sent"] == then["sent"]
    assert without_new_keys(now["printed"], then["printed"]) == then["printed"]
