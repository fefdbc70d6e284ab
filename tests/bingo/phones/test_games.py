"""Whole games, played in a browser. Starting one is slow, so each test goes a long way."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.cards.variants import ball_name
from luckyqt.bingo.game.plans import Plan, Stage, plan_of

MARKUP = "<img src=x onerror=alert(1)>"
NO_STORAGE = """
  Object.defineProperty(window, "localStorage", { get() { throw new Error("Forbidden"); } });
"""
LOOPBACK_HOST = """
from luckyqt.bingo.net import listening
from luckyqt.cli import main
listening.EVERY_INTERFACE = listening.LOOPBACK
main()
"""


def called_on(cards, balls):
    return [number for card in cards for row in card for number in row if number in balls]


def winning_numbers(result):
    card = result.winners[0].card
    squares = result.pattern.winning_squares(card, result.balls)
    return sorted(card[row][column] for row, column in squares if card[row][column])


def test_guests_join_mark_win_and_stay_for_the_next_game(open_host, open_phone):
    host = open_host(max_cards=4)
    phone = open_phone(host.url)
    phone.expect("#card-choices label").to_have_text(["1", "2", "3", "4"])
    requests = phone.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert len(requests) <= 8 and all(name.startswith(host.url) for name in requests)
    phone.ask_to_join("  ")
    phone.says("You need a name", "#door-notice")
    phone.join(MARKUP, cards=2)
    phone.says(f"Welcome, {MARKUP}! The game is about to start.")
    phone.expect("#ball").to_have_accessible_name(re.compile(r"Starts in (10:00|9:\d\d)"))
    cards = host.seats[MARKUP].cards
    phone.holds(cards)

    # A square is a toggle with a name, and keeps the focus while balls come.
    corner, below = cards[0][0][0], cards[0][1][0]
    host.start()
    phone.tap(f"B {corner}")
    phone.page.keyboard.press("ArrowDown")
    balls = host.call(3)
    phone.has_heard(balls)
    phone.page.keyboard.press("Space")
    assert phone.marks == [corner, below]
    phone.tap(f"B {corner}")
    phone.tap(f"B {below}")
    assert phone.marks == []
    phone.expect("#ball").to_have_accessible_name(f"Current ball: {ball_name(balls[-1], 75)}")
    phone.expect("#announcer p:last-child").to_have_text(ball_name(balls[-1], 75))
    assert phone.numbers("#recent li") == [balls[1], balls[0]]
    assert phone.numbers("#board .sphere") == sorted(balls)

    # A double tap is one false claim, for the card with the most marks.
    phone.page.locator("#cards .card").nth(1).get_by_role("button").first.tap()
    phone.page.evaluate(
        """() => new Promise((done) => {
            const tap = () => document.getElementById("bingo").click();
            sockets.at(-1).addEventListener("message", () => done(tap()), {once: true});
            tap();
        })"""
    )
    phone.says("That is warning 1.")
    assert [claim["card"] for claim in phone.sent("claim")] == [[*map(list, cards[1])]]
    phone.expect("#warnings .lit").to_have_count(1)

    late = open_phone(host.url, script=NO_STORAGE).join("Table 9")
    late.says("in the queue")
    late.has_heard(balls)
    late.expect("#cards button").to_have_count(0)

    # The card that wins is claimed, marked or not.
    balls = host.call_until_won(MARKUP)
    phone.has_heard(balls)
    assert phone.marks == [cards[1][0][0]]
    phone.tap("BINGO!")
    phone.says("BINGO! You won!", "#outcome")
    phone.holds(cards)
    phone.expect("#announcer").not_to_contain_text("If you have it too")
    phone.expect("#confetti i").not_to_have_count(0)
    late.says(f"Bingo for {MARKUP}!", "#outcome")
    result = host.ask(lambda game: game.evening.results[-1])
    assert sorted(late.numbers("#result .winning:not(.free)")) == winning_numbers(result)
    assert late.page.locator("img").count() == phone.page.locator("img").count() == 0

    host.ask(lambda game: game.deal_next_game())
    phone.says(f"The last game went to {MARKUP}.")
    phone.holds(host.seats[MARKUP].cards)
    late.holds(host.seats["Table 9"].cards)
    phone.expect("#result").to_be_hidden()
    phone.expect("#warnings .lit").to_have_count(0)
    assert phone.marks == [] and host.seats[MARKUP].cards != cards

    # Three false claims put a guest out, who can still watch.
    late.page.clock.install()
    host.start()
    for count in (1, 2, 3):
        late.tap("BINGO!")
        late.expect("#warnings").to_have_accessible_name(f"Warnings: {count} of 3")
        late.page.clock.fast_forward(1500)
    late.says("out of this game")
    late.expect("#bingo").to_be_disabled()
    late.has_heard(host.call())

    host.ask(lambda game: game.remove(game.evening.seats[1].number))
    late.says("The host has removed you", "#door-notice")
    host.ask(lambda game: game.set_locked(True))
    late.ask_to_join("Table 9")
    late.says("locked the room", "#door-notice")

    phone.tap("Leave")
    phone.tap("Keep Playing")
    assert [*host.seats] == [MARKUP]
    phone.tap("Leave")
    phone.tap("Leave")
    phone.page.wait_for_function("() => sockets.every((s) => s.readyState === WebSocket.CLOSED)")
    assert host.seats == {}
    phone.page.reload()
    phone.expect("#join").to_be_visible()
    phone.expect("#name").to_have_value(MARKUP)


def test_a_programme_with_stages_and_long_words_fits_every_screen(open_host, open_phone):
    name, title, prize = "W" * 30, "M" * 80, "W" * 80
    stages = Stage(find_pattern("line", 90), prize), Stage(find_pattern("two-lines", 90), "Hamper")
    corners = plan_of("corners", skip_unused=True)
    host = open_host(Plan(90, stages, title), corners, title=title, max_cards=6)
    phone = open_phone(host.url)
    phone.says(title, "#door-title")
    phone.fits()
    phone.join(name, cards=6)
    phone.says("The host will start the game.")
    tickets = host.seats[name].cards
    phone.holds(tickets)
    phone.says(f"Prize: {prize}", "#goal")
    phone.says("Stage 1 of 2", "#goal")
    phone.expect("#pattern .lit").to_have_count(9)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.expect("#cards .card >> nth=0").to_be_in_viewport(ratio=1)
    phone.fits()

    host.start()
    balls = host.call(3)
    phone.has_heard(balls)
    assert phone.marks == []
    phone.tap_in_place("#auto-mark")
    balls = host.call_until_won(name)
    phone.has_heard(balls)
    assert phone.marks == called_on(tickets, balls)
    phone.expect("#ball").to_have_accessible_name(f"Current ball: {balls[-1]}")
    phone.tap("BINGO!")
    phone.says("BINGO! You won! Keep your cards. Next: Two lines.")
    phone.says("Stage 2 of 2", "#goal")
    phone.expect("#pattern .lit").to_have_count(18)
    phone.tap_in_place("#show-board")
    phone.expect("#board").to_be_in_viewport(ratio=1)
    phone.fits()

    host.call()
    phone.expect("#result").to_be_hidden()
    phone.has_heard(host.call_until_won(name))
    phone.tap("BINGO!")
    phone.says("Stay here for the next game.")
    phone.says("Prize: Hamper", "#result")
    phone.expect("#result").to_be_in_viewport()
    phone.fits()

    # Auto-mark stays on, and does not carry the old game's balls over to the new cards.
    host.ask(lambda game: game.deal_next_game())
    phone.says("FOUR CORNERS", "#goal")
    cards = host.seats[name].cards
    phone.holds(cards)
    assert phone.marks == [] and phone.numbers("#board .skipped") == [*range(16, 61)]
    host.start()
    balls = host.call(5)
    phone.has_heard(balls)
    host.ask(lambda game: game.configure(replace(game.evening.settings, auto_mark=False)))
    phone.expect("#auto-mark").to_be_hidden()
    phone.page.set_viewport_size({"width": 640, "height": 320})
    assert phone.page.locator("#show-board").bounding_box()["width"] > 44
    phone.has_heard(host.call(10))
    assert phone.marks == called_on(cards, balls)
    host.ask(lambda game: game.set_paused(True))
    phone.says("paused")
    phone.fits()
    phone.tap("Small Cards")
    phone.fits()

    host.ask(lambda game: game.end_without_winner(2))
    phone.says("That was the last game.")
    phone.page.reload()
    phone.says("Nobody won", "#outcome")
    phone.holds(cards)
    host.close()
    phone.says("The host has closed the game.")
    phone.says("Nobody won", "#outcome")


@pytest.mark.parametrize("locale", ["de", "es"])
def test_a_small_phone_shows_a_whole_card_with_a_name_a_prize_and_a_notice(
    open_host, open_phone, locale
):
    stage = replace(plan_of().stages[0], prize="Eine Flasche Spätburgunder")
    host = open_host(replace(plan_of(), name="Aufwärmrunde", stages=(stage, stage)))
    phone = open_phone(host.url, locale=locale)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.page.locator("#name").fill("María José Fernández Ibáñez")
    phone.page.locator("#join button").tap()
    phone.says("María")
    card, dock = (phone.page.locator(part).bounding_box() for part in ("#cards .card", "#dock"))
    assert card["y"] + card["height"] <= dock["y"]
    phone.fits()


def test_a_phone_comes_back_to_its_cards_and_loses_no_claim(open_host, open_phone):
    host = open_host(plan=plan_of("line,two-lines"))
    phone = open_phone(host.url, motion="no-preference").join("Table 4")
    phone.may_lose_the_host = True
    context, cards = phone.page.context, host.seats["Table 4"].cards
    phone.expect("#pattern i:first-child").not_to_have_class("lit")  # It shows each way in turn.
    phone.page.emulate_media(reduced_motion="reduce")
    host.start()
    mark = cards[0][0][4]
    phone.tap(f"O {mark}")
    context.clock.install()
    phone.page.reload()
    phone.holds(cards)
    assert phone.marks == [mark]

    # Asleep, with a socket that still looks open on waking.
    phone.set_hidden(True)
    phone.let_the_socket_die()
    balls = host.call(2)
    phone.set_hidden(False)
    missed = ", ".join(ball_name(ball, 75) for ball in balls)
    phone.says(f"Called while you were away: {missed}.", "#announcer")

    # Awake, with nothing but silence to go by.
    phone.let_the_socket_die()
    balls = host.call()
    context.clock.fast_forward(25_000)
    phone.has_heard(balls)

    # A false claim whose answer is lost is not made twice.
    phone.page.evaluate("sockets.at(-1).onmessage = () => { window.isAnswered = true }; null")
    phone.tap("BINGO!")
    phone.page.wait_for_function("() => window.isAnswered")
    context.clock.fast_forward(4000)
    phone.says("That is warning 1.")
    assert len(phone.sent("claim")) == 1

    # A true claim that is lost is sent again.
    phone.has_heard(host.call_until_won("Table 4"))
    phone.let_the_socket_die()
    phone.tap("BINGO!")
    context.clock.fast_forward(4000)
    phone.says("BINGO! You won! Keep your cards.")

    # Another tab takes the seat, and the first one takes it back only when asked.
    phone.has_heard(host.call())
    tab = open_phone(host.url, beside=phone)
    tab.holds(cards)
    phone.says("in use in another window")
    other_mark = cards[0][4][4]
    tab.tap(f"O {other_mark}")
    resumed = len(phone.sent("resume"))
    phone.set_hidden(False)
    context.clock.fast_forward(120_000)
    tab.has_heard(host.call())
    assert len(phone.sent("resume")) == resumed
    tab.set_hidden(True)
    tab.let_the_socket_die()
    phone.tap("Play Here")
    phone.expect("#bingo").to_be_visible()
    assert phone.marks == [mark, other_mark]
    context.clock.fast_forward(25_000)
    tab.says("in use in another window")  # Though it never heard so from the host.
    tab.page.close()

    # A claim made with no Wi-Fi waits for it.
    phone.has_heard(host.call_until_won("Table 4"))
    context.set_offline(True)
    phone.says("Reconnecting… Your cards and marks are safe.")
    phone.tap("BINGO!")
    phone.says("Your BINGO will be sent")
    context.set_offline(False)
    phone.says("Stay here for the next game.")
    phone.says("BINGO! You won!", "#outcome")
    assert host.seats["Table 4"].warnings == 1 and phone.marks == [mark, other_mark]


@contextmanager
def host_to_kill(*options):
    command = [sys.executable, "-c", LOOPBACK_HOST, "bingo", "host", "--headless", "--json"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.kill()


def test_a_phone_waits_for_a_host_that_was_killed(open_phone):
    with host_to_kill("--port", "0", "--countdown", "0", "--interval", "600") as url:
        phone = open_phone(url).join("Table 4", cards=2)
        phone.may_lose_the_host = True
        phone.says("Call 1", "#call")
        numbers, ball = phone.numbers("#cards button"), phone.numbers("#board .sphere")
        phone.tap(f"B {numbers[0]}")
    phone.says("Reconnecting")
    with host_to_kill("--resume"):
        phone.expect("#notice").to_be_hidden()
        assert (phone.numbers("#cards button"), phone.marks) == (numbers, numbers[:1])
        assert phone.numbers("#board .sphere") == ball
        phone.tap("BINGO!")
        phone.says("That is warning 1.")
