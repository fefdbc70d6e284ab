import json
from itertools import pairwise
from random import Random

import pytest

from helpers import run_json
from luckyqt.bingo.game.cards import paper_card, random_card, winning_squares
from luckyqt.bingo.game.rules import Audience, BingoGame
from luckyqt.bingo.game.views import BingoError, HostSettings


class Room:
    def __init__(self, games=None, **settings):
        self.time = 0.0
        settings = HostSettings(**{"countdown": 10, "interval": 2, **settings})
        self.game = BingoGame(settings, lambda: self.time, games, Random(1))

    def wait(self, seconds):
        for _ in range(round(seconds * 2)):
            self.time += 0.5
            self.game.tick()

    def events(self, kind, seat=None):
        return [
            event
            for to, event in self.game.outbox
            if event["event"] == kind and (to is seat if seat else isinstance(to, Audience))
        ]

    def claim(self, seat, **changes):
        joined = self.events("joined", seat)[0]
        proof = {"player_id": seat.id, "card": seat.cards[0], "signature": joined["signatures"][0]}
        self.game.claim(seat, **proof | changes)

    def call_all(self):
        self.game.start_now()
        for _ in range(75):
            self.game.call_ball()


def test_the_host_ends_only_the_game_that_was_meant():
    room = Room()
    for expected in ("waiting", "calling"):
        room.game.start_now()
        room.game.end_without_winner(1)
        assert room.game.phase == expected
    assert [event["winners"] for event in room.events("game_over")] == [()]


def test_it_waits_counts_down_and_queues_latecomers():
    room = Room()
    room.wait(100)
    first = room.game.join("Table 1", 2)
    room.wait(9.5)
    second = room.game.join("Table 1", 1)
    assert (room.game.phase, second.name, len(first.cards)) == ("countdown", "Table 1 (2)", 2)
    room.wait(0.5)
    late = room.game.join("Table 3", 1)
    assert (len(room.game.balls), late.cards) == (1, ())
    room.wait(149.5)
    assert (sorted(room.game.balls), room.game.phase) == (list(range(1, 76)), "calling")
    room.wait(0.5)
    assert room.events("game_over")[0]["winners"] == ()
    assert (room.game.phase, room.game.seats, room.game.balls) == ("countdown", [late], [])


def test_cards_are_well_formed_and_never_alike(monkeypatch):
    def from_a_small_pool(random):
        return random_card(Random(random.randrange(40)))

    monkeypatch.setattr("luckyqt.bingo.game.rules.random_card", from_a_small_pool)
    game = Room().game
    cards = [card for n in range(10) for card in game.join(f"Table {n}", 3).cards]
    assert len(set(cards)) == 30
    for card in [*cards, paper_card("ABC234", 1)]:
        assert card[2][2] == 0
        assert len({number for row in card for number in row}) == 25
        assert all((n - 1) // 15 == c for row in card for c, n in enumerate(row) if n)


@pytest.mark.parametrize(
    ("pattern", "squares"),
    [
        ("line", [(2, 0), (2, 1), (2, 3), (2, 4)]),
        ("line", [(row, 4) for row in range(5)]),
        ("line", [(0, 4), (1, 3), (3, 1), (4, 0)]),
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


def test_claims_on_the_same_ball_share_the_win_and_a_later_one_changes_nothing():
    room = Room(pattern="corners")
    seats = [room.game.join(f"Table {n}", 1) for n in range(3)]
    room.claim(seats[0])
    assert seats[0].warnings == 0
    room.call_all()
    room.claim(seats[0])
    room.claim(seats[0])
    room.wait(1.5)
    room.claim(seats[1])
    room.wait(0.5)
    room.claim(seats[2])
    (game_over,) = room.events("game_over")
    assert [winner["name"] for winner in game_over["winners"]] == ["Table 0", "Table 1"]
    assert (room.game.phase, room.game.resume(seats[2].id)) == ("waiting", game_over)


def test_a_valid_claim_stops_the_calling():
    room = Room()
    seat = room.game.join("Table 1", 1)
    while not winning_squares(seat.cards[0], room.game.balls, "line"):
        room.wait(0.5)
    called = len(room.game.balls)
    room.wait(1.5)
    room.claim(seat)
    room.game.call_ball()
    room.wait(5)
    assert len(room.events("ball")) == called


def test_the_third_false_claim_puts_a_player_out_even_after_reconnecting():
    room = Room()
    seat = room.game.join("Table 1", 1)
    room.game.start_now()
    for _ in range(3):
        room.claim(room.game.resume(seat.id))
    room.call_all()
    room.claim(room.game.resume(seat.id))
    assert [event["warnings"] for event in room.events("warning", seat)] == [1, 2, 3]
    assert room.game.phase == "calling"


def test_pause_and_calling_by_hand():
    room = Room()
    room.game.join("Table 1", 1)
    room.wait(4)
    room.game.set_paused(True)
    room.wait(60)
    assert room.game.view().seconds_left == 6
    room.game.set_paused(False)
    room.wait(6)
    room.game.set_by_hand(True)
    room.wait(60)
    room.game.call_ball()
    assert len(room.game.balls) == 2


def test_refusals():
    room = Room(games=1, max_players=1)
    for name, cards, cause in [(" \x1b\u202e ", 1, "name"), ("T", 4, "1 to 3"), ("T", 0, "1 to 3")]:
        with pytest.raises(BingoError, match=cause):
            room.game.join(name, cards)
    seat = room.game.join("T", 1)
    with pytest.raises(BingoError, match="full"):
        room.game.join("U", 1)
    room.game.start_now()
    with pytest.raises(BingoError, match="no more games"):
        room.game.join("U", 1)
    room.game.remove(seat.number)
    assert "removed" in room.game.resume(seat.id)["message"]


def test_a_paper_card_wins_only_once_it_is_complete():
    room, card = Room(), paper_card("abc-234", 12)
    assert card == paper_card("ABC234", 12) != paper_card("ABC234", 13)
    room.game.start_now()
    room.game.declare_winner("Card 12", card)
    assert room.game.phase == "calling"
    room.call_all()
    room.game.declare_winner("Card 12", card)
    room.wait(3)
    assert room.game.view().result.winners[0].card == card


def test_odds():
    assert run_json("bingo", "odds")["mean_calls"] == pytest.approx(41.3686, abs=5e-5)
    corners = run_json("bingo", "odds", "--pattern", "corners")
    # The last of k given balls comes on call 76 k / (k + 1), on average.
    assert (corners["mean_calls"], len(corners["within"])) == (pytest.approx(76 * 4 / 5), 76)


def test_odds_match_the_published_table(reference):
    published = json.loads((reference / "bingo.json").read_text())["line_on_exactly_call"]
    on_call = [0] + [b - a for a, b in pairwise(run_json("bingo", "odds")["within"])]
    for call, chance in published.items():
        assert on_call[int(call)] == pytest.approx(float(chance), abs=1e-8)
