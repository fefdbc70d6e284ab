"""What each release has promised. Add to these tests; never change what they already expect."""

import csv
import json
import shutil
from contextlib import closing
from dataclasses import asdict
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest
from compatibility.api import public_api
from compatibility.bingo_exchanges import Guest
from compatibility.transcripts import FIXTURES, SUBJECTS
from websockets.sync.client import connect

from helpers import play_text, run
from luckyqt import FixedDraws, FixedOutcomes, load_paytable
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.files.evening_file import interrupted_evening
from luckyqt.bingo.files.own_patterns import own_patterns
from luckyqt.bingo.files.programme_file import last_programme_path, read_programme
from luckyqt.bingo.files.remembered import host_settings, printed_cards
from luckyqt.bingo.game.evening import Door
from luckyqt.bingo.net.threads import HostThread
from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.opening import open_unsaved
from luckyqt.drafts.workspace import unsaved_work
from luckyqt.odds.analysis import analyse
from luckyqt.registry import Registry
from luckyqt.storage.database import Database
from luckyqt.storage.history import export_csv
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.testing import check_cabinet, check_paytable, open_window

RELEASE_1_0, RELEASE_1_1 = FIXTURES / "release-1.0", FIXTURES / "release-1.1"
GOALPOSTS = (((0, 0), (1, 0), (2, 0)), ((0, 2), (1, 2)), ((0, 4), (1, 4), (2, 4)))


@pytest.fixture
def release():
    """Whose data folder `left` is, unless a test has a parameter of this name."""
    return "1.1"


@pytest.fixture
def left(release, home):
    """The data folder, as that release left it."""
    return shutil.copytree(FIXTURES / f"release-{release}/home", home)


def rows_of(file):
    return [*csv.DictReader(file.read_text("utf-8-sig").splitlines())]


def test_the_public_api_is_as_pinned():
    pinned = set(Path(__file__).with_name("api.txt").read_text(encoding="utf-8").splitlines())
    current = set(public_api())
    assert pinned - current == set(), "these promises are broken"
    assert current - pinned == set(), "pin these in api.txt, or make them private"


@pytest.mark.parametrize(
    ("release", "machine", "shown", "totals", "history"),
    [
        (
            "1.0",
            "lucky-sevens",
            {"credits": 10**25 + 34, "window": [["plum", "lemon", "plum"]], "won": 9},
            {"wins": 2, "losses": 1, "average_net": 8},
            {"game": "1 2 2 2", "won": "0 24 0 9"},
        ),
        (
            "1.1",
            "every-feature",
            {"credits": 1_047, "window": [[*"bbb"], [*"mac"]], "won": 58},
            {"wins": 3, "losses": 1, "average_net": 11.75, "jackpots": {"Grand": 50}},
            {"stake": "2 20 6 6", "won": "0 8 15 58", "free_spins": "0 3 0 0"},
        ),
    ],
    ids=["1.0", "1.1"],
)
def test_a_wallet_opens_whole_with_its_unseen_round(left, machine, shown, totals, history):
    at_rest = {"bet": 0, "spinning": False, "error": None}
    assert play_text(["stats"], machine) == [at_rest | shown | totals]
    export_csv(StoredWallet(Database.of_user(), machine, load_paytable(machine)), left / "a.csv")
    rows = rows_of(left / "a.csv")
    assert {key: " ".join(row[key] for row in rows) for key in history} == history


def test_an_unseen_round_keeps_its_draws_and_its_grown_jackpot(left):
    wallet = StoredWallet(Database.of_user(), "every-feature", load_paytable("every-feature"))
    round = wallet.recover()
    assert (round.draws, round.spins[0].jackpots[0].credits) == ((0, 1), 52)
    assert wallet.growth == {"Grand": 550_000}  # 7.5% of 34 credits, less the 2 that it paid.


@pytest.mark.parametrize("release", SUBJECTS)
def test_settings_open_whole(left):
    stored, file = json.loads((left / "settings.json").read_text()), SettingsFile()
    assert (stored.pop("version"), file.notice) == (1, "")
    assert {key: asdict(file.current)[key] for key in stored} == stored


def test_1_0_paytables_keep_their_odds_and_their_statistics():
    paytable = load_paytable(RELEASE_1_0 / "every-key.toml")
    assert (analyse(paytable).rtp.value, paytable.fingerprint) == (
        Fraction(613, 224),
        "4fae6be9056e2384",
    )
    assert (paytable.max_bet, paytable.starting_credits, paytable.symbols["a"].label) == (
        5,
        77,
        "Ace",
    )
    assert analyse(load_paytable(RELEASE_1_0 / "patterns.toml")).rtp.value == Fraction(3, 4)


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


def test_1_1_printed_cards_are_the_same(left):
    stored = SettingsFile().current
    assert printed_cards(stored, "ABC234", 75) == {*range(1, 41), 55}
    assert printed_cards(stored, "ABC234", 90) == {*range(1, 7)}
    for name, card in json.loads((RELEASE_1_1 / "cards.json").read_bytes()).items():
        code, balls, number = name.split("/")
        assert [*map(list, paper_card(code, int(number), int(balls)))] == card


