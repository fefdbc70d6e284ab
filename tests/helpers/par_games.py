"""Small games that between them fill every table of a PAR sheet."""

from functools import cache

import pytest

from helpers.random_games import paytable_of
from helpers.solving import sample_only, without_solvers
from luckyqt.odds.analysis import analyse
from luckyqt.odds.budget import Budget
from luckyqt.odds.wager import wager_on

WEIGHTED = """format = 2
id = "weighted"
rows = 2
paylines = [[0, 0, 0], [1, 0, 1]]
reels = [["a", "b", "w", "s", "b"], ["a", "w", "b", "s"], ["b", "a", "s", "a", "w", "7"]]
weights = [[1, 4, 1, 2, 3], [2, 1, 5, 1], [3, 1, 1, 2, 1, 9]]
[[rules]]
kind = "lines"
wild = "w"
wild_multiplier = 2
pays.b = { 2 = 1, 3 = 4 }
pays.a = { 3 = 10 }
pays.7 = { 3 = 5 }
[[rules]]
kind = "scatter"
symbol = "s"
pays = { 3 = 6 }
[free_spins]
symbol = "s"
awards = { 3 = 2 }
multiplier = 3
retrigger = false
buy = { price = 20, spins = 2 }
reels = [["a", "b", "w"], ["a", "b"], ["b", "a", "s"]]
weights = [[1, 1, 2], [3, 1], [1, 2, 1]]
"""
FEATURES = """format = 2
id = "features"
cost = 2
reels = [["a", "b", "m", "s"], ["a", "b", "s"]]
[[rules]]
kind = "patterns"
patterns = [{ match = ["a", ["a", "b"]], pay = 3, name = "Pair" }, { match = ["b", "*"], pay = 1 }]
[[features]]
kind = "mystery"
symbol = "m"
draw = { a = 1, b = 2 }
[[features]]
kind = "multiplier"
during = "free"
draw = { 1 = 2, 4 = 1 }
[[features]]
kind = "bonus"
symbol = "s"
awards = { 1 = 1 }
draw = { 1 = 3, 5 = 1 }
[[features]]
kind = "jackpot"
name = "J"
match = ["b", "b"]
credits = 10
[free_spins]
symbol = "s"
awards = { 2 = 2 }
retrigger = false
"""
_TEXTS = {
    "weighted": WEIGHTED,
    "bought": WEIGHTED,
    "features": FEATURES,
    "sampled": FEATURES,
    "capped": "max_win = 4\n" + FEATURES,
    "endless": FEATURES.replace("retrigger = false", ""),
}
NAMES = [*_TEXTS]


@cache
def game(name):
    """A paytable and its odds."""
    paytable = paytable_of(_TEXTS[name])
    wager = wager_on(paytable, bought=name == "bought")
    with pytest.MonkeyPatch.context() as monkeypatch:
        if name == "sampled":
            without_solvers(monkeypatch)
            sample_only(monkeypatch, 200_000)
        return paytable, analyse(paytable, wager, Budget(10_000))
