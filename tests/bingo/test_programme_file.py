import csv
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import refusal
from luckyqt.bingo.cards.bundled_patterns import bundled_patterns
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.programme_file import read_programme, write_programme
from luckyqt.bingo.files.results import export_results
from luckyqt.bingo.game.events import Result, Winner
from luckyqt.bingo.game.plans import Plan, Programme, Stage
from luckyqt.bingo.game.seats import plain_text

NIGHT = """\
# For the spring fair.
format = 1
title = "Café night"

[[games]]
name = "The house"
balls = 90
stages = [{ pattern = "line", prize = 10 }, { pattern = "coverall", prize = "£50" }]

[[games]]
stages = [{ pattern = "ears" }]

[patterns.ears]
ways = [["X...X", ".....", ".....", ".....", "....."]]
"""
EARS = Pattern("ears", "ears", 75, (((0, 0), (0, 4)),))
TEXTS = st.text(max_size=20).map(lambda text: plain_text(text, 80))


def plans(balls):
    patterns = [*bundled_patterns(balls).values(), *[EARS] * 9 * (balls == 75)]
    stages = st.lists(st.builds(Stage, st.sampled_from(patterns), TEXTS), min_size=1, max_size=3)
    return st.builds(Plan, st.just(balls), stages.map(tuple), TEXTS, st.booleans())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_as_people_save_it(tmp_path, encoding):
    (tmp_path / "night.toml").write_bytes(NIGHT.replace("\n", "\r\n").encode(encoding))
    programme = read_programme(tmp_path / "night.toml")
    house, own = programme.games
    assert (programme.title, house.name, house.variant) == ("Café night", "The house", 90)
    assert [(s.pattern.title, s.prize) for s in house.stages] == [
        ("One line", "10"),
        ("Full house", "£50"),
    ]
    assert own == Plan(75, (Stage(EARS),))


@settings(max_examples=40)
@given(TEXTS, st.lists(plans(75) | plans(90), min_size=1, max_size=3))
def test_any_programme_reads_back_over_another(tmp_path, title, games):
    write_programme(tmp_path / "night.toml", programme := Programme(title, tuple(games)))
    assert read_programme(tmp_path / "night.toml") == programme


def test_two_patterns_with_one_name_are_both_saved(tmp_path):
    patterns = [
        EARS,
        replace(EARS, ways=(((4, 4),),)),
        replace(EARS, name="x"),
        bundled_patterns(75)["x"],
    ]
    write_programme(tmp_path / "a.toml", Programme("", (Plan(75, tuple(map(Stage, patterns))),)))
    stages = read_programme(tmp_path / "a.toml").games[0].stages
    assert [stage.pattern.ways for stage in stages] == [pattern.ways for pattern in patterns]


def test_saving_keeps_comments_and_never_destroys_what_it_cannot_read(toml):
    programme = replace(read_programme(path := toml(NIGHT)), title="Another")
    write_programme(path, programme)
    assert path.read_text("utf-8").startswith("# For the spring fair.")
    path.write_text("[[half")
    write_programme(path, programme)
    assert read_programme(path) == programme
    assert [kept.read_text() for kept in path.parent.glob("*.before-*")] == ["[[half"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "it has format 2"),
        ("title", "titel", "titel: unknown key. Did you mean “title”?"),
        ("balls = 90", "balls = 80", "games[0].balls: must be 75 or 90"),
        ('"coverall"', '"corners"', "games[0].stages[1]: There is no pattern “corners” for 90"),
        ('"ears" }', '"ear" }', "Did you mean “ears”?"),
        ('[{ pattern = "ears" }]', "[]", "games[1]: A game has 1 to 6 stages"),
        ('"X...X", ', "", "patterns.ears.ways[0]: a way is five rows"),
        ("X...X", ".....", "needs a square"),
        ("ways =", "need = 2\nways =", "from 1 to 1"),
        ("£50", "x" * 81, "games[0].stages[1].prize: it is over the limit of 80"),
        ("[[games]]", "[games]", "syntax error"),
        (NIGHT, "", "1 to 100 games"),
        (NIGHT, '[[games]]\nstages = [{ pattern = "x" }]\n' * 101, "1 to 100 games"),
        (NIGHT, "#" * 2**21, "over the limit of 1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_place(toml, old, new, message):
    with pytest.raises(BingoError, match=r"game\.toml: ") as raised:
        read_programme(toml(NIGHT.replace(old, new)))
    assert message in str(raised.value)


def test_the_command_refuses_before_it_listens(toml):
    host = ["bingo", "host", "--headless", "--port", 0, "--programme"]
    assert "no such file" in refusal(*host, "missing.toml")
    assert "its own games" in refusal(*host, toml(NIGHT), "--balls", 90)


def test_results_have_a_row_for_each_winner_and_names_stay_text(tmp_path):
    winners = tuple(Winner(name, paper_card("A", 1)) for name in ("=1+1", 'Zoë, "Z"'))
    won = Result(game=1, game_name="@x", pattern=EARS, prize="-5", winners=winners, balls=(7, 70))
    export_results([won, replace(won, game=2, winners=(), balls=())], tmp_path / "won.csv")
    with (tmp_path / "won.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [*csv.DictReader(file)]
    assert [(r["game"], r["winner"], r["winners"], r["calls"], r["last_ball"]) for r in rows] == [
        ("1", "'=1+1", "2", "2", "70"),
        ("1", 'Zoë, "Z"', "2", "2", "70"),
        ("2", "", "0", "0", ""),
    ]
    assert (rows[0]["name"], rows[0]["prize"]) == ("'@x", "'-5")
