from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers.bingo import winning_squares
from helpers.bingo_room import Room
from luckyqt.bingo.cards.bundled_patterns import bundled_patterns
from luckyqt.bingo.cards.paper import as_runs, numbers_in, paper_card
from luckyqt.bingo.cards.variants import random_cards
from luckyqt.bingo.errors import BingoError


def test_cards_are_well_formed_and_never_alike(monkeypatch):
    def from_a_small_pool(variant, random):
        while True:
            yield next(random_cards(variant, Random(random.randrange(40))))

    monkeypatch.setattr("luckyqt.bingo.game.seats.random_cards", from_a_small_pool)
    room = Room()
    cards = [card for n in range(10) for card in room.join(f"Table {n}", 3).cards]
    assert len(set(cards)) == 30
    for card in [*cards, paper_card("ABC234", 1)]:
        assert card[2][2] == 0
        assert len({number for row in card for number in row}) == 25
        assert all((n - 1) // 15 == c for row in card for c, n in enumerate(row) if n)


@given(st.integers(0, 1_665))
def test_a_strip_is_six_proper_tickets_that_hold_all_90(strip):
    printed = [paper_card("ABC234", strip * 6 + place, 90) for place in range(1, 7)]
    for tickets in (printed, [*islice(random_cards(90, Random(strip)), 6)]):
        assert sorted(n for ticket in tickets for row in ticket for n in row if n) == [
            *range(1, 91)
        ]
        for ticket in tickets:
            assert [(len(row), row.count(0)) for row in ticket] == [(9, 4)] * 3
            for tens, column in enumerate(zip(*ticket, strict=True)):
                numbers = [n for n in column if n]
                assert numbers == sorted(numbers)
                assert {min(n // 10, 8) for n in numbers} == {tens}


def test_a_printed_card_is_the_same_for_ever():
    assert paper_card("abc-234", 12) == paper_card("ABC234", 12) != paper_card("ABC234", 13)
    assert paper_card("abc-234", 12, 90) == (
        (0, 12, 21, 0, 45, 0, 0, 72, 81),
        (1, 14, 0, 33, 0, 52, 0, 77, 0),
        (0, 16, 27, 37, 46, 0, 67, 0, 0),
    )


@given(st.frozensets(st.integers(1, 60)))
def test_runs_of_card_numbers_read_back(numbers):
    assert numbers_in(as_runs(numbers)) == numbers


def test_runs_are_read_as_people_type_them():
    assert numbers_in(" 1 – 3;7 9,") == {1, 2, 3, 7, 9}
    for wrong in ("0", "5-1", "1-10000", "1 to 4", "1-2-3", "9" * 5_000):
        with pytest.raises(BingoError, match="is not a card number"):
            numbers_in(wrong)


def test_the_bundled_patterns_are_many_and_all_different():
    patterns = bundled_patterns(75).values()
    assert len({(frozenset(p.ways), p.need) for p in patterns}) == len(patterns) >= 25
    ways = {p.name: len(p.ways) for p in patterns}
    assert [ways[name] for name in ("line", "six-pack", "nine-pack", "kite")] == [12, 24, 9, 4]


@pytest.mark.parametrize(
    ("pattern", "squares"),
    [
        ("line", [(2, 0), (2, 1), (2, 3), (2, 4)]),
        ("line", [(row, 4) for row in range(5)]),
        ("line", [(0, 4), (1, 3), (3, 1), (4, 0)]),
        ("two-lines", [*((0, n) for n in range(5)), *((n, 0) for n in range(5))]),
        ("six-pack", [(row, column) for row in (2, 3, 4) for column in (3, 4)]),
        ("corners", [(0, 0), (0, 4), (4, 0), (4, 4)]),
        ("x", [(row, column) for row in (0, 1, 3, 4) for column in (row, 4 - row)]),
        ("coverall", [(r, c) for r in range(5) for c in range(5) if (r, c) != (2, 2)]),
    ],
)
def test_a_pattern_needs_every_one_of_its_squares(pattern, squares):
    card = paper_card("ABC234", 7)
    called = {card[row][column] for row, column in squares}
    assert winning_squares(card, called, pattern) >= set(squares)
    assert not any(winning_squares(card, called - {ball}, pattern) for ball in called)
