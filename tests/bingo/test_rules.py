from dataclasses import replace

import pytest

from helpers.bingo import winning_squares
from helpers.bingo_room import Room
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.results import export_results, results_table
from luckyqt.bingo.game.evening import PaperCard
from luckyqt.bingo.game.plans import Plan, Programme, Stage, plan_of
from luckyqt.bingo.game.refusals import RefusalError
from luckyqt.language import speaking

PROGRAMME = Programme("A night", (plan_of("corners"), plan_of("line,coverall", 90)))


def refusal_of(room, *arguments, **wishes):
    with pytest.raises(RefusalError) as refused:
        room.join(*arguments, **wishes)
    return refused.value.event.code


def paper(number, holder=""):
    return PaperCard("ABC234", number, paper_card("ABC234", number), holder)


def test_the_host_ends_only_the_game_that_was_meant():
    room = Room()
    for expected in ("waiting", "calling"):
        room.game.start_now()
        room.game.end_without_winner(1)
        assert room.evening.phase == expected
    assert [event.winners for event in room.events("game_over")] == [()]


def test_it_waits_counts_down_and_queues_latecomers():
    room = Room()
    evening = room.evening
    room.wait(100)
    first = room.join("Table 1", 2)
    room.wait(9.5)
    second = room.join("Table 1", 1)
    assert (evening.phase, second.name, len(first.cards)) == ("countdown", "Table 1 (2)", 2)
    room.wait(1)
    late = room.join("Table 3", 1)
    assert (len(evening.balls), late.cards) == (1, ())
    room.wait(149.5)
    assert (sorted(evening.balls), evening.phase) == (list(range(1, 76)), "calling")
    room.wait(0.5)
    assert room.events("game_over")[0].winners == ()
    assert (evening.phase, evening.seats, evening.balls) == ("countdown", [late], ())


def test_claims_on_the_same_ball_share_the_win_and_a_later_one_changes_nothing():
    room = Room("corners")
    seats = [room.join(f"Table {n}") for n in range(3)]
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
    assert [winner.name for winner in game_over.winners] == ["Table 0", "Table 1"]
    assert (room.evening.phase, room.game.resume(seats[2].id, 2)) == ("waiting", game_over)


def test_a_valid_claim_stops_the_calling():
    room = Room()
    seat = room.join()
    while not winning_squares(seat.cards[0], room.evening.balls):
        room.wait(0.5)
    called = len(room.evening.balls)
    room.wait(1.5)
    room.claim(seat)
    room.game.call_ball()
    room.wait(5)
    assert len(room.events("ball")) == called


def test_the_third_false_claim_puts_a_player_out_even_after_reconnecting():
    room = Room()
    seat = room.join()
    room.game.start_now()
    for _ in range(3):
        room.claim(room.game.resume(seat.id, 2))
    room.call_all()
    room.claim(room.game.resume(seat.id, 2))
    assert [event.warnings for event in room.events("warning", seat)] == [1, 2, 3]
    assert room.evening.phase == "calling"


def test_pause_and_calling_by_hand():
    room = Room()
    room.join()
    room.wait(4)
    room.game.set_paused(True)
    room.wait(60)
    assert room.game.view().seconds_left == 6
    room.game.set_paused(False)
    room.wait(6.5)
    room.game.set_by_hand(True)
    room.wait(60)
    room.game.call_ball()
    assert len(room.evening.balls) == 2


def test_refusals():
    room = Room(games=1, max_players=1)
    for name, cards, cause in [(" \x1b\u202e ", 1, "name"), ("T", 4, "1 to 3"), ("T", 0, "1 to 3")]:
        with pytest.raises(BingoError, match=cause):
            room.join(name, cards)
    seat = room.join("T")
    with pytest.raises(BingoError, match="full: it takes 1"):
        room.join("U")
    room.game.start_now()
    with pytest.raises(BingoError, match="no more games"):
        room.join("U")
    room.game.remove(seat.number)
    assert "removed" in room.game.resume(seat.id, 2).message


def test_a_name_keeps_its_joiners_but_cannot_be_made_of_them():
    room, cook = Room(), "\U0001f9d1\u200d\U0001f373"
    assert (room.join(cook).name, refusal_of(room, "\u200d \u200c")) == (cook, "no_name")


def test_one_address_has_only_so_many_seats_and_loopback_any_number():
    room = Room(seats_per_address=2)
    first, _ = (room.join(address="10.0.0.7") for _ in range(2))
    assert refusal_of(room, address="10.0.0.7") == "crowded_address"
    for address in ("10.0.0.8", "", "", ""):
        room.join(address=address)
    room.game.leave(first)
    assert room.join(address="10.0.0.7").cards


