"""Upgrades, tried by adding steps to those that are released."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from helpers import ROOT
from luckyqt import SlotMachine, load_paytable
from luckyqt.storage import schema
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.migrations import SETTINGS_STEPS, WALLET_STEPS
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet

CREDITS = 10**25 + 34
NEWEST = len(WALLET_STEPS)
UPGRADE_AND_PLAY = """
import sys
from luckyqt.cli import main
from luckyqt.storage.migrations import WALLET_STEPS

def step(connection):
    connection.execute("PRAGMA cache_size = 1")  # So that the file itself is written to.
    connection.execute("ALTER TABLE rounds ADD COLUMN extra TEXT")
    connection.execute("UPDATE rounds SET extra = hex(zeroblob(200000))")
    print("half way", file=sys.__stdout__, flush=True)
    sys.stdin.readline()

WALLET_STEPS.append(step)
main()
"""


@pytest.fixture
def file(home):
    shutil.copytree(ROOT / "tests/fixtures/release-1.0/home", home)
    return home / "wallets.sqlite3"


@pytest.fixture
def add_steps():
    released = list(WALLET_STEPS), list(SETTINGS_STEPS)

    def add(*statements):
        WALLET_STEPS.extend(lambda db, sql=sql: db.execute(sql) for sql in statements)

    yield add
    WALLET_STEPS[:], SETTINGS_STEPS[:] = released


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return schema.version_of(connection), list(connection.iterdump())


def open_wallet():
    return StoredWallet(Database.of_user(), "lucky-sevens", load_paytable())


def play_a_round(wallet):
    machine = SlotMachine(wallet.paytable, seed=1, _wallet=wallet)
    machine.bet_one()
    machine.spin()
    machine.stop_all()


def test_new_columns_keep_every_round_and_a_copy_is_kept_first(file, home, add_steps):
    before = dump(file)
    add_steps(
        *(f"ALTER TABLE {t} ADD COLUMN extra TEXT" for t in ("rounds", "wallets", "totals")),
        "UPDATE wallets SET extra = 'in order'",
    )
    wallet = open_wallet()
    assert (wallet.notice, wallet.balance) == ("", CREDITS)
    play_a_round(wallet)
    assert (wallet.statistics.games, query(file, "SELECT count(*) FROM rounds")) == (4, [(5,)])
    assert query(file, "SELECT DISTINCT extra FROM wallets") == [("in order",)]
    (copy,) = home.glob("wallets.sqlite3.*")
    assert (copy.name.startswith("wallets.sqlite3.version-1-"), dump(copy)) == (True, before)
    assert dump(file)[0] == NEWEST + 4


def test_a_new_file_is_made_by_the_same_steps_and_needs_no_copy(home, add_steps):
    add_steps("ALTER TABLE rounds ADD COLUMN extra TEXT DEFAULT 'x'")
    play_a_round(open_wallet())
    assert query(home / "wallets.sqlite3", "SELECT extra FROM rounds") == [("x",)]
    assert [path.name for path in home.iterdir()] == ["wallets.sqlite3"]


@pytest.mark.parametrize("slip", ["ALTER TABLE round ADD x", "NONSENSE", "COMMIT", "SELECT ?"])
def test_a_faulty_step_changes_nothing_and_is_not_damage(file, home, add_steps, slip):
    before = file.read_bytes()
    add_steps("DELETE FROM rounds", slip)
    for _ in range(3):
        with pytest.raises(StorageError, match=r"made a mistake.*left as it was"):
            open_wallet()
    assert file.read_bytes() == before
    assert ["version-1" in copy.name for copy in home.glob("wallets.sqlite3.*")] == [True]


@pytest.mark.parametrize(
    ("sql", "values"),
    [
        ("SELECT nothing_like_it FROM rounds", ()),
        ("SELECT * FROM nowhere", ()),
        ("INSERT INTO wallets VALUES (1)", ()),
        ("INSERT INTO wallets VALUES ('a', 1, '-5')", ()),
        ("SELECT ?", ()),
        ("SELECT ?", (object(),)),
    ],
)
def test_a_slip_in_our_sql_is_never_taken_for_damage(file, home, sql, values):
    before = dump(file)
    mistake = pytest.raises(StorageError, match="made a mistake")
    with mistake, Database.of_user().transaction(write=True) as connection:
        connection.execute(sql, values)
    assert (dump(file), list(home.glob("*damaged*"))) == (before, [])


def test_nor_is_a_slip_in_our_python(file, home):
    with pytest.raises(ValueError, match="ours"), Database.of_user().transaction(write=True):
        int("ours")
    assert list(home.glob("*damaged*")) == []


@pytest.mark.parametrize(
    "harm", ["DROP TABLE totals", "PRAGMA user_version = 0", "PRAGMA user_version = -3"]
)
def test_a_file_that_is_not_as_its_version_says_is_salvaged(file, harm):
    query(file, harm)
    wallet = open_wallet()
    assert ("damaged" in wallet.notice, wallet.balance) == (True, CREDITS)
    assert query(file, "SELECT count(*) FROM rounds") == [(4,)]


def test_an_old_file_that_is_damaged_is_salvaged_and_then_upgraded(file, add_steps):
    query(file, "DROP TABLE totals")
    add_steps("ALTER TABLE totals ADD x", "ALTER TABLE rounds ADD y", "UPDATE rounds SET y = won")
    assert open_wallet().balance == CREDITS
    assert query(file, "SELECT y FROM rounds") == [("0",), ("24",), ("0",), ("9",)]


def upgrading():
    command = [sys.executable, "-c", UPGRADE_AND_PLAY, "play", "--text", "--json"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_kill_in_mid_migration_loses_nothing(file):
    before, size = dump(file), file.stat().st_size
    with upgrading() as process:
        assert process.stdout.readline() == "half way\n"
        assert file.stat().st_size > size
        process.kill()
    assert dump(file) == before
    with upgrading() as process:
        answer = json.loads(process.communicate("\nstats\n")[0].splitlines()[-1])
    assert (answer["credits"], answer["wins"], answer["losses"]) == (CREDITS, 2, 1)


def test_two_copies_upgrade_once(file):
    with upgrading() as first:
        assert first.stdout.readline() == "half way\n"
        with upgrading() as second:
            first.communicate("\n")
            assert json.loads(second.communicate("stats\n")[0])["credits"] == CREDITS


def test_settings_are_upgraded_in_order_and_a_copy_is_kept_first(file, home, add_steps):
    before = (home / "settings.json").read_bytes()
    SETTINGS_STEPS.append(lambda keys: keys | {"volume": 20})
    SETTINGS_STEPS.append(lambda keys: keys | {"volume": keys["volume"] + 1})
    settings = SettingsFile()
    assert (settings.current.volume, (home / "settings.json").read_bytes()) == (21, before)
    settings.change(bingo_cards=2)
    settings.change(bingo_cards=3)
    changed = {"version": len(SETTINGS_STEPS), "volume": 21, "bingo_cards": 3}
    assert json.loads((home / "settings.json").read_bytes()) == json.loads(before) | changed
    assert [copy.read_bytes() for copy in home.glob("settings.json.version-1-*")] == [before]


def test_a_faulty_settings_step_is_not_damage(file, home, add_steps):
    before = {path: path.read_bytes() for path in home.iterdir()}
    SETTINGS_STEPS.append(lambda keys: int("ours"))
    with pytest.raises(ValueError, match="ours"):
        SettingsFile()
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_no_two_tables_have_rows_alike_as_salvage_tells_them_apart_by_their_types(file):
    open_wallet()
    with closing(sqlite3.connect(file)) as connection:
        tables = schema.columns_of(connection).values()
    shapes = [tuple(column.type for column in columns) for columns in tables]
    assert len({*shapes}) == len(shapes) >= 3
