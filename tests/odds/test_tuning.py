import re

import pytest

from helpers import REFERENCE_GAMES, SMALL_GAME, refusal, run_json
from luckyqt import load_paytable
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.tuned_copy import tune_to_file


def tune(name, rtp, out, hits=None):
    registry = Registry(SettingsFile())
    loaded = registry.load(str(name))
    odds = tune_to_file(loaded.paytable, loaded.paths, loaded.rule_kinds, rtp, hits, out)
    tuned = load_paytable(out)
    assert abs(odds.rtp.value - rtp) <= 0.0001
    assert (tuned.id, tuned.rules) == (out.stem, loaded.paytable.rules)
    pairs = list(zip(loaded.paytable.reels, tuned.reels, strict=True))
    assert all(old.symbols == new.symbols and min(new.weights) > 0 for old, new in pairs)
    changed = sum(
        a != b for old, new in pairs for a, b in zip(old.weights, new.weights, strict=True)
    )
    return odds, changed


@pytest.mark.parametrize("game", REFERENCE_GAMES)
def test_reference_games_need_few_changes(reference, tmp_path, game):
    _, changed = tune(reference / "paytables" / f"{game}.toml", 0.92, tmp_path / "new.toml")
    assert 1 <= changed <= 10


def test_a_hit_frequency_range_is_kept_and_the_art_comes_along(tmp_path):
    odds, _ = tune("diamond-bars", 0.9, tmp_path / "new.toml", hits=(0.22, 0.24))
    assert 0.22 <= odds.hit_frequency.value <= 0.24
    assert (tmp_path / "art/diamond-bars/bell.svg").exists()


@pytest.mark.parametrize("weights", ["", "weights = [\n  [5, 5], # left\n  [5, 5], # right\n]\n"])
def test_comments_survive(toml, tmp_path, weights):
    text = f'# top\nreels = [["a", "b"], ["a", "b"]] # strips\n{weights}\n[[rules]] # rule\n'
    text += 'kind = "lines"\npays.a = { 2 = 3 } # best\npays.b = { 2 = 1 }\n'
    tune(toml(text), 0.9, tmp_path / "new.toml")
    written = (tmp_path / "new.toml").read_text()
    assert all(line[line.index("#") :] in written for line in text.splitlines() if "#" in line)


def test_a_paytable_made_in_python_is_tuned_to_a_file(tmp_path):
    tuned = run_json("tune", "lucky-sevens", "--rtp", "95%", "--out", tmp_path / "mine.toml")
    assert tuned == run_json("odds", tmp_path / "mine.toml")
    assert tuned["rtp"] == pytest.approx(0.95, abs=0.0001)


def test_the_house_edition_has_the_same_pays():
    house = load_paytable("lucky-sevens-house")
    assert (house.name, house.rules) == ("Lucky Sevens: House Edition", load_paytable().rules)
    assert run_json("odds", house.id)["rtp"] == pytest.approx(0.95, abs=0.0001)


@pytest.mark.parametrize(
    ("rtp", "message"), [(5000, "out of reach. The nearest was"), ("x", "not a percentage")]
)
def test_a_bad_target_writes_nothing(tmp_path, rtp, message):
    assert message in refusal("tune", "--rtp", rtp, "--out", tmp_path / "new.toml")
    assert not (tmp_path / "new.toml").exists()


def test_the_original_is_never_overwritten(toml):
    path = toml(SMALL_GAME)
    assert "is the original" in refusal("tune", path, "--rtp", 60, "--out", path)
    assert path.read_text() == SMALL_GAME


def test_a_far_target_reports_nearly_the_most_that_the_pays_allow(tmp_path):
    message = refusal("tune", "--rtp", 10**9, "--out", tmp_path / "new.toml")
    assert 1_150 < float(re.search(r"([\d.]+)%", message)[1]) < 1_200
