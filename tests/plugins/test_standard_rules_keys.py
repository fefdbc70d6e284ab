"""The keys of format 2: what they pay, their mistakes, and what players are told of them."""

from dataclasses import field, make_dataclass

import pytest

from luckyqt import FreeSpins, Paytable, PaytableError, SymbolArt, Window, load_paytable
from luckyqt_standard_rules import Anywhere, Clusters, Lines, Patterns, Scatter, Ways
from luckyqt_standard_rules._patterns import Pattern

PAYS = {"W": {3: 50}, "V": {2: 999}, "a": {3: 10, 5: 100}, "b": {3: 10}}
WILDS = (["W", "V", "U"], {"W": 2, "V": 3})


def machine(*rules, symbols="abWVUs", **keys):
    art = {"W": SymbolArt("Joker"), "s": SymbolArt("Star")}
    reels = [[*symbols]] * 5
    return Paytable(id="x", rows=3, cost=10, reels=reels, rules=rules, symbols=art, **keys)


def on_line(rule, line):
    return [(pay.name, pay.credits, [*pay.reels]) for pay in rule.pay(tuple(line))]


def in_window(rule, rows):
    """Each pay, with its lit cells drawn as the rows are."""
    rows = rows.split()
    pays = rule.pay(Window(tuple(zip(*rows, strict=True)), cost=10))

    def drawn(cells):
        return " ".join(
            "".join(s if (x, y) in cells else "." for x, s in enumerate(row))
            for y, row in enumerate(rows)
        )

    pays = pays if isinstance(pays, list) else [pays]
    return [(pay.name, pay.credits, drawn(pay.cells)) for pay in pays if pay.credits]


def notes(paytable):
    return [(n.title, "".join(n.symbols), n.text) for n in paytable.rules[0].help_notes(paytable)]


@pytest.mark.parametrize(("combine", "factor"), [("largest", 3), ("product", 18), ("sum", 8)])
def test_multipliers_of_wilds_combine(combine, factor):
    rule = Lines(PAYS, *WILDS, combine=combine)
    assert on_line(rule, "aVWUV") == [("5 × a", 100 * factor, [0, 1, 2, 3, 4])]
    assert on_line(rule, "aUUbV") == [("3 × a", 10, [0, 1, 2])]


def test_any_wilds_make_the_first_wilds_pay_and_no_other_wild_has_one():
    rule = Lines(PAYS, *WILDS)
    assert on_line(rule, "VUVab") == [("3 × W", 50, [0, 1, 2])]
    assert on_line(rule, "VVsss") == []
    assert {prize.symbols[0] for prize in rule.prizes(machine(rule))} == {*"Wab"}


@pytest.mark.parametrize(
    ("line", "pay"),
    [
        ("bbbaaa", ("3 × a", 10, [3, 4, 5])),
        ("aaabbb", ("3 × b", 10, [3, 4, 5])),
        ("aaaabbb", ("3 × a", 10, [0, 1, 2, 3])),
    ],
)
def test_of_equal_runs_anywhere_the_longer_pays_and_then_the_one_further_right(line, pay):
    assert on_line(Lines(PAYS, direction="anywhere"), line) == [pay]


def test_a_wild_in_ways_counts_as_its_multiplier():
    rule = Ways({"a": PAYS["a"]}, *WILDS)
    assert in_window(rule, "aWUsa sVasa") == [("3 × a", 10 * 1 * 5 * 2, "aWU.. .Va..")]


def test_anywhere_counts_wilds_for_every_symbol():
    assert in_window(
        Anywhere({"a": {4: 2}, "b": {3: 5}, "s": {4: 9}}, ["W", "V"]), "aWab aVsx"
    ) == [
        ("4 × a", 2, "aWa. aV.."),
        ("3 × b", 5, ".W.b .V.."),
    ]


@pytest.mark.parametrize(
    ("rows", "pays"),
    [
        ("aWb asb sas", [("3 × a", 1, "aW. a.. ..."), ("3 × b", 2, ".Wb ..b ...")]),
        ("aaa sss aaa", [("3 × a", 1, "aaa ... ..."), ("3 × a", 1, "... ... aaa")]),
        ("asa asa aaa", [("6 × a", 7, "a.a a.a aaa")]),
        ("WWW sss asb", []),
        ("sas ass asa", []),
    ],
)
def test_clusters(rows, pays):
    assert in_window(Clusters({"a": {3: 1, 6: 7}, "b": {3: 2}}, "W"), rows) == pays


