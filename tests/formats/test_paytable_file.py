import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SMALL_GAME as GAME
from luckyqt import PaytableError, load_paytable
from luckyqt.formats.loading.paytable_file import read_paytable
from luckyqt_standard_rules import luckyqt_rule_kinds

KINDS = {rule.kind: rule for rule in luckyqt_rule_kinds()}
RULES = GAME.partition("\n")[2]
FREE = GAME + '[free_spins]\nsymbol = "s"\n'
PATTERNS = GAME + '[[rules]]\nkind = "patterns"\npatterns = [{ %s }]'


def with_reels(reels):
    return f"reels = {json.dumps(reels)}\n{RULES}"


def test_defaults(toml):
    paytable = load_paytable(toml("rows = 4\n" + GAME))
    assert (paytable.id, paytable.name, paytable.paylines) == ("game", "game", ((2, 2, 2),))
    assert (paytable.cost, paytable.max_bet, paytable.starting_credits) == (1, 3, 10)


MISTAKES = [
    ("rowz = 3\n" + GAME, "rowz: unknown key. Did you mean “rows”?"),
    (GAME.replace("reels", "reel"), "reel: unknown key. Did you mean “reels”?"),
    (RULES, "reels: is required"),
    (GAME + "wilde = 'a'", "rules[0].wilde: unknown key. Did you mean “wild”?"),
    (GAME.replace("lines", "line"), "rules[0].kind: unknown kind “line”. Did you mean “lines”?"),
    (
        GAME + "pays.aa = { 3 = 1 }",
        "rules[0].pays.aa: the symbol “aa” is on no reel. Did you mean “a”?",
    ),
    (GAME + "direction = 'up'", "rules[0].direction: must be 'left', 'both' or"),
    (GAME.replace("= 10", "= -1"), "pays.a.3: must be at least 0"),
    (GAME.replace("= 10", "= 1.5"), "pays.a.3: must be a whole number, not 1.5"),
    (GAME.replace("= 10", "= true"), "pays.a.3: must be a whole number"),
    (GAME.replace("= 10", "= 1_000_000_001"), "over the limit of 1,000,000,000"),
    (GAME + "wild_multiplier = 1001", "wild_multiplier: 1,001 is over the limit"),
    ("paylines = [[0, 1, 0]]\n" + GAME, "paylines[0]: 1 on reel 2 is off the window"),
    ("paylines = [[0, 0]]\n" + GAME, "paylines[0]: has length 2"),
    (f"paylines = {[[0, 0, 0]] * 201}\n" + GAME, "paylines: has 201, over the limit of 200"),
    ("weights = [[1, 1, 1]]\n" + GAME, "weights: has 1 list for 3 reels"),
    ("weights = [[1, 1, 1], [1], [1]]\n" + GAME, "weights[1]: 1 weight does not match 3 stops"),
    ("format = 3\nnovelty = 1\n" + GAME, "format: 3 is newer"),
    ("rows = 11\n" + GAME, "rows: 11 is over the limit of 10"),
    ("cost = 0\n" + GAME, "cost: must be at least 1"),
    ("cabinet = 'reel'\n" + GAME, "unknown cabinet “reel”. Did you mean “reels”?"),
    (with_reels([list("abs")] * 11), "reels: has 11, over the limit of 10"),
    (with_reels([list("abs") * 3_334]), "over the limit of 10,000"),
    (with_reels([[*"abs", *range(62)]]), "symbols: has 65, over the limit of 64"),
    (with_reels([["a", 1.5]]), "reels[0][1]: must be"),
    (with_reels("../strips.csv"), "outside the paytable’s folder"),
    (with_reels("/etc/hostname"), "outside the paytable’s folder"),
    (with_reels("none.csv"), "reels: none.csv: there is no such file"),
    (FREE + "awards = { 1 = 2 }", "free_spins.awards: the free spins might never end"),
    (FREE + "awards = { 3 = 1001 }", "free_spins.awards.3: 1,001 is over the limit"),
    (PATTERNS % "match = ['a'], pay = 1", "patterns[0].match: needs an entry for each"),
    (PATTERNS % "match = ['a', 'a', 'a']", "rules[1].patterns[0].pay: is required"),
    ("result_patterns = [[0, 0, 3]]\n" + GAME, "result_patterns[0]: 3 on reel 3 is off the strip"),
    ("result_patterns = [[0, 0]]\n" + GAME, "result_patterns[0]: has length 2"),
    (f"result_patterns = [[0, 0, 0]]\nweights = {[[1] * 3] * 3}\n" + GAME, "with weights"),
    ("reels = [\n" + GAME, "line 2"),
    ("#" * 6_000_000, "limit of 5 MB"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=[m for _, m in MISTAKES])
def test_a_mistake_gets_its_file_key_and_cause(toml, text, message):
    with pytest.raises(PaytableError) as refusal:
        load_paytable(toml(text))
    assert "game.toml: " in str(refusal.value)
    assert message in str(refusal.value)


def test_the_rules_spelling_wins_and_a_likely_typo_is_warned_of(toml):
    toml("Reel 1;Reel 2\nA; b\nS;bb\n-1;a\n", "strips.csv")
    file = read_paytable(toml(with_reels("strips.csv")), KINDS)
    assert [reel.symbols for reel in file.paytable.reels] == [("a", "s"), ("b", "bb", "a")]
    (warning,) = file.warnings
    assert "“bb” is on a reel, but no rule" in warning


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_is_read(toml, encoding):
    path = toml("")
    path.write_bytes(f'name = "Café"\n{GAME}'.replace("\n", "\r\n").encode(encoding))
    assert load_paytable(path).name == "Café"


def test_a_link_may_not_lead_out_of_the_folder(toml, tmp_path):
    path = toml(with_reels("strips.csv"))
    (tmp_path / "outside.csv").write_text("a,b,s\n")
    path.with_name("strips.csv").symlink_to(tmp_path / "outside.csv")
    with pytest.raises(PaytableError, match="outside"):
        load_paytable(path)


TOP_KEYS = "id rows cost weights paylines result_patterns symbols free_spins theme format max_bet"
VALUES = st.recursive(
    st.sampled_from(["0", "1", "-1", "2.5", "nan", "true", '""', '"a"', "1979-05-27", "{}"]),
    lambda inner: st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]"),
)


@given(key=st.sampled_from(TOP_KEYS.split()), value=VALUES)
def test_any_value_is_either_playable_or_refused_by_name(toml, key, value):
    with suppress(PaytableError):
        assert read_paytable(toml(f"{key} = {value}\n{GAME}"), KINDS).paytable.cost >= 1
