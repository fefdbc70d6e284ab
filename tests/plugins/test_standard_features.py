"""Each feature by an example worked out beforehand, with its mistakes and its words."""

import pytest

from helpers.random_games import paytable_of
from luckyqt import FixedDraws, FixedOutcomes, PaytableError, SlotMachine
from luckyqt.ui.slot.captions import step_in_words
from luckyqt.ui.slot.pays.explanations import explanations

# Stop 1 shows the rows b b b and a a a. Above them, in the order of falling: a w c, and s s s.
GAME = """format = 2
rows = 2
paylines = [[0, 0, 0], [1, 1, 1]]
reels = [["b", "a", "c", "s", "a"], ["b", "a", "m", "s", "w"], ["b", "a", "c", "s", "c"]]
rules = [{ kind = "lines", wild = "w", pays = { a.3 = 10, c.3 = 4 } }]
"""
FREE = "free_spins = { symbol = 's', awards = { 3 = 2 }, retrigger = false }\n"
WINS, TRIGGERS = [1, 1, 1], [3, 3, 3]


def game(feature, more=""):
    return paytable_of(f"{GAME}{more}features = [{{ {feature} }}]")


def played(paytable, stops, draws=(), bet=1):
    machine = SlotMachine(paytable, outcomes=FixedOutcomes(stops), draws=FixedDraws(draws))
    machine.set_bet(bet)
    round = machine.spin()
    assert round.draws == tuple(draws)
    return round


@pytest.mark.parametrize(
    ("feature", "stops", "draws", "won", "kinds"),
    [
        ("kind='mystery', symbol='m', draw={a=1, c=1}", [2, 2, 2], [1], 14, "change win"),
        ("kind='expand', symbol='w'", [0, 0, 2], [], 10, "expand win"),
        ("kind='expand', symbol='m', becomes='w', spares=['a']", [2, 2, 2], [], 14, "expand win"),
        ("kind='cascade', multipliers=[2, 5]", WINS, [], 20, "climb win fall climb"),
        ("kind='multiplier', draw={2=1, 7=1}", WINS, [1], 70, "win multiply"),
        ("kind='multiplier', symbols={b=2}", WINS, [], 60, "win multiply"),
        (
            "kind='multiplier', symbols={b=2}, combine='product', each='window'",
            WINS,
            [],
            80,
            "multiply win",
        ),
        (
            "kind='bonus', symbol='b', awards={3=2}, draw={5=1, 9=1}",
            WINS,
            [1, 0],
            24,
            "win bonus bonus",
        ),
        ("kind='bonus', match=['b', '*', ['a', 'b']], draw={5=1}", WINS, [0], 15, "win bonus"),
        (
            "kind='hold_and_spin', values={b=2, c=7}, at_least=3, respins=1, "
            "draw={x=1, c=1}, full=100",
            WINS,
            [1, 0, 0, 1, 1],
            10 + 3 * 2 + 3 * 7 + 100,
            "win respin respin respin bonus bonus",
        ),
        (
            "kind='jackpot', name='J', match=['b', 'b', 'b'], credits=99",
            WINS,
            [],
            109,
            "win jackpot",
        ),
        (
            "kind='jackpot', name='J', match=['b', 'b', 'b'], credits=99, min_bet=2",
            WINS,
            [],
            10,
            "win",
        ),
    ],
)
def test_a_paid_spin(feature, stops, draws, won, kinds):
    round = played(game(feature), [stops], draws)
    assert (round.won, [step.kind for step in round.spins[0].steps[1:]]) == (won, kinds.split())


def test_a_cascade_fills_its_gaps_from_the_strips_above():
    fall = played(game("kind='cascade'"), [WINS]).spins[0].steps[2]
    assert (fall.cells, fall.window.rows) == (
        ((0, 1), (1, 1), (2, 1)),
        (("a", "w", "c"), ("b", "b", "b")),
    )


def test_a_sticky_wild_stays_for_the_later_free_spins():
    round = played(game("kind='sticky', symbol='w'", FREE), [TRIGGERS, [0, 0, 0], [2, 3, 2]])
    assert round.spins[2].steps[-1].window.rows == (("a", "w", "a"), ("c", "s", "c"))
    assert [spin.pay for spin in round.spins] == [0, 0, 10]


def test_the_chosen_symbol_is_drawn_once_and_pays_by_reels_times_the_cost():
    paytable = game("kind='chosen_symbol', pays={a={3=1}, b={2=4}}", FREE)
    round = played(paytable, [TRIGGERS, [1, 3, 1], WINS], [1], bet=2)
    assert ([spin.pay for spin in round.spins], round.won) == ([0, 8, 18], 52)


def test_the_cap_ends_free_spins_and_leaves_a_jackpot_whole():
    feature = "kind='jackpot', name='J', match=['b', 'b', 'b'], credits=99"
    round = played(game(feature, FREE + "max_win = 3\n"), [TRIGGERS, WINS], bet=2)
    assert (round.won, round.ended_by, len(round.spins)) == (2 * 6 + 99, "cap", 2)


def test_free_spins_won_at_the_cap_are_not_promised():
    more = FREE.replace("'s'", "'b'") + "max_win = 3\n"
    (spin,) = played(
        game("kind='bonus', symbol='b', awards.3=1, draw.7=1", more), [WINS], [0]
    ).spins
    assert ([step.pay for step in spin.steps], spin.awarded) == ([0, 6, 0], 0)
    assert "the most that a round can pay" in step_in_words(
        game("kind='cascade'"), spin.steps[2], 1
    )


