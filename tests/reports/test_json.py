import json
import re

import pytest

from helpers import ROOT
from helpers.par_games import NAMES, game
from luckyqt.reports.json_sheet import json_sheet

FIGURE = {"value", "exact", "interval"}
TABLES_BY_NAME = re.compile(r"intervals|parts\[\]\.keys|free_spins\.\w*awards")


def documented(heading):
    page = (ROOT / "docs/par-sheet.md").read_text(encoding="utf-8")
    section = page.split(f"### {heading}\n")[1].split("\n#")[0]
    keys = set()
    for cell in re.findall(r"^\| (`.*?) \|", section, re.MULTILINE):
        first, *others = re.findall(r"`(.*?)`", cell)
        keys |= {first, *(first.rpartition(".")[0] * key.startswith(".") + key for key in others)}
    return keys


def keys_in(item, path=""):
    if isinstance(item, list):
        return {key for each in item for key in keys_in(each, f"{path}[]")}
    if not isinstance(item, dict) or item.keys() == FIGURE or TABLES_BY_NAME.fullmatch(path):
        return set()
    paths = {f"{path}.{key}".lstrip("."): value for key, value in item.items()}
    return {key for path, value in paths.items() for key in (path, *keys_in(value, path))}


def sheet(name):
    return json.loads(json_sheet(*game(name)), parse_constant=pytest.fail)


def test_the_manual_has_every_key_and_no_other():
    summary = documented("The summary")
    assert summary == {key for name in NAMES for key in keys_in(game(name)[1].summary())}
    assert documented("A figure") == FIGURE == sheet("weighted")["variance"].keys()
    assert summary | documented("The sheet") == {k for name in NAMES for k in keys_in(sheet(name))}


def test_every_key_of_the_first_release_is_kept():
    first_release = """
    format paytable.id paytable.name paytable.fingerprint paytable.cost method rtp
    base_rtp feature_rtp hit_frequency std_dev rtp_exact cycle intervals profit_chance variance
    top_win top_win_chance trigger_chance mean_free_spins rules[].rule rules[].kind rules[].base_rtp
    rules[].feature_rtp rules[].rtp combinations[].rule combinations[].kind combinations[].name
    combinations[].per_spin combinations[].base_rtp combinations[].feature_rtp combinations[].rtp
    distribution[].win distribution[].chance bands[].rounds bands[].range bands[].approximate
    reels[].symbols reels[].weights free_reels[].symbols free_reels[].weights"""
    assert {*first_release.split()} <= keys_in(sheet("weighted"))


@pytest.mark.parametrize("name", NAMES)
def test_the_hits_give_the_return_as_the_manual_says(name):
    own = sheet(name)
    spins = [1, own["trigger_chance"]["value"] * own["mean_free_spins"]["value"]]
    won = sum(h["per_spin"]["value"] * h["pay"]["value"] * spins[h["free"]] for h in own["hits"])
    assert won / own["stake"] == pytest.approx(own["rtp"])