@pytest.mark.parametrize("file", ["every-rule.toml", "every-rule.luckyqt"])
def test_a_1_1_paytable_opens_whole_with_its_tables_and_art(file):
    paytable = load_paytable(RELEASE_1_1 / file)
    assert (paytable.id, paytable.fingerprint) == ("every-rule", "99fefc6ad8c24a33")
    base, free = paytable.reels[2], paytable.free_reels[2]
    assert (base.symbols, base.weights) == ((*"asbw",), (3, 1, 2, 7))
    assert (free.symbols, free.weights) == ((*"bsa",), (2, 1, 5))
    for name, image in {"a": paytable.symbols["a"].image, "sky": paytable.theme.backdrop}.items():
        assert image.read_bytes() == (RELEASE_1_1 / f"{name}.svg").read_bytes()


def test_the_studio_recovers_1_1_work(left, tmp_path):
    registry = Registry(SettingsFile())
    kinds = Kinds(registry.rule_kinds.seen_by(False), registry.feature_kinds.seen_by(False), ())
    workspace, _, recovered = open_unsaved(*unsaved_work(), kinds)
    with closing(workspace):
        workspace.save(recovered, saved := tmp_path / "saved.toml")
    paytable, original = load_paytable(saved), load_paytable(RELEASE_1_1 / "every-rule.toml")
    assert (paytable.name, paytable.rules[0].pays) == ("Every Rule (copy)", {"a": {3: 11}})
    assert paytable.rules[1:] == original.rules[1:]
    assert [reel.weights for reel in paytable.reels] == [reel.weights for reel in original.reels]
    assert "An inline table of several lines" in saved.read_text("utf-8")


def test_1_1_patterns_and_programmes_open_whole(left):
    own = own_patterns()["goalposts"]
    assert (own.title, own.ways, own.need) == ("Goalposts", GOALPOSTS, 2)
    assert host_settings(SettingsFile().current).plan.stages[1].pattern == own
    (left / "bingo/patterns.toml").unlink()
    programme = read_programme(last_programme_path())
    house, last = programme.games
    assert (programme.title, house.name, house.variant) == ("Winter Bingo Night", "The house", 90)
    stages = [(stage.pattern.name, stage.prize) for stage in house.stages]
    assert stages == [("line", "Chocolates"), ("coverall", "The hamper")]
    assert (last.variant, last.skip_unused, last.stages[0].pattern) == (75, True, own)


def test_a_1_1_evening_has_its_results(left):
    assert run("bingo", "results", "--out", left / "a.csv").returncode == 0
    [row] = rows_of(left / "a.csv")
    expected = {"name": "The house", "prize": "Chocolates", "winner": "Table 4", "calls": "66"}
    assert {key: row[key] for key in expected} == expected


def test_a_1_1_evening_resumes_and_honours_the_card_that_it_signed(left):
    claim = json.loads((RELEASE_1_1 / "claim.json").read_bytes())
    evening = interrupted_evening().evening
    assert [plan.pattern_names for plan in evening.games_to_come] == ["goalposts"]
    evening.door = Door(0)  # Its own port may be taken here.
    with closing(HostThread(evening)) as host, connect(host.address, proxy=None) as connection:
        guest = Guest(connection, [])
        guest.send(type="resume", version=2, id=claim["id"])
        assert guest.until("joined")["cards"] == [claim["card"]]
        guest.send(**claim)
        over = guest.until("game_over")
    assert over["winners"] == [{"name": "Table 4", "card": claim["card"]}]
    assert (over["prize"], len(over["balls"]), over["balls"][-1]) == ("The hamper", 89, 58)


def test_a_1_1_plugin_loads_as_a_drop_in(left):
    # One spin in 8 pays 4, doubled or trebled, and the prize of 7.
    assert analyse(load_paytable("lanterns")).rtp.exact == Fraction(17, 8)


def test_a_1_1_plugin_passes_its_tests(left, qtbot, monkeypatch):
    monkeypatch.syspath_prepend(left / "plugins")
    plugins = [import_module("lantern")]
    paytable = check_paytable(left / "plugins/lanterns.toml", spins=50, plugins=plugins)
    check_cabinet(qtbot, "slides", paytable, plugins=plugins)
    chance = {"outcomes": FixedOutcomes([[0, 0, 0]]), "draws": FixedDraws([1])}
    player = open_window(qtbot, paytable, plugins=plugins, **chance)
    shown = []
    player.cabinet.step_shown.connect(lambda step: shown.append(step.kind))
    player.click("bet_one", "spin")
    player.finish_round()
    assert shown == ["land", "change", "win", "multiply", "bonus"]
    assert (player.machine.credits, player.warnings) == (10 - 1 + 4 * 3 + 7, [])
