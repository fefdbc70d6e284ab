from dataclasses import dataclass

import pytest
import tomli

from helpers import REFERENCE_GAMES
from helpers.solving import sample_only, without_solvers
from luckyqt import LuckyQtError, load_paytable
from luckyqt.odds.analysis import exact_return
from luckyqt.odds.budget import Budget
from luckyqt.odds.tuning import slopes
from luckyqt.odds.tuning.search import Request
from luckyqt.odds.tuning.targets import Targets
from luckyqt.odds.wager import wager_on
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.tuned_copy import tune_to_file

STRIPS = [[*"aabsbcacbc"], [*"abcsbbacac"], [*"cabscabbca"]]
BONUS_GAME = f"""format = 2
rows = 2
reels = {STRIPS}
rules = [{{ kind = "lines", pays.a.3 = 12, pays.b.3 = 9, pays.c.3 = 6 }}]
[free_spins]
symbol = "s"
awards.2 = 2
retrigger = false
"""


@dataclass
class Tuning:
    original: object
    copy: object
    result: object
    keys: dict


@pytest.fixture
def tune(tmp_path, monkeypatch):
    def tune(name, rtp, by="weights", which=None, **ranges):
        if str(name).endswith("game.toml"):  # Few stops need few spins.
            monkeypatch.setattr(slopes, "_SPINS", 20_000)
        loaded, out = Registry(SettingsFile()).load(str(name)), tmp_path / "new.toml"
        request = Request(Targets(rtp, **ranges), by, which)
        result = tune_to_file(loaded.paytable, loaded.origin, request, out, Budget(600))
        original, copy = loaded.paytable, load_paytable(out)
        assert (copy.id, copy.rules, copy.features) == ("new", original.rules, original.features)
        assert copy.fingerprint == result.found.paytable.fingerprint
        if not result.after.rtp.interval:
            assert abs(exact_return(copy) - rtp) <= 0.0001
        return Tuning(original, copy, result, tomli.loads(out.read_text("utf-8")))

    return tune


def bonus_drift(tuning):
    return float(tuning.result.after.trigger_chance) / float(tuning.result.before.trigger_chance)


@pytest.mark.parametrize("game", REFERENCE_GAMES)
def test_reference_games_need_few_changes(reference, tune, game):
    tuning = tune(reference / "paytables" / f"{game}.toml", 0.92)
    pairs = [*zip(tuning.original.reels, tuning.copy.reels, strict=True)]
    assert all(old.symbols == new.symbols and min(new.weights) > 0 for old, new in pairs)
    changes = [a != b for old, new in pairs for a, b in zip(old.weights, new.weights, strict=True)]
    assert 1 <= sum(changes) <= 10


def test_a_hit_frequency_range_is_kept_and_the_art_comes_along(tune, tmp_path):
    tuning = tune("diamond-bars", 0.9, hits=(0.22, 0.24))
    assert 0.22 <= tuning.result.after.hit_frequency.value <= 0.24
    assert (tmp_path / "art/diamond-bars/bell.svg").exists()


@pytest.mark.parametrize("by", ["weights", "strips"])
@pytest.mark.parametrize("weights", ["", "weights = [\n  [5, 5], # left\n  [5, 5], # right\n]\n"])
def test_comments_survive(tune, toml, tmp_path, by, weights):
    text = f'# top\nreels = [["a", "b"], ["a", "b"]] # strips\n{weights}\n[[rules]] # rule\n'
    text += 'kind = "lines"\npays.a = { 2 = 3 } # best\npays.b = { 2 = 1 }\n'
    tune(toml(text), 0.9, by)
    written = (tmp_path / "new.toml").read_text()
    lines = (text.replace(weights, "") if by == "strips" else text).splitlines()
    assert all(line[line.index("#") :] in written for line in lines if "#" in line)


@pytest.mark.parametrize("by", ["weights", "strips"])
def test_a_deviation_can_be_aimed_for(tune, toml, by):
    tuning = tune(toml(BONUS_GAME), 0.95, by, std_dev=(2.95, 3.1))
    assert (
        tuning.result.before.std_dev.value < 2.9
        and 2.95 <= tuning.result.after.std_dev.value <= 3.1
    )


def test_the_bonus_frequency_is_held_and_the_result_repeats(tune):
    tuning = tune("sunken-gold", 0.85, "strips")
    assert 1 / 1.05 <= bonus_drift(tuning) <= 1.05 and not tuning.result.warning()
    assert tune("sunken-gold", 0.85, "strips").keys == tuning.keys


