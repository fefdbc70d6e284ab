import csv
import sqlite3
from contextlib import closing

import pytest

from helpers import stops_for
from luckyqt import FixedOutcomes, NotEnoughCreditsError, Paytable, SlotMachine, load_paytable
from luckyqt.storage import database as database_module
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.history import export_csv, tally
from luckyqt.storage.wallet import StoredWallet

WIN, LOSS = "orange orange orange", "plum lemon seven"


@pytest.fixture
def file(home):
    return home / "wallets.sqlite3"


def start(*spins, paytable=None):
    paytable = paytable or load_paytable()
    wallet = StoredWallet(Database.of_user(), paytable.id, paytable)
    outcomes = FixedOutcomes(stops_for(paytable, spin) for spin in spins)
    return SlotMachine(paytable, outcomes=outcomes, _wallet=wallet), wallet


def play(machine, bet=3):
    machine.set_bet(bet)
    machine.spin()
    machine.stop_all()


def exported(wallet, folder):
    export_csv(wallet, folder / "out.csv")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def test_a_later_start_resumes_and_new_game_starts_again(tmp_path):
    play(start(WIN)[0])
    machine, wallet = start()
    assert (machine.credits, machine.statistics.wins, next(tally(wallet)).balances) == (
        31,
        1,
        [10, 31],
    )
    machine.new_game()
    machine, wallet = start()
    assert (machine.credits, machine.statistics.games, next(tally(wallet)).balances) == (10, 0, [])
    assert [row["net"] for row in exported(wallet, tmp_path)] == ["21"]


def test_a_bet_not_spun_is_not_debited():
    start()[0].bet_max()
    assert start()[0].credits == 10


def test_an_unrevealed_round_is_hidden_and_then_shown_once(tmp_path):
    machine, wallet = start(WIN)
    machine.bet_max()
    machine.spin()
    assert (exported(wallet, tmp_path), next(tally(wallet)).balances, machine.statistics.games) == (
        [],
        [],
        0,
    )
    recovered = start()[0]
    assert (recovered.credits, recovered.last_round.won, recovered.statistics.wins) == (31, 24, 1)
    machine.stop_all()
    again = start()[0]
    assert (again.credits, again.last_round, again.statistics.wins) == (31, None, 1)


def test_two_copies_add_up_and_cannot_spend_the_same_credit():
    first, second = start(LOSS, LOSS)[0], start(LOSS)[0]
    second.set_bet(8)
    play(first)
    with pytest.raises(NotEnoughCreditsError):
        second.spin()
    play(second, 2)
    play(first, 1)
    assert (first.credits, first.statistics.losses) == (4, 3)


def test_credits_of_any_size_are_exact():
    machine = start(WIN)[0]
    machine.add_credits(10**40)
    play(machine, 10**39)
    assert start()[0].credits == 10**40 + 7 * 10**39 + 10


def test_an_edit_keeps_the_credits_but_not_the_statistics():
    usual = load_paytable()
    play(start(WIN)[0])
    machine = start(paytable=Paytable(id=usual.id, reels=usual.reels[::-1], rules=usual.rules))[0]
    assert (machine.credits, machine.statistics.games) == (31, 0)


def test_a_path_that_is_not_utf_8_can_have_a_wallet():
    assert StoredWallet(Database.of_user(), "caf\udce9", load_paytable()).notice == ""


def test_a_newer_schema_is_left_untouched(home, file):
    play(start(WIN)[0])
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    with pytest.raises(StorageError, match="newer"):
        start()
    assert (file.read_bytes(), list(home.iterdir())) == (before, [file])


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "readonly")]
)
def test_a_failing_disk_is_reported_and_takes_no_stake(monkeypatch, pragma, cause):
    machine = start(WIN)[0]
    machine.add_credits(10**1500)
    connect = database_module._connect

    def failing(path):
        connection = connect(path)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    machine.set_bet(10**1499)
    with monkeypatch.context() as patch:
        patch.setattr(database_module, "_connect", failing)
        with pytest.raises(StorageError, match=cause):
            machine.spin()
    assert not machine.spinning
    assert machine.credits + machine.stake == start()[0].credits == 10**1500 + 10


def test_a_symbol_is_never_exported_as_a_formula(tmp_path):
    rule = type(load_paytable().rules[0])({})
    machine, wallet = start(
        "=1+1 =1+1", paytable=Paytable(id="x", reels=[["=1+1"]] * 2, rules=[rule])
    )
    play(machine)
    assert exported(wallet, tmp_path)[0]["window"] == "'=1+1 =1+1"


def test_an_export_has_every_round_of_its_own_wallet_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr("luckyqt.storage.history._ROUNDS_IN_A_BATCH", 2)
    machine, wallet = start(*[WIN] * 5)
    other = start(*[LOSS] * 5, paytable=load_paytable("lucky-sevens-house"))[0]
    for bet in range(1, 6):
        play(machine, bet)
        play(other, 1)
    assert [row["bet"] for row in exported(wallet, tmp_path)] == [*"12345"]
