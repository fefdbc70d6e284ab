"""Today's code gives what each release gave. It may add keys, but not to bingo's version 1."""

import json

import pytest
from compatibility import bingo_exchanges
from compatibility.transcripts import STEP_KINDS, SUBJECTS, machine_of, transcript_of

from helpers import run


def command(*arguments, stdin=""):
    """Quicker than the one in `transcripts.py`, which has to run without our helpers."""
    result = run(*arguments, stdin=stdin)
    assert result.returncode == 0, result.stderr
    return result.stdout


def recorded(release, name):
    return json.loads(transcript_of(release, name).read_text("utf-8"))


def without_new_keys(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in then.keys() & now.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


@pytest.mark.parametrize(
    ("release", "name", "part"),
    [
        (release, name, part)
        for release, subjects in SUBJECTS.items()
        for name, parts in subjects.items()
        for part in parts
    ],
)
def test_each_machine_plays_as_it_did(release, name, part, monkeypatch):
    monkeypatch.setattr("compatibility.transcripts.command", command)
    then = recorded(release, name)[part.__name__]
    assert without_new_keys(part(machine_of(release, name)), then) == then


@pytest.mark.parametrize("name", ["star-trail", "sunken-gold", "every-key"])
def test_the_transcripts_take_in_free_spins(name):
    assert any(len(round["spins"]) > 1 for round in recorded("1.0", name)["play"]["rounds"])


def test_the_transcripts_take_in_every_kind_of_step():
    assert {*recorded("1.1", "every-feature")["steps"]["kinds"]} == {*STEP_KINDS.split()}


def test_the_bingo_host_says_what_it_said_in_version_1():
    assert bingo_exchanges.with_the_host() == recorded("1.0", "bingo-host")


def test_the_bingo_host_says_what_it_said_in_version_2():
    then = recorded("1.1", "bingo-host")
    assert without_new_keys(bingo_exchanges.with_the_host_in_stages(), then) == then


@pytest.mark.parametrize("release", SUBJECTS)
def test_the_bingo_player_answers_each_releases_host_as_it_did(release):
    now = bingo_exchanges.with_the_player(recorded(release, "bingo-host"))
    then = recorded(release, "bingo-player")
    assert now["sent"] == then["sent"]
    assert without_new_keys(now["printed"], then["printed"]) == then["printed"]
