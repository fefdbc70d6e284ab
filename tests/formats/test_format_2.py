"""What a file has to say to use the keys of format 2, and how they are read and written."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from helpers import SMALL_GAME
from luckyqt import During, FreeSpins, LineRule, Paytable, PaytableError, hookimpl, load_paytable
from luckyqt.formats.writer import Origin, write_copy
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import check_paytable

FREE = "free_spins = {{ symbol = 's', awards = {{ 3 = 1 }}, {} }}\n"
RULE = "[[rules]]\nkind = '{}'\n{}\n"
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z"/></svg>'
NEWER = {
    "max_win": "max_win = 5\n" + SMALL_GAME,
    "features": SMALL_GAME + "[[features]]\nkind = 'cascade'",
    "theme.backdrop": "theme.backdrop = 'sky.svg'\n" + SMALL_GAME,
    "weights": "weights = { file = 'weights.csv' }\n" + SMALL_GAME,
    "free_spins.buy": FREE.format("buy = { price = 9, spins = 1 }") + SMALL_GAME,
    "free_spins.count": FREE.format("count = 'reels'") + SMALL_GAME,
    "free_spins.retrigger_awards": FREE.format("retrigger_awards.3 = 2") + SMALL_GAME,
    "free_spins.symbol": "free_spins = { symbol = ['s', 'a'], awards.3 = 1 }\n" + SMALL_GAME,
    "rules[0].during": SMALL_GAME + "during = 'paid'",
    "rules[0].wild": SMALL_GAME + "wild = ['s', 'b']",
    "rules[0].combine": SMALL_GAME + "combine = 'sum'",
    "rules[1].kind": SMALL_GAME + RULE.format("clusters", "pays.a.2 = 1"),
    "rules[1].wild_multiplier": SMALL_GAME
    + RULE.format("ways", "pays.a.2 = 1\nwild_multiplier = 2"),
    "rules[1].on_reels": SMALL_GAME + RULE.format("scatter", "symbol='s'\npays.2=1\non_reels=[0]"),
}


@pytest.mark.parametrize("key", NEWER)
def test_a_new_key_needs_format_2_and_the_message_says_so(toml, key):
    toml(SQUARE, "sky.svg"), toml("5,1,1\n1,7,1\n1,1,9\n", "weights.csv")
    for stated in ("", "format = 1\n"):
        with pytest.raises(PaytableError) as refusal:
            load_paytable(toml(stated + NEWER[key]))
        (problem,) = refusal.value.problems
        assert f"{key}: needs a newer format." in str(problem) and "format = 2" in str(problem)
    assert check_paytable(toml("format = 2\n" + NEWER[key]), spins=20)


def test_stating_format_2_changes_no_fingerprint_and_each_new_key_that_is_used_does(toml):
    toml("5,1,1\n1,7,1\n1,1,9\n", "weights.csv")
    texts = [SMALL_GAME, *(text for key, text in NEWER.items() if key != "theme.backdrop")]
    texts.append(FREE.format("retrigger_awards = {}") + SMALL_GAME)
    texts.append(FREE.format("multiplier = 1") + SMALL_GAME)
    prints = [load_paytable(toml("format = 2\n" + text)).fingerprint for text in texts]
    assert (prints[0], len({*prints})) == (load_paytable(toml(SMALL_GAME)).fingerprint, len(texts))


@dataclass
class OwnClusters(LineRule):
    kind = "clusters"
    during: str = ""

    def pay(self, line):
        return len(self.during)


def test_a_plugin_for_1_0_keeps_its_own_kind_and_key_of_the_new_names(toml):
    plugin = SimpleNamespace(luckyqt_rule_kinds=hookimpl(lambda: [OwnClusters]))
    file = toml(SMALL_GAME + RULE.format("clusters", "during = 'lunch'"))
    assert check_paytable(file, plugins=[plugin], spins=5).rules[1] == OwnClusters("lunch")
    assert check_paytable("firefly-grove", plugins=[plugin], spins=5).rules[0].pays


def test_strips_and_weights_come_from_named_sheets_and_ranges(toml):
    book = Workbook()
    book.active.append(["Notes"])
    for title, rows in {"Base": ["ab", "sa", "bs"], "Odds": [[5, 1], [1, 7], [2, 2]]}.items():
        sheet = book.create_sheet(title)
        for row in [["", "", ""], *(["x", *row, "tally", 99] for row in rows)]:
            sheet.append(row)
    text = """format = 2
        reels = { file = "math.xlsx", sheet = "Base", range = "B2:C4" }
        weights = { file = "math.xlsx", sheet = "Odds", range = "B2:C4" }
        rules = [{ kind = "lines", pays = { a.2 = 1, b.2 = 1, s.2 = 1 } }]"""
    book.save(toml("", "math.xlsx"))
    reels = load_paytable(toml(text)).reels
    assert [(reel.symbols, reel.weights) for reel in reels] == [
        (("a", "s", "b"), (5, 1, 2)),
        (("b", "a", "s"), (1, 7, 2)),
    ]
    for old, new, message in [
        ('"Base"', '"Bass"', r"reels.sheet: math.xlsx: .*Did you mean “Base”"),
        ("sheet =", "shet =", r"reels.shet: unknown key. Did you mean “sheet”"),
        ('"B2:C4"', '"two"', r"reels.range: math.xlsx: "),
        ('"math.xlsx"', '"../math.xlsx"', "outside the paytable’s folder"),
    ]:
        with pytest.raises(PaytableError, match=message):
            load_paytable(toml(text.replace(old, new, 1)))


def test_a_symbol_that_only_a_feature_brings_can_be_paid_and_draws_no_warning(toml):
    feature = "[[features]]\nkind = 'mystery'\nsymbol = 's'\ndraw = { gem = 1 }"
    file = toml(f"format = 2\n{SMALL_GAME}pays.gem.3 = 9\n{feature}")
    loaded = Registry(SettingsFile(path=None)).load(str(file))
    assert ("gem" in loaded.paytable.symbols, loaded.warnings) == (True, ())
    with pytest.raises(PaytableError) as refusal:
        load_paytable(toml(file.read_text().replace("mystery", "mistery")))
    assert [problem.path for problem in refusal.value.problems] == [("features", 0, "kind")]


def test_a_part_that_never_applies_gets_a_warning(toml):
    features = "features = [{ kind = 'cascade' }, { kind = 'cascade', carry = true }]"
    file = toml(f"format = 2\n{features}\n{SMALL_GAME}during = 'free'")
    rule, feature = Registry(SettingsFile(path=None)).load(str(file)).warnings
    assert "rules[0]: never applies: it is for free spins" in rule
    assert "features[1]: never applies: an earlier feature" in feature


@pytest.mark.parametrize(
    ("feature", "warning"),
    [
        ("kind='mystery', symbol='s', draw={a=1, bb=1}", "nothing else names. Did you mean “b”?"),
        ("kind='sticky', symbol='s'", "features[0]: never applies: it is for free spins"),
        (
            "kind='hold_and_spin', values={s=1, coin=2}, at_least=1, draw={coin=1, coins=1, x=1}",
            "draw.coins: is no coin, and so is an empty cell. Did you mean “coin”?",
        ),
        ("kind='hold_and_spin', values.s=1, at_least=1, draw.x=1", "draw: has no coin"),
        ("kind='jackpot', name='J', match=['a','a','a'], credits=1, min_bet=4", "is over max_bet"),
    ],
)
def test_a_likely_mistake_in_a_feature_gets_a_warning(toml, feature, warning):
    file = toml(f"format = 2\nfeatures = [{{ {feature} }}]\n{SMALL_GAME}")
    (found,) = Registry(SettingsFile(path=None)).load(str(file)).warnings
    assert warning in found


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("features.kind = 'cascade'", "Start each with a line [[features]]."),
        ("weights = { sheet = 'Odds' }", "weights.file: is required."),
    ],
)
def test_a_slip_in_the_shape_gets_one_message_with_the_fix(toml, keys, message):
    with pytest.raises(PaytableError) as refusal:
        load_paytable(toml(f"format = 2\n{keys}\n{SMALL_GAME}"))
    (problem,) = refusal.value.problems
    assert message in str(problem)


def test_a_paytable_from_python_is_written_in_the_oldest_format_that_holds_it(toml, tmp_path):
    loaded = Registry(SettingsFile(path=None)).load(str(toml(SMALL_GAME)))
    reels, [rule], out = loaded.paytable.reels, loaded.paytable.rules, tmp_path / "out.toml"
    free_spins = FreeSpins("s", {3: 1}, other_symbols=["a"], on_reels=[0, 1], retrigger_awards={})
    for version, keys in (
        (1, {"rules": [rule]}),
        (2, {"rules": [During("free", rule)], "free_spins": free_spins}),
    ):
        paytable = Paytable(id="x", reels=reels, **keys)
        written = write_copy(paytable, Origin(None, loaded.rule_kinds, {}), paytable, "X", out)
        assert out.read_text().startswith(f"format = {version}")
        assert written.fingerprint == paytable.fingerprint
