import re
import subprocess

import pytest
import tomli

from helpers import LUCKYQT, SMALL_GAME, refusal, run, run_json
from luckyqt import load_paytable


def test_a_paytable_made_in_python_is_tuned_to_a_file(tmp_path):
    tuned = run_json("tune", "lucky-sevens", "--rtp", "95%", "--out", tmp_path / "mine.toml")
    assert tuned == run_json("odds", tmp_path / "mine.toml")
    assert tuned["rtp"] == pytest.approx(0.95, abs=0.0001)


def test_the_house_edition_has_the_same_pays():
    house = load_paytable("lucky-sevens-house")
    assert (house.name, house.rules) == ("Lucky Sevens: House Edition", load_paytable().rules)
    assert run_json("odds", house.id)["rtp"] == pytest.approx(0.95, abs=0.0001)


def test_the_report_has_the_changes_and_the_figures_before_and_after(tmp_path):
    out, ranges = tmp_path / "new.toml", ("--bonus-every", "95-105")
    shown = run("tune", "sunken-gold", "--rtp", 94, "--by", "strips", *ranges, "--out", out).stdout
    before, after = run_json("odds", "sunken-gold"), run_json("odds", out)
    assert after["rtp"] == pytest.approx(0.94, abs=0.0001)
    assert 95 <= 1 / after["trigger_chance"] <= 105
    for key in ("rtp", "base_rtp", "feature_rtp", "hit_frequency"):
        assert re.search(f"{before[key]:.4%} +{after[key]:.4%}", shown)
    assert re.search(f"{before['std_dev']:.4f} +{after['std_dev']:.4f}", shown)
    assert re.search(f"132.2\\d? +{int(1 / after['trigger_chance'])}\\.", shown)
    changes = re.findall(r"(\d) +(\w+) +Number of stops +(\d+) +(\d+)", shown)
    old, new = load_paytable("sunken-gold"), load_paytable(out)
    assert sorted(changes) == sorted(
        (str(number), symbol, *map(str, counts))
        for number, pair in enumerate(zip(old.reels, new.reels, strict=True), 1)
        for symbol in old.symbols
        if len({*(counts := [reel.symbols.count(symbol) for reel in pair])}) > 1
    )


def test_names_do_not_stack(toml, tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    run_json(
        "tune",
        toml(f'name = "Mine (97.5%) (96%)"\nweights = {[[90, 70, 80]] * 3}\n{SMALL_GAME}'),
        "--rtp",
        95,
        "--out",
        first,
    )
    run_json("tune", first, "--std-dev", "1-9", "--rtp", 94.5, "--out", second)
    names = [tomli.loads(path.read_text())["name"] for path in (first, second)]
    assert names == ["Mine (95%)", "Mine (94.5%)"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rtp x", "not a percentage"),
        ("--rtp 95 --hit-frequency 90-110", "--hit-frequency: “90-110” is not a range"),
        ("--rtp 95 --std-dev 5-4", "--std-dev: “5-4” is not a range"),
        ("--rtp 95 --std-dev 4-inf", "--std-dev: “4-inf” is not a range"),
        ("--rtp 95 --bonus-every 150", "--bonus-every: “150” is not a range"),
        ("--rtp 95 --bonus-every 100-200", "no free spins"),
        ("--rtp 95 --reels free", "no free spins"),
        ("--rtp 95 --seconds 0", "The time ran out"),
    ],
)
def test_a_bad_target_writes_nothing(tmp_path, options, message):
    assert message in refusal("tune", *options.split(), "--out", tmp_path / "new.toml")
    assert not (tmp_path / "new.toml").exists()


def test_the_original_is_never_overwritten(toml):
    path = toml(SMALL_GAME)
    assert "is the original" in refusal("tune", path, "--rtp", 60, "--out", path)
    assert path.read_text() == SMALL_GAME


def test_a_terminal_is_asked_before_a_file_is_overwritten(terminal, toml):
    (keys, stdin), out = terminal, toml("old", "out.toml")
    keys.write(b"n\n")
    command = [*LUCKYQT, "tune", "--rtp", "95", "--out", out]
    result = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
    assert (result.returncode, out.read_text()) == (1, "old")
    assert "Overwrite it?" in result.stderr


def test_a_far_target_reports_nearly_the_most_that_the_pays_allow(tmp_path):
    message = refusal("tune", "--rtp", 10**9, "--out", tmp_path / "new.toml")
    assert "out of reach. The nearest was" in message and not (tmp_path / "new.toml").exists()
    assert 1_150 < float(re.search(r"([\d.]+)%", message)[1].replace(",", "")) < 1_200