@pytest.mark.parametrize(
    ("keys", "pay", "most"),
    [
        ({}, ("4 × s", 90, "ss. sW."), 4),
        ({"times_cost": False}, ("4 × s", 9, "ss. sW."), 4),
        ({"count": "reels"}, ("2 × s", 10, "ss. sW."), 4),
        ({"on_reels": [1]}, ("2 × s", 10, ".s. .W."), 2),
    ],
)
def test_scatters(keys, pay, most):
    rule = Scatter(["s", "W"], {2: 1, 4: 9}, **keys)
    assert in_window(rule, "ssa sWa") == [pay] and rule.counts_as_scatter
    assert rule.prizes(machine(rule))[0].name == f"{most} × s"


def test_a_multiplier_under_a_star_is_lit_but_stays():
    pay = Patterns([Pattern(["a", "W", "*", "*"], 5)], {"W": 2}).pay(tuple("aWbW"))
    assert (pay.credits, [*pay.reels], [*pay.staying]) == (20, [0, 1, 3], [3])


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        (Lines(PAYS, []), "wild: must not be empty."),
        (Clusters(PAYS, ["W", "V", "W"]), "wild[2]: “W” is listed twice."),
        (Anywhere(PAYS, ["W", "nothing"]), "wild[1]: the symbol “nothing” is on no reel."),
        (Ways(PAYS, "W", 0), "wild_multiplier: must be at least 1, not 0."),
        (Ways(PAYS, "W", {"W": 1001}), "wild_multiplier.W: 1,001 is over the limit of 1,000."),
        (Lines(PAYS, "W", {"a": 2}), "wild_multiplier.a: “a” is not a wild of this rule."),
        (
            Lines(PAYS, "W", {"w": 2}),
            "wild_multiplier.w: “w” is not a wild of this rule. Did you mean “W”?",
        ),
        (Lines(PAYS, combine="most"), 'combine: must be "largest", "product" or "sum".'),
        (Clusters({"a": {0: 1}}), "pays.a.0: a count must be at least 1."),
        (Anywhere({"a": {8: -1}}), "pays.a.8: must be at least 0, not -1."),
        (Scatter([], {3: 1}), "symbol: must not be empty."),
        (Scatter(["s", "nothing"], {3: 1}), "symbol[1]: the symbol “nothing” is on no reel."),
        (Scatter("s", {3: 1}, on_reels=[0, 5]), "on_reels[1]: 5 is no reel: they are 0 to 4."),
    ],
)
def test_each_mistake_is_named_once_with_its_key(rule, problem):
    with pytest.raises(PaytableError) as caught:
        machine(rule)
    (found,) = caught.value.problems
    assert str(found).startswith(f"rules[0].{problem}")


def test_a_file_gives_every_key(toml):
    wilds = "wild = ['W', 'V']\npays.a = { 2 = 1 }"
    path = toml(
        f"""
        format = 2
        reels = [["a", "W"], ["a", "V"]]
        [[rules]]\nkind = "lines"\n{wilds}\nwild_multiplier = {{ V = 2 }}\ncombine = "sum"
        [[rules]]\nkind = "ways"\n{wilds}\nwild_multiplier = 3
        [[rules]]\nkind = "anywhere"\n{wilds}
        [[rules]]\nkind = "clusters"\n{wilds}
        [[rules]]\nkind = "scatter"\nsymbol = ["a", "V"]\npays = {{ 1 = 1 }}
        on_reels = [1]\ncount = "reels"\ntimes_cost = false
        """
    )
    keys = ({"a": {2: 1}}, ["W", "V"])
    assert load_paytable(path).rules == (
        Lines(*keys, {"V": 2}, combine="sum"),
        Ways(*keys, 3),
        Anywhere(*keys),
        Clusters(*keys),
        Scatter(["a", "V"], {1: 1}, False, on_reels=[1], count="reels"),
    )


@pytest.mark.parametrize("kind", [Anywhere, Clusters])
def test_a_later_key_would_change_no_fingerprint(kind):
    later = make_dataclass("Later", [("new", int, field(default=0))], bases=(kind,), frozen=True)
    assert machine(kind(PAYS)).fingerprint == machine(later(PAYS)).fingerprint


