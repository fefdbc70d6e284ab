"""A game of bingo with no network, on a clock that a test moves."""

from random import Random

from helpers.bingo import evening
from luckyqt.bingo.game.evening import Seat
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.seats import greeting


class Room:
    def __init__(self, patterns="line", balls=75, games=None, attended=True, **settings):
        self.time = 0.0
        settings = {"countdown": 10, "interval": 2, "by_hand": False, **settings}
        self.evening = evening(patterns, balls, **settings)
        self.evening.last_game = games
        self.game = BingoGame(self.evening, lambda: self.time, attended, Random(1))

    def join(self, name="Table 1", cards=1, version=2, **wishes):
        self.game.join(seat := Seat(name, cards, version=version, **wishes))
        return seat

    def wait(self, seconds):
        for _ in range(round(seconds * 2)):
            self.time += 0.5
            self.game.tick()

    def events(self, kind, seat=None):
        posts = (p for p in self.game.outbox if (seat in p.to if seat else p.is_public))
        return [post.event for post in posts if post.event.kind == kind]

    def claim(self, seat):
        signatures = greeting(self.evening, seat).signatures if seat.cards else [""]
        self.game.claim(seat, seat.id, seat.cards[0] if seat.cards else (), signatures[0])

    def call_all(self):
        self.game.start_now()
        for _ in range(90):
            self.game.call_ball()

    def call_until_it_wins(self, card):
        self.game.start_now()
        while not self.game.wins(card):
            self.game.call_ball()

    def winners(self):
        return [[winner.name for winner in result.winners] for result in self.evening.results]
