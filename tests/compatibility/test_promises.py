"""What a release has promised. Add to these tests; never change what they already expect."""

import json
import shutil
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

from compatibility.api import public_api

from helpers import play_text
from luckyqt import load_paytable
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.odds.analysis import analyse
from luckyqt.storage.database import Database
from luckyqt.storage.history import export_csv
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet

RELEASE = Path(__file__).parents[1] / "fixtures/release-1.0"


def test_the_public_api_is_as_pinned():
    pinned = set(Path(__file__).with_name("api.txt").read_text(encoding="utf-8").splitlines())
    current = set(public_api())
    assert pinned - current == set(), "these promises are broken"
    assert current - pinned == set(), "pin these in api.txt, or make them private"


def test_a_1_0_wallet_opens_whole_with_its_unseen_round(home, tmp_path):
    shutil.copytree(RELEASE / "home", home)
    assert play_text(["stats"]) == [
        {
            "credits": 10**25 + 34,
            "bet": 0,
            "spinning": False,
            "window": [["plum", "lemon", "plum"]],
            "won": 9,
            "error": None,
            "wins": 2,
            "losses": 1,
            "average_net": 8,
        }
    ]
    export_csv(
        StoredWallet(Database.of_user(), "lucky-sevens", load_paytable()), tmp_path / "a.csv"
    )
    rows = [
        line.split(",") for line in (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[1:]
    ]
    assert [(row[1], row[5]) for row in rows] == [("1", "0"), ("2", "24"), ("2", "0"), ("2", "9")]


def test_1_0_settings_open_whole(home):
    shutil.copytree(RELEASE / "home", home)
    stored, file = json.loads((home / "settings.json").read_text()), SettingsFile()
    assert (stored.pop("version"), file.notice) == (1, "")
    assert {key: asdict(file.current)[key] for key in stored} == stored


def test_1_0_paytables_keep_their_odds_and_their_statistics():
    paytable = load_paytable(RELEASE / "every-key.toml")
    assert (analyse(paytable).rtp.value, paytable.fingerprint) == (
        Fraction(613, 224),
        "4fae6be9056e2384",
    )
    assert (paytable.max_bet, paytable.starting_credits, paytable.symbols["a"].label) == (
        5,
        77,
        "Ace",
    )
    assert analyse(load_paytable(RELEASE / "patterns.toml")).rtp.value == Fraction(3, 4)


def test_1_0_seeds_and_printed_cards_are_the_same():
    moves = ["max", "spin", "stop 1", "stop 2", "stop 3"]
    assert play_text(moves, "--seed", 10)[-1]["window"] == [["seven", "orange", "lemon"]]
    assert paper_card("ABC234", 1) == (
        (5, 25, 42, 56, 73),
        (8, 30, 40, 49, 64),
        (9, 27, 0, 60, 63),
        (6, 17, 32, 48, 66),
        (14, 21, 31, 46, 61),
    )