def test_a_locked_room_lets_only_its_own_players_back():
    room = Room()
    seat = room.join()
    room.game.set_locked(True)
    assert (refusal_of(room), room.game.resume(seat.id, 2)) == ("locked", seat)
    room.game.set_locked(False)
    assert room.join().cards


def test_stages_play_on_with_the_same_balls_and_cards():
    room = Room("line,two-lines,coverall", 90)
    seat = room.join()
    cards = seat.cards
    for _ in range(3):
        room.call_until_it_wins(cards[0])
        room.claim(seat)
        room.wait(2)
    won = [*room.events("stage_won", seat), *room.events("game_over", seat)]
    assert [event.pattern for event in won] == ["line", "two-lines", "coverall"]
    assert all(event.winners[0].card == cards[0] for event in won)
    assert all(event.balls == won[-1].balls[: len(event.balls)] for event in won)
    assert len(set(won[-1].balls)) == len(room.events("ball"))


def test_a_claim_just_too_late_for_a_stage_is_no_warning_until_the_next_ball():
    room = Room("line,coverall")
    first, second = room.join(), room.join()
    room.call_until_it_wins(second.cards[0])
    room.call_until_it_wins(first.cards[0])
    room.claim(first)
    room.wait(2)
    room.claim(second)
    assert (room.evening.stage, second.warnings) == (1, 0)
    room.game.call_ball()
    room.claim(second)
    assert second.warnings == 1


def test_balls_that_no_stage_can_use_are_skipped():
    room = Room(plan=plan_of("x,corners", skip_unused=True))
    room.call_all()
    assert sorted(room.evening.balls) == [*range(1, 31), *range(46, 76)]
    assert room.evening.plan.balls_in_use(1) == [*range(1, 16), *range(61, 76)]


def test_a_seat_that_stays_sees_the_result_and_is_then_dealt_in_afresh():
    room = Room()
    stayer, leaver = room.join("Stays", 9, stays=True), room.join("Leaves")
    old_cards = stayer.cards
    room.game.start_now()
    room.claim(stayer)
    room.game.end_without_winner(1)
    late = room.join("Late", version=1)
    room.wait(9.5)
    assert (room.evening.phase, stayer.cards, late.cards) == ("over", old_cards, ())
    room.wait(0.5)
    assert (room.evening.phase, room.evening.seats) == ("countdown", [stayer, late])
    assert (len(stayer.cards), stayer.warnings, len(late.cards)) == (3, 0, 1)
    assert not {*stayer.cards} & {*old_cards}
    assert room.game.resume(leaver.id, 2).kind == "game_over"


def test_an_absent_guest_starts_no_countdown_and_keeps_the_seat_for_three_games():
    room = Room()
    seat = room.join(stays=True)
    seat.connected = False
    for game in (1, 2, 3):
        assert room.evening.seats == [seat]
        room.game.start_now()
        room.game.end_without_winner(game)
        assert room.evening.phase == "waiting"
    assert room.game.resume(seat.id, 2).code == "unknown_seat"


def test_with_a_programme_the_host_starts_each_game_and_the_last_closes_the_room():
    room = Room(programme=PROGRAMME)
    seat = room.join(stays=True)
    for game, rows in ((1, 5), (2, 3)):
        room.wait(100)
        assert (room.evening.phase, len(seat.cards[0])) == ("waiting", rows)
        room.game.start_now()
        room.game.end_without_winner(game)
    assert (room.evening.phase, refusal_of(room)) == ("closed", "no_more_games")
    room.game.set_no_more_games(False)
    view = room.game.view()
    assert (view.phase, view.pattern.name, view.title) == ("countdown", "line", "A night")


def test_more_games_leave_the_programme_played_until_a_game_is_added_to_it():
    room = Room(programme=PROGRAMME)
    game, evening = room.game, room.evening
    game.set_programme(PROGRAMME, next_game=2)
    game.set_no_more_games(False)
    assert (game.view().programme, game.view().games_begun) == (PROGRAMME, 2)
    game.set_programme(PROGRAMME, next_game=2)
    assert (evening.phase, evening.plan) == ("waiting", evening.settings.plan)
    game.set_programme(replace(PROGRAMME, games=(*PROGRAMME.games, plan_of("x"))), next_game=2)
    game.start_now()
    game.end_without_winner(1)
    assert (evening.results[0].pattern.name, evening.phase) == ("x", "closed")


