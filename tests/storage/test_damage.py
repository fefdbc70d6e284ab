"""A damaged wallet keeps all that can be read, heals once, and says what was lost."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from helpers import run
from luckyqt import SlotMachine, load_paytable
from luckyqt.storage import salvage
from luckyqt.storage.database import DamagedFileError, Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.history import export_csv, tally
from luckyqt.storage.wallet import StoredWallet

PAGE, ROUNDS = 4096, 300
PAYTABLE = load_paytable()


def start(database=None, key="lucky-sevens"):
    wallet = StoredWallet(database or Database.of_user(), key, PAYTABLE)
    return SlotMachine(PAYTABLE, seed=1, _wallet=wallet), wallet


def play(machine, bet=3):
    machine.set_bet(bet)
    machine.spin()
    machine.stop_all()


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A wallet file of a million credits and some rounds, and the machine that played them."""
    path = tmp_path_factory.mktemp("sound") / "wallets.sqlite3"
    machine = start(Database(path))[0]
    machine.add_credits(10**6)
    for _ in range(ROUNDS):
        play(machine)
    return path, machine


@pytest.fixture
def file(home, sound):
    home.mkdir()
    return shutil.copyfile(sound[0], home / "wallets.sqlite3")


def overwrite(file, at, data):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(data)


def assert_healed_once(home):
    machine, wallet = start()
    machine.add_credits(3)
    play(machine)
    export_csv(wallet, home.parent / "history.csv")
    assert (wallet.notice, next(tally(wallet)).balances[-1]) == ("", machine.credits)
    assert len(list(home.glob("*.damaged-*"))) <= 1


@pytest.mark.parametrize(
    "filling",
    [bytes(PAGE), b"\xff" * PAGE, Random(1).randbytes(PAGE)],
    ids=["zeros", "ones", "noise"],
)
def test_any_one_page_costs_only_the_rounds_on_it(home, file, sound, filling):
    data, every_round = file.read_bytes(), query(file, "SELECT * FROM rounds")
    lost_in_all = 0
    for at in range(0, len(data), PAGE):
        shutil.rmtree(home)
        home.mkdir()
        file.write_bytes(data[:at] + filling + data[at + PAGE :])
        machine, wallet = start()
        assert (machine.credits, machine.statistics) == (sound[1].credits, sound[1].statistics)
        kept = query(file, "SELECT * FROM rounds")
        lost = ROUNDS - len(kept)
        assert {*kept} <= {*every_round}
        assert lost in (0, int.from_bytes(data[at + 3 : at + 5]))  # The page's count of rows.
        assert (f"{len(kept)} of 300 rounds" if lost else "all 300 rounds") in wallet.notice
        assert_healed_once(home)
        lost_in_all += lost
    assert lost_in_all == ROUNDS


def test_a_file_cut_anywhere_keeps_its_credits_and_the_rounds_before_the_cut(home, file, sound):
    data, counts = file.read_bytes(), []
    for length in range(2 * PAGE, len(data), PAGE + 700):
        shutil.rmtree(home)
        home.mkdir()
        file.write_bytes(data[:length])
        assert start()[0].credits == sound[1].credits
        counts += query(file, "SELECT count(*) FROM rounds")[0]
        assert_healed_once(home)
    assert (counts, counts[-1] > ROUNDS / 2) == (sorted(counts), True)


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        ("UPDATE totals SET wins = 'x'", "statistics were counted again"),
        ("UPDATE totals SET losses = -1", "statistics were counted again"),
        ("UPDATE totals SET losses = 1.5", "statistics were counted again"),
        ("UPDATE wallets SET game = 'x'", "after the last round that could be read"),
        ("UPDATE wallets SET balance = CAST(x'31ff' AS TEXT)", "after the last round"),
        ("PRAGMA user_version = 536870913", "all 300 rounds"),
        ("DELETE FROM wallets", "after the last round that could be read"),
        ("UPDATE rounds SET revealed = 0, stops = '7' WHERE id = 9", "299 of 300 rounds, and 1 is"),
    ],
)
def test_a_bad_row_is_rebuilt_or_left_out(home, file, sound, harm, told):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"PRAGMA ignore_check_constraints = ON; {harm}")
    machine, wallet = start()
    assert (machine.credits, machine.statistics) == (sound[1].credits, sound[1].statistics)
    assert told in wallet.notice
    assert_healed_once(home)


