from dataclasses import replace
from fractions import Fraction
from html import escape
from itertools import product
from math import prod

import pytest

from helpers import SMALL_GAME, run
from helpers.par_games import NAMES, WEIGHTED, game
from helpers.random_games import paytable_of
from luckyqt.odds.analysis import analyse
from luckyqt.odds.figures import Figure
from luckyqt.reports.entries import Number, one_in, text_and_interval
from luckyqt.reports.par_sheet import write_par_sheet
from luckyqt.reports.sections import par_tables
from luckyqt.reports.tables import ReportTable, method_note
from luckyqt.reports.terminal import text_of
from luckyqt.reports.web_page import web_page


def tables_of(paytable, odds):
    return {table.title: table for table in par_tables(paytable, odds)}


def values(table):
    return [[getattr(entry, "value", entry) for entry in row] for row in table.rows]


def test_hits_are_those_counted_by_hand_in_the_order_of_the_paytable():
    paytable = paytable_of(SMALL_GAME.replace('"s"]]', '"a"]]'))
    hits = [row[1:5] for row in values(tables_of(paytable, analyse(paytable))["Paid-spin hits"])]
    assert hits == [
        ["3 × a", 10, 1, 2],
        ["2 × a", 1, 1, 1],
        ["3 × b", 5, 1, 1],
        ["3 × s", 1, 1, 0],
        ["Total", "", "", 4],
        ["Cycle", "", "", 27],
    ]


def test_wilds_and_the_free_spins_multiply_the_listed_pay():
    rows = values(tables_of(*game("weighted"))["Free-spin hits"])
    assert [row[2:4] for row in rows if row[1] == "3 × a"] == [[10, 3], [10, 6]]


@pytest.mark.parametrize("patterns", ["", "result_patterns = [[0, 0, 0], [3, 1, 2], [4, 3, 2]]\n"])
def test_a_symbols_chance_is_that_of_the_whole_window(patterns):
    text = WEIGHTED.partition("[free_spins]")[0]
    paytable = paytable_of(patterns + text.replace("weights", "# " * bool(patterns) + "weights"))
    reels = paytable.reels
    spins = [
        (prod(reel.weights[stop] for reel, stop in own), [reel.view(stop, 2) for reel, stop in own])
        for stops in paytable.result_patterns or product(*(range(len(reel)) for reel in reels))
        for own in [[*zip(reels, stops, strict=True)]]
    ]
    rows = values(tables_of(paytable, analyse(paytable))["Symbols in the window"])
    assert [row[0] for row in rows] == ["b", "a", "7", "w", "s"]
    for symbol, *chances in rows:
        shown = [
            sum(weight for weight, columns in spins if any(symbol in columns[n] for n in places))
            for places in ([0], [1], [2], [0, 1, 2])
        ]
        assert chances == pytest.approx([n / sum(weight for weight, _ in spins) for n in shown])


def test_each_feature_has_its_frequency_and_share():
    paytable, odds = game("features")
    rows = {(row[0], row[1]): row[2:] for row in values(tables_of(paytable, odds)["Features"])}
    assert {name for name, _ in rows} == {
        *("Free spins", "2. mystery", "3. multiplier", "4. bonus", "5. jackpot")
    }
    assert rows["Free spins", "Start in a paid spin"][0] == 12
    assert rows["2. mystery", "Changes a paid spin"][0] == 4
    # Half of all spins show a scatter, for a mean prize of 2 on a stake of 2.
    assert rows["4. bonus", "Adds to a paid spin"] == pytest.approx([2, 0.5, 0.5 / float(odds.rtp)])


def test_the_maximum_win_is_that_of_a_whole_round():
    paytable = paytable_of(SMALL_GAME + '[free_spins]\nsymbol = "s"\nawards = { 3 = 2 }\n')
    assert "No limit" in dict(values(par_tables(paytable, analyse(paytable))[0]))["Maximum win"]
    paytable = paytable_of(
        SMALL_GAME + '[free_spins]\nsymbol = "s"\nawards = { 3 = 2 }\nretrigger = false'
    )
    shown = dict(values(par_tables(paytable, analyse(paytable))[0]))
    assert (shown["Maximum win, in stakes"], shown["Chance of that win, 1 in"]) == (21, 27**3)


def test_sampled_figures_are_marked_and_exact_ones_are_not():
    def intervals(name):
        tables = par_tables(*game(name))
        numbers = [e for t in tables for row in t.rows for e in row if isinstance(e, Number)]
        assert all(entry.text.startswith("≈") for entry in numbers if entry.interval)
        return {table.title for table in tables if table.has_intervals}

    assert intervals("features") == set() and "no sampling" in method_note(game("features")[1])
    assert intervals("sampled") == {
        *("Summary", "Return by rule", "Features", "Combinations"),
        *("Wins of a round", "Wins of the free spins", "Paid-spin hits", "Free-spin hits"),
    }
    assert "rounds were sampled" in method_note(game("sampled")[1])
    half_known = replace(game("features")[1], known_ranges=game("sampled")[1].known_ranges)
    assert "The return is exact" in method_note(half_known)


def test_a_lopsided_interval_is_given_by_its_ends():
    assert text_and_interval(one_in(Figure(0.1, (0.099, 0.101)))) == ("≈ 10.00", "± 0.10")
    assert text_and_interval(one_in(Figure(0.05, (0, 0.25)))) == ("≈ 20.0", "4.0 to ∞")
    assert one_in(Figure(Fraction(0))) == "–"


@pytest.mark.parametrize("name", NAMES)
def test_the_page_and_a_narrow_terminal_lose_no_entry(name):
    page = web_page(*game(name))
    for table in par_tables(*game(name)):
        text = text_of(table, 80)
        assert max(map(len, text.splitlines())) <= 80 and f"<h2>{table.title}</h2>" in page
        for entry in (e for row in table.rows for e in row if isinstance(e, Number)):
            assert all(part in text and escape(part) in page for part in text_and_interval(entry))


def test_wide_letters_line_up_and_a_name_cannot_start_a_line():
    table = ReportTable("T", ("Name", "Next"), [("七七", "x"), ("a\nb", "y")])
    assert text_of(table, 80).splitlines()[-2:] == ["  七七  x", "  a b   y"]


def test_full_adds_what_it_takes_to_rebuild_the_game(toml):
    short, full = (run("odds", toml(WEIGHTED), *more).stdout for more in ([], ["--full"]))
    assert full.startswith(short) and "Wins of the free spins" in short and "Strips" not in short
    lines = [line.split() for line in full.splitlines()]
    assert ["0", "a", "a", "b", "1", "2", "3"] in lines and ["5", "7", "9"] in lines
    assert ["2", "w", "s", "2", "1"] in lines[lines.index(["Free-spin", "strips"]) :]
    assert [*"■■■·■·"] in lines and [*"···■·■"] in lines


def test_a_game_that_never_pays_has_a_sheet_too(tmp_path):
    paytable = paytable_of(SMALL_GAME.partition("pays.a")[0] + "pays.a = { 3 = 0 }")
    odds = analyse(paytable)
    assert values(tables_of(paytable, odds)["Wins of a round"])[0] == ["No win", 1, 1, 0]
    for suffix in ("xlsx", "html", "json"):
        write_par_sheet(paytable, odds, tmp_path / f"par.{suffix}")
        assert (tmp_path / f"par.{suffix}").stat().st_size