def test_each_new_key_changes_the_fingerprint():
    rules = [
        *(Lines(PAYS, "W"), Lines(PAYS, "W", combine="sum"), Ways(PAYS, "W"), Ways(PAYS, "W", 2)),
        *(Scatter("s", {3: 1}), Scatter("s", {3: 1}, False), Scatter("s", {3: 1}, on_reels=[0])),
        Scatter("s", {3: 1}, count="reels"),
    ]
    assert len({machine(rule).fingerprint for rule in rules}) == len(rules)


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (
            Lines(PAYS, "W", 2),
            "Runs on a payline pay from the left. “W” stands in for any symbol. "
            "Such a win counts × 2.",
        ),
        (
            Lines(PAYS, ["W", "V"], {"V": 3}, combine="sum"),
            "Runs on a payline pay from the left. “W” stands in for any symbol. "
            "“V” stands in for any symbol. A win with “V” counts × 3. "
            "With several wilds in a run, their multipliers are added up.",
        ),
        (
            Ways(PAYS, "W", 2),
            "A symbol on neighbouring reels from the left pays on any rows, for each way. "
            "“W” stands in for any symbol. Each “W” counts as 2 symbols.",
        ),
        (Scatter("s", {3: 1}), "“s” pays anywhere."),
        (Scatter("s", {3: 1}, on_reels=[0]), "“s” pays anywhere on reel 1."),
    ],
)
def test_descriptions(rule, text):
    assert rule.describe() == text


def test_notes_on_lines_tell_of_each_wild():
    assert notes(machine(Lines(PAYS, *WILDS))) == [
        (
            "",
            "",
            "Runs on a payline pay from the left. "
            "With several wilds in a run, only the largest multiplier counts.",
        ),
        (
            "Wild",
            "W",
            "“Joker” stands in for any symbol except “Star”. "
            "It multiplies a win that it helps by 2. "
            "Any mix of wilds at the start of a run pays as this one, if that is more. "
            "Wilds do not multiply that prize.",
        ),
        (
            "Wild",
            "V",
            "“V” stands in for any symbol except “Star”. It multiplies a win that it helps by 3.",
        ),
        ("Wild", "U", "“U” stands in for any symbol except “Star”."),
    ]


def test_a_wilds_exceptions_are_true_of_the_whole_machine():
    rule, scatter = Ways({"a": {3: 1}}, "W"), Scatter("s", {3: 1})
    shared = FreeSpins("s", {15: 1}, other_symbols=["W"])
    paytables = [
        machine(rule, scatter, symbols="aWs"),
        machine(rule, scatter),
        machine(rule, Ways({"s": {3: 1}}, "W"), symbols="aWs"),
        machine(rule, symbols="aWs", free_spins=shared, max_win=9),
    ]
    assert [notes(paytable)[1][2] for paytable in paytables] == [
        "“Joker” stands in for any symbol except “Star”.",
        "“Joker” stands in for “a”.",
        "“Joker” stands in for any symbol.",
        "“Joker” stands in for any symbol.",
    ]


@pytest.mark.parametrize(
    ("rule", "title", "symbols", "ending"),
    [
        (Ways(PAYS, "W", 2), "Wild", "W", " Each counts as 2 symbols on its reel."),
        (Anywhere(PAYS, "U"), "Wild", "U", "“U” stands in for any symbol except “Star”."),
        (Clusters(PAYS, "W"), "Wild", "W", "several groups, but each needs one real symbol."),
        (Patterns([], {"W": 2}), "Multiplier", "W", "winning payline multiplies its pay by 2."),
        (
            Scatter("s", {3: 2, 5: 50}),
            "Scatter",
            "s",
            "“Star” pays anywhere. It pays up to 50 × the stake.",
        ),
        (
            Scatter(["s", "W"], {3: 2, 5: 50}, False, on_reels=[4, 0, 2], count="reels"),
            "Scatter",
            "sW",
            "“Star” or “Joker” pays anywhere on reels 1, 3 and 5. They count together, in any mix. "
            "Several on one reel count as one. It pays up to 2 for each unit bet.",
        ),
    ],
)
def test_notes_on_special_symbols(rule, title, symbols, ending):
    note = notes(machine(rule))[-1]
    assert note[:2] == (title, symbols) and note[2].endswith(ending)
