import sqlite3
from contextlib import closing

import pytest

from luckyqt import SlotMachine, load_paytable
from luckyqt.storage import schema
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.standings import standings
from luckyqt.storage.wallet import StoredWallet


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd #name?" / "wallets.sqlite3"


@pytest.fixture(scope="module")
def canyon():
    return load_paytable("copper-canyon")


def played(database, paytable, rounds=12):
    wallet = StoredWallet(database, "key", paytable)
    machine, wins = SlotMachine(paytable, seed=2, _wallet=wallet), []
    for _ in range(rounds):
        machine.set_bet(3)
        wins.append(machine.spin().won)
        for reel in range(len(paytable.reels)):
            machine.stop(reel)
    return machine, wins


def last(database, paytable, key="key"):
    return [*standings(database, key, paytable)][-1]


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_a_machine_never_played_has_its_starting_values_and_gets_no_file(path, canyon):
    assert last(Database(path), canyon) == (1_000, {"Mother Lode": 5_000}, 0)
    assert not path.parent.exists()


@pytest.mark.parametrize("on_disk", [False, True])
def test_it_agrees_with_the_machine_until_a_new_game(path, canyon, on_disk, monkeypatch):
    monkeypatch.setattr("luckyqt.storage.standings.ROUNDS_AT_A_STEP", 5)
    machine, wins = played(database := Database(path if on_disk else None), canyon)
    assert machine.jackpots["Mother Lode"] > 5_000 and max(wins) > 0
    assert last(database, canyon) == (machine.credits, machine.jackpots, max(wins))
    fresh = last(database, canyon, "another")
    machine.new_game()
    assert last(database, canyon) == fresh == (1_000, {"Mother Lode": 5_000}, 0)


def test_the_best_win_is_compared_as_a_number_of_any_size(path, canyon):
    played(Database(path), canyon, 3)
    for id, won in enumerate((99, 10**30 + 1, 10**30), 1):
        change(path, f"UPDATE rounds SET won = '{won}' WHERE id = {id}")
    assert last(Database(path), canyon).best_win == 10**30 + 1


def test_an_older_file_is_read_and_not_upgraded(path, canyon):
    path.parent.mkdir()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        schema.migrate(connection, 1)
        connection.execute("INSERT INTO wallets VALUES ('key', 1, '77')")
    before = path.read_bytes()
    assert last(Database(path), canyon) == (77, {"Mother Lode": 5_000}, 0)
    assert (path.read_bytes(), [*path.parent.iterdir()]) == (before, [path])


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        ("PRAGMA user_version = 99", "newer LuckyQt"),
        ("DROP TABLE jackpots", "cannot be read"),
        ("DELETE FROM wallets", "cannot be read"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(path, canyon, harm, words):
    played(Database(path), canyon, 1)
    change(path, harm) if harm else path.write_bytes(b"not a database" * 99)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=words):
        last(Database(path), canyon)
    assert (path.read_bytes(), [*path.parent.iterdir()]) == (before, [path])


def test_it_neither_waits_for_a_writer_nor_keeps_one_waiting(path, canyon):
    machine, wins = played(Database(path), canyon, 2)
    steps = standings(Database(path), "key", canyon)
    assert next(steps).balance == machine.credits
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert [next(steps) for _ in range(9)] == [None] * 9
    assert [*steps][-1].best_win == max(wins)
