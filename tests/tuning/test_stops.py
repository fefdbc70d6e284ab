from collections import Counter
from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from luckyqt import FreeSpins, Paytable, Reel, load_paytable
from luckyqt.engine.errors import PaytableError
from luckyqt.odds.tuning.by_strips import ByStrips
from luckyqt.odds.tuning.slopes import Place
from luckyqt.odds.tuning.stops import StopEditor

ROWS = 3
RULES = load_paytable("lucky-sevens").rules


def edited(strip, amounts, weights=None, rows=ROWS):
    """The first reel of a machine whose scatter is “s”."""
    others = [[*load_paytable("lucky-sevens").symbols, *"s" + "x" * 9]] * 2
    paytable = Paytable(
        id="x",
        rows=rows,
        reels=[Reel([*strip], weights), *others],
        rules=RULES,
        free_spins=FreeSpins("s", {3: 1}, retrigger=False),
    )
    pulled = frozenset(((Place(False, 0), key), n) for key, n in amounts.items() if n)
    reel = ByStrips(paytable, "base", 1).design(pulled).reels[0]
    assert {*reel.weights} == {1}
    return "".join(reel.symbols)


def stacks(strip):
    """The lengths of each symbol's, from the longest, with the strip as a ring."""
    start = next((at for at in range(len(strip)) if strip[at] != strip[at - 1]), 0)
    runs = [(symbol, len([*run])) for symbol, run in groupby(strip[start:] + strip[:start])]
    return {s: sorted((n for own, n in runs if own == s and n > 1), reverse=True) for s in strip}


def most_in_view(strip, symbol):
    return max((strip * ROWS)[at : at + ROWS].count(symbol) for at in range(len(strip)))


def test_a_new_stop_goes_far_from_its_kind_or_on_its_shortest_stack():
    assert edited("abacdcdcde", {"a": 1}) == "abacdcadcde"
    assert edited("wwwabwwcd", {"w": 1}) == "wwwabwwwcd"
    assert edited("sabcdefg", {"s": 1}) == "sabcsdefg"


def test_the_stop_that_goes_is_alone_and_joins_no_twins():
    assert edited("aabacdbabe", {"a": -1}) == "aabcdbabe"


def test_a_stack_is_shortened_only_if_it_then_fills_its_reel_and_is_not_the_longest():
    assert edited("wwwawwwwwbwwwwwwc", {"w": -2}) == "wwwawwwbwwwwwwc"
    with pytest.raises(PaytableError):
        edited("wwwawwwwwbwwwwwwc", {"w": -3})


def test_weights_become_as_many_stops():
    assert Counter(edited("abcs", {}, [6, 4, 8, 2])) == {"a": 3, "b": 2, "c": 4, "s": 1}
    assert edited("abcd", {}, [1, 0, 1, 1], rows=1) == "acd"
    assert len(edited("abc", {}, [1, 500, 499], rows=1)) == 1_000


def test_a_stack_grows_to_twice_the_longest_at_most():
    assert edited("wwabc", {"w": 2}) == "wwwwabc"
    with pytest.raises(PaytableError):
        edited("wwabc", {"w": 3})


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from([*"abcdes", "aa", "www", "wwww", "bbbb"]), min_size=6, max_size=25),
    st.data(),
)
def test_stacks_stay_stacked_and_scatters_apart(pieces, data):
    strip = "".join(pieces)
    counts = {symbol: data.draw(st.integers(-1, 3)) for symbol in sorted({*strip})}
    swaps = dict.fromkeys(StopEditor((*strip,), ROWS, ["s"]).swaps((*strip,)), 1)
    for amounts in (swaps, *({s: n} for s, n in counts.items()), swaps | counts):
        with suppress(PaytableError):
            new = edited(strip, amounts)
            assert {*new} == {*strip}
            assert all(new.count(s) == strip.count(s) + amounts.get(s, 0) for s in strip)
            assert most_in_view(new, "s") <= most_in_view(strip, "s")
            for symbol, before in stacks(strip).items():
                after = stacks(new)[symbol]
                assert len(after) >= len(before) and after[:1] >= before[:1]
                least = max(ROWS, min(before, default=0))
                assert all(new >= min(old, least) for old, new in zip(before, after, strict=False))
    assert stacks(edited(strip, swaps)) == stacks(strip)