def test_a_paper_winner_is_stored_in_english_and_shown_in_the_readers_language(tmp_path):
    with speaking("de"):
        room = Room()
        room.game.start_now()
        room.call_all()
        room.game.begin_paper_check()
        room.game.list_paper_winners([paper(1), paper(2, "Ann")])
        room.game.end_paper_check()
        room.wait(5)
        export_results(room.evening.results, tmp_path / "results.csv")
        assert results_table(room.evening.results)[1][0][3] == "Karte 1, Ann (Karte 2)"
    assert [w.name for w in room.events("game_over")[0].winners] == ["Card 1", "Ann (card 2)"]
    assert ",Ann (card 2)," in (tmp_path / "results.csv").read_text("utf-8")


def test_with_nobody_at_the_host_a_programme_counts_down():
    room = Room(programme=PROGRAMME, attended=False)
    room.join()
    room.wait(10)
    assert (room.evening.phase, room.game.view().pattern.name) == ("calling", "corners")


def test_a_new_programme_waits_for_the_game_in_play():
    room = Room()
    room.game.start_now()
    room.game.set_programme(PROGRAMME, next_game=1)
    assert room.evening.plan == plan_of("line")
    room.game.end_without_winner(1)
    assert room.evening.plan == PROGRAMME.games[1]


def test_a_change_of_variant_deals_again_and_turns_version_1_away():
    room = Room()
    old, new = room.join(version=1), room.join()
    cards = new.cards
    room.game.configure(replace(room.evening.settings, plan=plan_of("x")))
    assert (new.cards, room.evening.seats) == (cards, [old, new])
    room.game.configure(replace(room.evening.settings, plan=plan_of("line", 90)))
    assert (len(new.cards[0]), room.evening.seats) == (3, [new])
    assert room.events("refused", old)[0].code == refusal_of(room, version=1) == "old_client"


def test_a_paper_card_wins_only_once_it_is_complete():
    room = Room()
    room.game.start_now()
    for expected in ("calling", "checking"):
        room.game.begin_paper_check()
        room.game.list_paper_winners([paper(12, "Table 9")])
        room.game.end_paper_check()
        assert room.evening.phase == expected
        room.call_all()
    room.wait(3)
    assert room.winners() == [["Table 9 (card 12)"]]


@pytest.mark.parametrize("claims_first", [False, True])
@pytest.mark.parametrize("was_paused", [False, True])
def test_paper_winners_share_with_a_player_who_claims_during_their_check(claims_first, was_paused):
    room = Room()
    seat = room.join()
    room.call_all()
    room.game.set_paused(was_paused)
    if claims_first:
        room.claim(seat)
    room.game.begin_paper_check()
    room.game.list_paper_winners([paper(1)])
    room.claim(seat)
    room.wait(60)
    room.game.list_paper_winners([paper(1), paper(2)])
    room.game.end_paper_check()
    room.wait(2)
    assert room.winners() == [["Table 1", "Card 1", "Card 2"]]


def test_play_goes_on_if_the_only_winner_is_taken_back():
    room = Room("line,coverall")
    room.call_until_it_wins(paper(1).card)
    for winners in ([paper(1)], []):
        room.game.begin_paper_check()
        room.game.list_paper_winners(winners)
        room.game.end_paper_check()
    room.wait(10)
    assert (room.evening.phase, room.evening.stage, room.winners()) == ("calling", 0, [])


def test_version_1_is_kept_from_a_pattern_that_only_has_a_known_name_and_from_a_newer_seat():
    impostor = replace(plan_of("x").stages[0].pattern, name="corners")
    room = Room(plan=Plan(75, (Stage(impostor),)))
    assert refusal_of(room, version=1) == room.game.resume(room.join().id, 1).code == "old_client"


def test_coming_back_starts_the_count_of_missed_games_again():
    room = Room()
    seat = room.join(stays=True)
    for game in range(1, 6):
        room.game.resume(seat.id, 2)
        seat.connected = False
        room.game.start_now()
        room.game.end_without_winner(game)
    assert room.evening.seats == [seat]


def test_no_more_games_outlasts_an_edit_of_the_programme():
    room = Room(programme=PROGRAMME)
    room.game.start_now()
    room.game.set_no_more_games(True)
    room.game.set_programme(replace(PROGRAMME, title="Renamed"), 1)
    room.game.end_without_winner(1)
    assert room.evening.phase == "closed"


def test_a_check_that_finds_nothing_leaves_a_pause_as_it_was():
    room = Room()
    room.game.start_now()
    room.wait(0.5)
    room.game.set_paused(True)
    room.game.begin_paper_check()
    room.game.call_ball()
    room.game.end_paper_check()
    assert (room.game.mode, len(room.evening.balls)) == ("paused", 1)
