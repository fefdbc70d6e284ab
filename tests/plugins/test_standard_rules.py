from itertools import product
from random import Random

import pytest

from helpers import REFERENCE_GAMES
from luckyqt import Paytable, load_paytable
from luckyqt.engine.round import play_spin
from luckyqt.testing import check_paytable
from luckyqt_standard_rules import Lines, Ways

PAYS = {"W": {2: 4, 3: 50}, "a": {3: 10, 5: 100}, "b": {2: 1, 4: 30}}


def paid(rule, line):
    return [(pay.name, pay.credits, list(pay.reels)) for pay in rule.pay(tuple(line))]


@pytest.mark.parametrize(
    ("direction", "line", "pays"),
    [
        ("left", "aaaab", [("3 × a", 10, [0, 1, 2, 3])]),
        ("left", "WWWba", [("4 × b", 60, [0, 1, 2, 3])]),
        ("left", "WWWab", [("3 × W", 50, [0, 1, 2])]),
        ("left", "WWWWW", [("3 × W", 50, [0, 1, 2, 3, 4])]),
        ("left", "baaaa", []),
        ("both", "bbaaa", [("2 × b", 1, [0, 1]), ("3 × a", 10, [2, 3, 4])]),
        ("both", "aaaaa", [("5 × a", 100, [0, 1, 2, 3, 4])]),
        ("anywhere", "baWax", [("3 × a", 20, [1, 2, 3])]),
    ],
)
def test_lines(direction, line, pays):
    assert paid(Lines(PAYS, "W", 2, direction), line) == pays


def test_ways_multiply_and_light_only_their_run():
    reels = [list("aWb"), list("aab"), list("xax"), list("xxx"), list("aaa")]
    paytable = Paytable(id="w", rows=3, reels=reels, rules=[Ways({"a": PAYS["a"]}, "W")])
    (win,) = play_spin(paytable, [1] * 5).wins
    assert (win.credits, win.cells) == (40, ((0, 0), (0, 1), (1, 0), (1, 1), (2, 1)))


@pytest.mark.parametrize("direction", ["left", "both", "anywhere"])
def test_every_line_agrees_with_the_second_opinion(plain, direction):
    rule = Lines(PAYS, "W", 3, direction)
    keys = vars(rule) | {"pays": {s: {str(n): p for n, p in t.items()} for s, t in PAYS.items()}}
    for line in product("Wabx", repeat=6):
        assert sum(pay.credits for pay in rule.pay(line)) == plain.lines_pay(keys, line)


@pytest.mark.parametrize("game", REFERENCE_GAMES)
def test_reference_games_agree_on_random_windows(reference, plain, game):
    path, random = reference / "paytables" / f"{game}.toml", Random(game)
    paytable, table = load_paytable(path), plain.load(path)
    views = plain.views(table["reels"], table["rows"])
    for _ in range(1_000):
        stops = [random.randrange(len(reel)) for reel in views]
        columns = [view[stop] for view, stop in zip(views, stops, strict=True)]
        assert play_spin(paytable, stops).pay == plain.window_pay(table, columns)


@pytest.mark.parametrize(
    "name", ["lucky-sevens", "diamond-bars", "sunken-gold", "star-trail", "fortune-wheel"]
)
def test_bundled_machines_are_sound_and_have_their_own_art(name):
    paytable = check_paytable(name, spins=200)
    assert paytable.id == name
    assert all(art.image for art in paytable.symbols.values())