def test_many_draws_do_not_cut_bought_spins_short():
    more = FREE.replace("false", "false, buy = { price = 1, spins = 1000 }")
    paytable = game("kind='hold_and_spin', values.a=1, at_least=1, respins=10, draw.x=1", more)
    round = SlotMachine(paytable, seed=1).buy()
    assert (len(round.spins), round.ended_by, len(round.draws) > 30_000) == (1_000, "", True)


def test_a_cascade_that_never_dries_up_stops_at_100_windows():
    text = (
        "format=2\nreels=[['a']]\nrules=[{kind='lines', pays.a.1=1}]\nfeatures=[{kind='cascade'}]"
    )
    assert played(paytable_of(text), [[0]]).won == 100


def test_free_spins_that_a_feature_keeps_going_stop_at_the_limit():
    more = "free_spins = { symbol = 'z', awards = { 1 = 1 } }\n"
    paytable = game(
        "kind='expand', symbol='c', becomes='z' }, { kind='mystery', symbol='s', draw={z=1}", more
    )
    round = SlotMachine(paytable, outcomes=FixedOutcomes([TRIGGERS] * 10**5)).spin()
    assert round.ended_by == "limit" and 1_000 < len(round.spins) < 40_000


@pytest.mark.parametrize(
    ("feature", "message"),
    [
        ("kind='cascades'", "features[0].kind: unknown kind “cascades”. Did you mean “cascade”?"),
        ("kind='clusters'", "features[0].kind: “clusters” belongs under [[rules]]."),
        ("kind='cascade', max_win=5", "max_win: unknown key. It belongs at the top of the file"),
        ("kind='cascade', cary=true", "features[0].cary: unknown key. Did you mean “carry”?"),
        ("kind='cascade', durin='free'", "features[0].durin: unknown key. Did you mean “during”?"),
        ("kind='cascade', during='fre'", "for both. Did you mean “free”?"),
        ("kind='cascade', multipliers=[]", "features[0].multipliers: must not be empty."),
        ("kind='cascade', multipliers=[1, 0]", "multipliers[1]: must be from 1 to 1,000, not 0."),
        ("kind='sticky', symbol='W'", "symbol “W” is on no reel. Did you mean “w”?"),
        ("kind='sticky', symbol='w', on_reels=[3]", "on_reels[0]: 3 is no reel: they are 0 to 2."),
        ("kind='sticky', symbol='w', count='reel'", "not 'reel'. Did you mean “reels”?"),
        (
            "kind='expand', symbol='w', reach={lefft=1}",
            "reach.lefft: unknown key. Did you mean “left”?",
        ),
        ("kind='expand', symbol='w', reach={up=-1}", "reach.up: must be from 0 to 100"),
        ("kind='mystery', symbol='m'", "features[0].draw: is required."),
        ("kind='mystery', symbol='m', draw={a=0}", "draw: at least one weight must be above 0."),
        ("kind='mystery', symbol='m', draw={a=0.5}", "draw.a: must be a whole number, not 0.5."),
        ("kind='multiplier'", "draw: is required, unless there are symbols."),
        ("kind='multiplier', draw={2=1}, symbols={w=2}", "symbols: cannot be used with draw."),
        ("kind='multiplier', draw={x=1}", "draw.x: must be a whole number, not 'x'."),
        ("kind='bonus', symbol='s', draw={1=1}", "awards: is required, unless there is a match."),
        ("kind='bonus', match=['s'], draw={1=1}", "match: needs an entry for each reel, 3 in all."),
        (
            "kind='bonus', symbol='s', awards.3=1" + "".join(f", draw.{n}=1" for n in range(1001)),
            "draw: has 1,001, over the limit of 1,000.",
        ),
        (
            "kind='hold_and_spin', values.c=1, at_least=7, draw.c=1",
            "at_least: must be from 1 to 6, not 7.",
        ),
        (
            "kind='hold_and_spin', values.c=1, at_least=1, draw.c=1, respins=11",
            "respins: must be from 0 to 10, not 11.",
        ),
        (
            "kind='jackpot', name='J', match=['a', 'a', 'a'], credits=1, grows=10.5",
            "grows: must be a percentage from 0 to 10.",
        ),
        ("}, {".join(["kind='cascade'"] * 21), "features: has 21, over the limit of 20."),
    ],
    ids=lambda text: text[:40],
)
def test_a_mistake_gets_its_path_and_cause_and_stands_alone(feature, message):
    with pytest.raises(PaytableError) as refusal:
        game(feature)
    (problem,) = refusal.value.problems
    assert message in str(problem)


def test_a_sticky_symbol_that_would_retrigger_for_ever_is_refused():
    retriggering = FREE.replace("false", "true")
    with pytest.raises(
        PaytableError, match=r"features\[0\].symbol: the free spins might never end"
    ):
        game("kind='sticky', symbol='s'", retriggering)
    assert game("kind='sticky', symbol='s', on_reels=[0]", retriggering).features
    assert game("kind='sticky', symbol='s'", retriggering + "max_win = 9\n").features


@pytest.mark.parametrize(
    ("feature", "words"),
    [
        (
            "kind='expand', symbol='w', on_reels=[0, 2], reach={right=2, up=0}",
            "“w” spreads over a block that reaches 2 to the right, 1 down. "
            "Only reels 1 and 3 count.",
        ),
        (
            "kind='multiplier', draw={2=1, 5=1, 9=0}, during='free'",
            "A spin’s wins are multiplied by 2 to 5, drawn at random. In free spins only.",
        ),
        (
            "kind='jackpot', name='J', match=['a', '*', ['b', 'c']], credits=1500, min_bet=3",
            "A payline that shows “a”, anything, “b” or “c” wins the jackpot, at a bet of 3 or "
            "more. It pays 1,500 credits.",
        ),
    ],
)
def test_a_feature_is_explained_in_sentences(feature, words):
    assert words in [note.text for note in explanations(game(feature, FREE)).notes]