@pytest.mark.parametrize("symbols", ["{", "[1]", "[[1]]", "[]"])
def test_a_bad_round_that_only_an_export_meets_heals_too(home, file, tmp_path, symbols):
    query(file, f"UPDATE rounds SET symbols = '{symbols}' WHERE id = 7")
    with pytest.raises(DamagedFileError, match="299 of 300"):
        export_csv(start()[1], tmp_path / "out.csv")
    assert_healed_once(home)


def test_credits_added_after_the_last_round_are_kept_or_said_to_be_lost(file, sound):
    start()[0].add_credits(500)
    overwrite(file, 0, bytes(PAGE))
    assert start()[0].credits == sound[1].credits + 500
    overwrite(file, PAGE, bytes(PAGE))
    machine, wallet = start()
    assert machine.credits == sound[1].credits
    assert "Any that were added since are lost" in wallet.notice
    assert "Any other machine is back at its starting credits" in wallet.notice


def test_each_machine_gets_its_own_balance_back_however_long(file, sound):
    other = start(key="other")[0]
    other.new_game()
    other.add_credits(10**4000)
    play(other, 10**3000)
    other.set_bet(1)
    unseen = other.spin()
    overwrite(file, PAGE, bytes(PAGE))
    assert start()[0].credits == sound[1].credits
    again, wallet = start(key="other")
    assert (again.credits, again.last_round, wallet.game) == (other.credits + unseen.won, unseen, 2)


@pytest.mark.parametrize("seed", [*range(60), 1385, 1952, 2327])
def test_random_damage_heals_once(home, file, seed):
    random, size = Random(seed), file.stat().st_size
    for _ in range(random.choice([1, 3, 30])):
        # Headers, the schema and the small tables hold most of what can go wrong.
        page = random.randrange(random.choice([1, 5, size // PAGE])) * PAGE
        at = page + random.choice([random.randrange(120), PAGE - 1 - random.randrange(1200)])
        overwrite(file, at, random.randbytes(random.choice([1, 1, 1, 4, 40])))
    if "newer LuckyQt" in (trouble := first_use(home)):
        assert file.read_bytes()[60:64] != (1).to_bytes(4)
    else:
        assert "damaged" in trouble or not trouble
        assert_healed_once(home)


def first_use(home):
    try:
        machine, wallet = start()
        export_csv(wallet, home.parent / "history.csv")
        machine.add_credits(3)
        play(machine)
    except StorageError as error:
        return str(error)
    return wallet.notice


def test_a_file_that_is_no_database_is_set_aside(home, file):
    file.write_bytes(b"not a database" * 50)
    machine, wallet = start()
    (kept,) = home.glob("*.damaged-*")
    assert (kept.read_bytes(), machine.credits) == (b"not a database" * 50, 10)
    assert kept.name in wallet.notice
    assert "Nothing could be read" in wallet.notice


def test_an_emptied_file_gets_a_notice_once_and_a_new_one_none(file):
    file.write_bytes(b"")
    assert "was empty" in run("play", "--text").stderr
    assert run("play", "--text").stderr == ""
    file.unlink()
    assert run("play", "--text").stderr == ""


@pytest.mark.parametrize("data", [b"\xff" * 9000, b""], ids=["garbled", "emptied"])
def test_damage_during_play_loses_no_credits(file, sound, data):
    machine = start()[0]
    file.write_bytes(data)
    with pytest.raises(DamagedFileError):
        machine.bet_one()
    machine.add_credits(1)
    assert start()[0].credits == sound[1].credits + 1


def test_a_salvage_that_is_cut_off_is_done_again(file, sound, monkeypatch):
    def interrupted(connection):
        raise KeyboardInterrupt

    overwrite(file, 0, bytes(PAGE))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(salvage, "_history", interrupted)
        start()
    assert start()[0].credits == sound[1].credits


def test_a_salvage_never_undoes_what_another_copy_stored_meanwhile(file, sound, monkeypatch):
    def as_another_copy_heals_and_plays(connection):
        monkeypatch.setattr(salvage, "_history", history)
        assert run("play", "--text", stdin="add 7").returncode == 0
        return ""

    history = salvage._history
    overwrite(file, 0, bytes(PAGE))
    monkeypatch.setattr(salvage, "_history", as_another_copy_heals_and_plays)
    assert start()[0].credits == sound[1].credits + 7
