"""The game of bingo as a state machine. It has no sockets, no Qt and no clock of its own.

Call `tick` when `due` comes. After any call, deliver what is in `outbox`.
"""

from collections.abc import Callable
from dataclasses import asdict
from enum import Enum
from itertools import count
from random import Random, SystemRandom
from typing import Any

from luckyqt.bingo.game.cards import BALLS, Card, random_card, winning_squares
from luckyqt.bingo.game.seats import Seat, Signer, plain_name
from luckyqt.bingo.game.views import (
    BingoError,
    HostSettings,
    HostView,
    Phase,
    Result,
    SeatView,
    Winner,
)
from luckyqt.language import tr, tr_count

Event = dict[str, Any]

_SHORTEST_SHARING, _LONGEST_SHARING = 0.5, 3.0
_PAUSE_FOR_A_FALSE_CLAIM = 1.0


class Audience(Enum):
    WATCHERS = "the host's log and the listeners"
    ROOM = "the watchers and the players of this game"


class BingoGame:
    def __init__(
        self,
        settings: HostSettings,
        now: Callable[[], float],
        games: int | None = None,
        random: Random | None = None,
    ) -> None:
        self.settings, self._now, self._games = settings, now, games
        self._random, self._signer = random or SystemRandom(), Signer()
        self.outbox: list[tuple[Seat | Audience, Event]] = []
        self.number = 1
        self.phase: Phase = "waiting"
        self.pattern = settings.pattern
        self.balls: list[int] = []
        self.seats: list[Seat] = []
        self._queue: list[Seat] = []
        self._seat_numbers = count(1)
        self._winners: dict[object, Winner] = {}
        self._result: Result | None = None
        self._farewells: dict[str, Event] = {}
        """How the last game ended for each ID, for a player who was not there to hear it."""
        self._paused = self._by_hand = self._no_more_games = False
        self._deadline = self._paused_at = 0.0

    # Time

    @property
    def due(self) -> float | None:
        """When something next happens by itself."""
        has_balls_to_call_by_hand = self._by_hand and len(self.balls) < len(BALLS)
        waits = {"countdown": False, "calling": has_balls_to_call_by_hand}.get(self.phase, True)
        return self._deadline if self.phase == "checking" or not (waits or self._paused) else None

    def tick(self) -> None:
        if self.due is None or self._now() < self.due:
            return
        if self.phase == "countdown":
            self.start_now()
        elif self.phase == "calling" and len(self.balls) < len(BALLS):
            self.call_ball()
        else:
            self._finish()

    def _wait(self, seconds: float) -> None:
        self._paused_at = self._now()
        self._deadline = self._paused_at + seconds

    def _seconds_left(self) -> float:
        return max(0.0, self._deadline - (self._paused_at if self._paused else self._now()))

    # What players do

    def join(self, name: str, cards: int) -> Seat:
        """Raises `BingoError`, in words for the player."""
        is_late, name = self.phase in ("calling", "checking"), plain_name(name)
        if self.phase == "closed" or (is_late and self._is_last_game()):
            raise BingoError(tr("The host is running no more games."))
        if not name:
            raise BingoError(tr("You need a name to join."))
        if not 1 <= cards <= self.settings.max_cards:
            raise BingoError(
                tr_count(
                    "This host allows {count} card.",
                    "This host allows 1 to {count} cards.",
                    self.settings.max_cards,
                )
            )
        if len(self._queue if is_late else self.seats) >= self.settings.max_players:
            raise BingoError(tr("The game is full: it takes {n}.", n=self.settings.max_players))
        taken = {seat.name for seat in self.seats + self._queue}
        names = (f"{name} ({n})" if n > 1 else name for n in count(1))
        seat = Seat(next(self._seat_numbers), next(n for n in names if n not in taken), cards)
        if is_late:
            self._queue.append(seat)
            self._greet(seat)
        else:
            self._deal_in(seat)
        return seat

    def resume(self, player_id: str) -> Seat | Event:
        """The seat of a player who has come back or, if it is gone, what to tell them."""
        for seat in self.seats + self._queue:
            if seat.id == player_id:
                seat.connected = True
                self._greet(seat)
                return seat
        unknown = refusal(tr("The host no longer has your game."))
        return self._farewells.get(player_id, unknown)

    def claim(self, seat: Seat, player_id: str, card: Card, signature: str) -> None:
        in_play = self.phase in ("calling", "checking") and seat in self.seats
        if not in_play or seat.is_out or seat in self._winners:
            self.outbox.append((seat, {"event": "ignored"}))
        elif (
            player_id == seat.id
            and self._signer.verify(self.number, seat, card, signature)
            and winning_squares(card, self.balls, self.pattern)
        ):
            self._accept(seat, Winner(seat.name, card))
        else:
            seat.warnings += 1
            warning = {"event": "warning", "name": seat.name, "warnings": seat.warnings}
            self.outbox += [(seat, warning), (Audience.WATCHERS, warning)]
            if self.phase == "calling":
                pause = min(_PAUSE_FOR_A_FALSE_CLAIM, self.settings.interval)
                self._wait(max(self._seconds_left(), pause))

    def leave(self, seat: Seat) -> None:
        self.seats = [other for other in self.seats if other is not seat]
        self._queue = [other for other in self._queue if other is not seat]
        if self.phase == "countdown" and not self.seats:
            self._enter("waiting")

    # What the host does

    def start_now(self) -> None:
        if self.phase in ("waiting", "countdown"):
            self._paused, self._result = False, None
            self._wait(self.settings.interval)
            self._enter("calling")
            if not self._by_hand:
                self.call_ball()

    def call_ball(self) -> None:
        in_bag = [ball for ball in BALLS if ball not in self.balls]
        if self.phase == "calling" and in_bag:
            self.balls.append(self._random.choice(in_bag))
            self._wait(self.settings.interval)
            ball = {"event": "ball", "number": self.balls[-1], "call": len(self.balls)}
            self.outbox.append((Audience.ROOM, ball))

    def end_without_winner(self, number: int) -> None:
        """For game `number` alone, as another may have begun while the host was deciding."""
        if self.phase == "calling" and self.number == number:
            self._finish()

    def set_paused(self, paused: bool) -> None:
        if paused != self._paused:
            self._wait(self._seconds_left() if self.phase != "checking" else _SHORTEST_SHARING)
            self._paused = paused
            self._enter(self.phase)

    def set_by_hand(self, by_hand: bool) -> None:
        self._by_hand = by_hand

    def set_no_more_games(self, no_more: bool) -> None:
        self._no_more_games = no_more
        if self.phase in ("waiting", "closed"):
            self._games = None
            self._enter("closed" if no_more else "waiting")

    def configure(self, settings: HostSettings) -> None:
        self.settings = settings
        if not self.balls:
            self.pattern = settings.pattern
            self._enter(self.phase)

    def remove(self, seat_number: int) -> None:
        for seat in self.seats + self._queue:
            if seat.number == seat_number:
                self._dismiss(seat, refusal(tr("The host has removed you from the game.")))
                self.leave(seat)

    def declare_winner(self, name: str, card: Card) -> None:
        """For a card on paper."""
        if self.phase in ("calling", "checking") and winning_squares(
            card, self.balls, self.pattern
        ):
            self._accept(card, Winner(name, card))

    # What others are told

    def status(self) -> Event:
        return {
            "event": "status",
            "game": self.number,
            "phase": self.phase,
            "pattern": self.pattern,
            "balls": list(self.balls),
            "seconds_left": self._seconds_left() if self.phase == "countdown" else None,
            "paused": self._paused,
            "players": len(self.seats),
        }

    def view(self) -> HostView:
        seats = (
            SeatView(s.number, s.name, s.wanted_cards, s.warnings, s.connected, not s.cards)
            for s in self.seats + self._queue
        )
        return HostView(
            phase=self.phase,
            game=self.number,
            pattern=self.pattern,
            balls=tuple(self.balls),
            seconds_left=self.status()["seconds_left"],
            paused=self._paused,
            by_hand=self._by_hand,
            no_more_games=self._is_last_game() or self.phase == "closed",
            seats=tuple(seats),
            result=self._result,
        )

    def _greet(self, seat: Seat) -> None:
        if not seat.cards:
            self.outbox.append((seat, {"event": "queued", "id": seat.id, "name": seat.name}))
            return
        signatures = [self._signer.sign(self.number, seat, card) for card in seat.cards]
        private = {"id": seat.id, "signatures": signatures, "warnings": seat.warnings}
        self.outbox += [(seat, _joined(seat) | private), (seat, self.status())]

    def _dismiss(self, seat: Seat, farewell: Event) -> None:
        self._farewells[seat.id] = farewell
        self.outbox.append((seat, farewell))

    # The course of a game

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.outbox.append((Audience.ROOM, self.status()))

    def _is_last_game(self) -> bool:
        return self._no_more_games or self.number == self._games

    def _deal_in(self, seat: Seat) -> None:
        dealt = {card for other in self.seats for card in other.cards}
        seat.wanted_cards = min(seat.wanted_cards, self.settings.max_cards)
        while len(seat.cards) < seat.wanted_cards:
            if (card := random_card(self._random)) not in dealt:
                dealt.add(card)
                seat.cards += (card,)
        self.seats.append(seat)
        self.outbox.append((Audience.WATCHERS, _joined(seat)))
        if self.phase == "waiting":
            self._wait(self.settings.countdown)
            self.phase = "countdown"
            self.outbox.append((Audience.WATCHERS, self.status()))
        self._greet(seat)

    def _accept(self, claimant: object, winner: Winner) -> None:
        self._winners[claimant] = winner
        if self.phase == "calling":
            self._wait(min(_LONGEST_SHARING, max(_SHORTEST_SHARING, self.settings.interval)))
            self._enter("checking")

    def _finish(self) -> None:
        self._result = Result(tuple(self._winners.values()), tuple(self.balls), self.pattern)
        game_over = {"event": "game_over", "game": self.number, **asdict(self._result)}
        self._farewells = {}
        for seat in self.seats:
            self._dismiss(seat, game_over)
        self.outbox.append((Audience.WATCHERS, game_over))
        was_last, waiting = self._is_last_game(), self._queue
        self.seats, self._queue, self.balls, self._winners = [], [], [], {}
        self.number, self.pattern, self._paused = self.number + 1, self.settings.pattern, False
        self.phase = "closed" if was_last else "waiting"
        self.outbox.append((Audience.WATCHERS, self.status()))
        for seat in waiting:
            if was_last:
                self._dismiss(seat, refusal(tr("The host is running no more games.")))
            else:
                self._deal_in(seat)


def refusal(message: str) -> Event:
    return {"event": "refused", "message": message}


def _joined(seat: Seat) -> Event:
    return {"event": "joined", "name": seat.name, "cards": seat.cards}
