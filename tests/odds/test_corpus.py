"""Other people's games have the return that was published for them."""

import json

import pytest
import tomli

from helpers.random_games import paytable_of
from luckyqt import load_paytable
from luckyqt.odds.analysis import exact_return, headline
from luckyqt.odds.budget import Budget

AMPLE_SECONDS = 10_000
CASCADES = ["gonzos-quest", "win-storm", "100-burning-brilliants"]


@pytest.fixture
def corpus(reference):
    expected = json.loads((reference / "corpus/expected.json").read_text("utf-8"))
    return {name: (reference / "corpus" / f"{name}.toml", own) for name, own in expected.items()}


def percent(published):
    return pytest.approx(float(published.removesuffix("%")), abs=1e-6)


def return_of(paytable):
    return 100 * exact_return(paytable, time=Budget(AMPLE_SECONDS))


def test_each_game_without_a_cascade_has_its_published_return(corpus):
    games = {name: game for name, game in corpus.items() if name not in CASCADES}
    found = {name: return_of(load_paytable(file)) for name, (file, _) in games.items()}
    assert found == {name: percent(own["published_rtp"]) for name, (_, own) in games.items()}
    assert len(found) == 86


def test_and_with_all_its_paylines(corpus):
    found, expected = {}, {}
    for name, (file, own) in corpus.items():
        if paylines := own.get("all_paylines"):
            game = tomli.loads(file.read_text("utf-8"))
            if name == "aztec-gold":  # Its figure takes the prizes to be stakes, not credits.
                bonus = game["features"][-1]
                bonus["draw"] = {str(int(p) * len(paylines)): n for p, n in bonus["draw"].items()}
            game |= {"paylines": paylines, "cost": len(paylines)}
            found[name] = return_of(paytable_of(game))
            expected[name] = percent(own["all_paylines_rtp"])
    assert found and found == expected


def test_the_quickest_cascade_has_its_published_return(corpus):
    file, own = corpus["gonzos-quest"]
    assert return_of(load_paytable(file)) == percent(own["published_rtp"])


def test_each_game_in_format_1_is_exact_in_all_its_headline(corpus):
    methods = {
        name: headline(load_paytable(file), time=Budget(AMPLE_SECONDS)).summary()["method"]
        for name, (file, own) in corpus.items()
        if own["format"] == 1
    }
    assert methods == dict.fromkeys(methods, "exact") and len(methods) == 52
