import os
import sys

import pytest

from helpers import play_text, refusal, run

ROUND = ["bet", "spin", "stop 3", "stop 1", "stop 2"]


def test_each_line_is_answered():
    answers = play_text([*ROUND, "stats", "quit", "bet"], "--seed", 3)
    assert [answer["spinning"] for answer in answers] == [False, True, True, True, False, False]
    assert answers[3] == {
        "credits": 9,
        "bet": 1,
        "spinning": True,
        "window": None,
        "won": 0,
        "error": None,
    }
    last = answers[-1]
    assert (len(last["window"][0]), last["credits"], last["bet"]) == (3, 9 + last["won"], 0)
    assert (last["wins"] + last["losses"], last["average_net"]) == (1, last["won"] - 1)


@pytest.mark.usefixtures("new_pythons")
def test_a_seed_repeats_the_game_and_stores_nothing(home):
    games = [play_text(ROUND * 8, "--seed", seed) for seed in (0, 0, 1)]
    assert games[0] == games[1] != games[2]
    assert not home.exists()


def test_bad_lines_are_refused_and_change_nothing():
    lines = [
        "",
        "dance",
        "stop 1",
        "stop",
        "stop x",
        "add 0",
        "add -1",
        "add 1.5",
        "add 1 2",
        "bet 2",
    ]
    answers = play_text(lines)
    assert len(answers) == len(lines)
    assert all(answer["error"] and answer["credits"] == 10 for answer in answers)


def test_a_script_saved_on_windows_is_read():
    assert play_text(["\ufeffBet\r"])[0]["bet"] == 1


def test_credits_longer_than_pythons_usual_digit_limit_are_kept():
    run("play", "--text", stdin="add 1" + "0" * 5000)
    assert f"Credits 1{'0' * 4998}10," in run("play", "--text").stdout


def test_a_round_left_turning_is_shown_at_the_next_start():
    play_text(["max", "spin"])
    (answer,) = play_text(["stats"])
    assert answer["window"]
    assert (answer["credits"], answer["spinning"]) == (7 + answer["won"], False)


def test_an_unknown_paytable_gets_a_suggestion():
    assert "Did you mean “lucky-sevens”" in refusal("play", "lucky-seven", "--text")


def test_an_unusable_data_folder_is_named(home):
    home.write_text("a file")
    assert str(home) in refusal("play", "--text")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_explained():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    assert "no display" in refusal(env={k: v for k, v in os.environ.items() if k not in hidden})