def test_a_bonus_frequency_that_cannot_be_held_gets_a_warning(tune, toml):
    text = (
        'reels = [["a", "s"], ["a", "s"]]\nrules = [{ kind = "scatter", symbol = "s", pays.2 = 2 }]'
    )
    tuning = tune(toml(f'{text}\nfree_spins = {{ symbol = "s", awards.2 = 1 }}'), 1.2)
    assert bonus_drift(tuning) == pytest.approx(1.5, abs=0.001)
    assert "came 1 in 4.00, and now come 1 in 2.67" in tuning.result.warning()


@pytest.mark.parametrize("by", ["weights", "strips"])
def test_the_free_strips_alone_can_be_tuned(tune, toml, by):
    path = toml(BONUS_GAME)
    tuning = tune(path, float(exact_return(load_paytable(path))) + 0.03, by, "free")
    assert tuning.copy.reels == tuning.original.reels != tuning.copy.free_reels


def test_the_free_strips_change_only_if_the_base_ones_are_not_enough(tune, toml):
    game = BONUS_GAME.replace('"lines",', '"lines", during = "free",')
    own_strips = f"reels = {STRIPS}\n"
    tuning = tune(toml(BONUS_GAME + own_strips), 1)
    assert tuning.copy.free_reels == tuning.original.free_reels
    tuning = tune(toml(game + own_strips), 0.3)
    assert tuning.copy.free_reels != tuning.original.free_reels and not tuning.result.warning()


def test_tuning_by_strips_leaves_no_weights_and_no_table(tune, toml, tmp_path):
    toml("\n".join(map(",".join, zip(*STRIPS, strict=True))), "strips.csv")
    weights = f"weights = {[[3, 1, 2, 1, 1, 2, 1, 1, 4, 1]] * 3}\n"
    game = BONUS_GAME.replace(f"{STRIPS}\n", f'"strips.csv"\n{weights}') + weights
    tuning = tune(toml(game), 0.95, "strips")
    assert "weights" not in tuning.keys | tuning.keys["free_spins"]
    assert not (tmp_path / "strips.csv").exists()
    assert "The weights were first turned into stops" in next(tuning.result.notes())


def test_strips_that_are_to_stay_as_they_are_cannot_lose_their_weights(tune, toml):
    game = BONUS_GAME.replace("rows = 2", f"rows = 2\nweights = {[[2] + [1] * 9] * 3}")
    with pytest.raises(LuckyQtError, match="The other strips have weights"):
        tune(toml(game), 0.9, "strips", "free")


def test_the_return_of_bought_free_spins_is_shown(tune, toml):
    tuning = tune(toml(BONUS_GAME + "buy = { price = 9, spins = 10 }"), 1)
    [(_, *shown)] = (row for row in tuning.result.comparison().rows if "bought" in row[0])
    for entry, own in zip(shown, (tuning.original, tuning.copy), strict=True):
        assert entry.value == pytest.approx(float(exact_return(own, wager_on(own, bought=True))))
    assert shown[0] != shown[1]


def test_features_and_what_only_free_spins_pay_are_counted(tune, toml):
    feature = "features = [{ kind = 'multiplier', during = 'free', draw = { 1 = 3, 2 = 1 } }]\n"
    rule = '{ kind = "lines", during = "free", pays.b.2 = 4 }, '
    game = BONUS_GAME.replace("rules = [", f"{feature}rules = [{rule}")
    tuning = tune(toml(game.replace("retrigger = false", "retrigger_awards.3 = 1")), 1.5)
    assert float(tuning.result.after.rtp) == pytest.approx(1.5, abs=1e-4)
    assert 1 / 1.05 <= bonus_drift(tuning) <= 1.05


def test_a_game_that_no_solver_fits_is_tuned_by_sampling(tune, toml, monkeypatch):
    without_solvers(monkeypatch)
    sample_only(monkeypatch, 100_000)
    tuning = tune(toml(BONUS_GAME), 0.85, "strips")
    monkeypatch.undo()
    low, high = tuning.result.after.rtp.interval
    assert low <= exact_return(tuning.copy) <= high and low <= 0.85 <= high < low + 0.07
    assert any("tuned by sampling" in note for note in tuning.result.notes())
    assert " to " in str(tuning.result.comparison().rows[0][2])
