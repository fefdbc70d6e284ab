"""The course of a game, as a state machine. It has no sockets, no Qt and no clock of its own.

Call `tick` when `due` comes. After any call, store `evening`, and then deliver `outbox`.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from random import Random, SystemRandom
from typing import NamedTuple

from luckyqt.bingo.cards.variants import Card, variant_of
from luckyqt.bingo.game import seats
from luckyqt.bingo.game.evening import Evening, Mode, Seat
from luckyqt.bingo.game.events import (
    Ball,
    CriedWolf,
    Event,
    Ignored,
    Joined,
    Phase,
    Result,
    Status,
    Winner,
    event_of,
)
from luckyqt.bingo.game.pace import Pace
from luckyqt.bingo.game.refusals import refusal

SHORTEST_SHARING, LONGEST_SHARING = 0.5, 3.0
_EYES_DOWN = 0.5
"""Before the first ball, which would otherwise queue behind the news of the start."""
_PAUSE_FOR_A_FALSE_CLAIM = 1.0
_LONGEST_LOOK_AT_A_RESULT = 10.0
_GAMES_TO_KEEP_AN_EMPTY_SEAT = 3


class Post(NamedTuple):
    event: Event
    to: Sequence[Seat]
    is_public: bool = False
    """Whether the host's log and the listeners hear it too."""
    is_farewell: bool = False


class Rules:
    """What players do, and what time does. `BingoGame` adds what the host does."""

    def __init__(
        self, evening: Evening, now: Callable[[], float], attended: bool, random: Random | None
    ) -> None:
        self.evening, self._now, self._attended = evening, now, attended
        self._random = random or SystemRandom()
        self._pace = Pace(now, self.is_held)
        self.outbox: list[Post] = []

    # Time

    @property
    def mode(self) -> Mode:
        return self.evening.modes[-1]

    @property
    def is_held(self) -> bool:
        return self.mode in ("paused", "paper")

    @property
    def due(self) -> float | None:
        """When something next happens by itself."""
        phase = self.evening.phase
        waits_for_a_hand = phase == "calling" and self.mode == "hand" and self._bag()
        if self.is_held or waits_for_a_hand or phase in ("waiting", "closed"):
            return None
        return self._pace.deadline

    def tick(self) -> None:
        if self.due is None or self._now() < self.due:
            return
        match self.evening.phase:
            case "countdown":
                self.start_now()
            case "over":
                self._clear_the_table()
            case "calling" if self._bag():
                self.call_ball()
            case "checking" if not (self.evening.claims or self.evening.paper_winners):
                self._pace.wait(self.evening.settings.interval)  # The host took the winner back.
                self._enter("calling")
            case _:
                self._end_stage()

    # What players do

    def join(self, seat: Seat) -> None:
        """Raises `RefusalError`."""
        seats.admit(self.evening, seat)
        if not self.evening.has_begun:
            self._deal([seat])
            self._count_down_if_ready(newcomer=seat)
        self._greet(seat)

    def resume(self, player_id: str, version: int) -> Seat | Event:
        """The seat of a player who has come back or, if it is gone, what to tell them."""
        evening = self.evening
        for seat in evening.seats:
            if seat.id == player_id and version < seat.version:
                return refusal("old_client")
            if seat.id == player_id:
                seat.connected, seat.games_away = True, 0
                self._count_down_if_ready(newcomer=seat)
                self._greet(seat)
                return seat
        if player_id in evening.finished_ids:
            return event_of([result for result in evening.results if result.ends_game][-1])
        return refusal("removed" if player_id in evening.removed_ids else "unknown_seat")

    def claim(self, seat: Seat, player_id: str, card: Card, signature: str) -> None:
        evening, last = self.evening, self.evening.fresh_result
        is_own = player_id == seat.id and seats.is_signed(evening, seat, card, signature)
        may_claim = seat.cards and not seat.is_out and seat.number not in dict(evening.claims)
        if not (evening.is_in_play and may_claim):
            self.outbox.append(Post(Ignored(), [seat]))
        elif is_own and self.wins(card):
            evening.claims += ((seat.number, Winner(seat.name, card)),)
            self._let_others_share()
        elif (
            is_own
            and last
            and any(last.pattern.winning_squares(own, evening.balls) for own in seat.cards)
        ):
            self.outbox.append(Post(Ignored(), [seat]))  # True, for the stage just ended.
        else:
            seat.warnings += 1
            self.outbox.append(
                Post(CriedWolf(name=seat.name, warnings=seat.warnings), [seat], True)
            )
            if evening.phase == "calling":
                self._pace.wait_at_least(min(_PAUSE_FOR_A_FALSE_CLAIM, evening.settings.interval))

    def leave(self, seat: Seat) -> None:
        evening = self.evening
        evening.seats = [other for other in evening.seats if other is not seat]
        if evening.phase == "countdown" and not evening.seats:
            self._enter("waiting")

    # The course of a game

    def wins(self, card: Card) -> bool:
        return bool(self.evening.stage_in_play.pattern.winning_squares(card, self.evening.balls))

    def start_now(self) -> None:
        evening = self.evening
        if evening.phase in ("waiting", "countdown"):
            evening.games_begun += bool(evening.games_to_come)
            self._set_modes(evening.modes[:1])
            self._pace.wait(min(_EYES_DOWN, evening.settings.interval))
            self._enter("calling")

    def call_ball(self) -> None:
        evening = self.evening
        if evening.phase == "calling" and self.mode != "paper" and (bag := self._bag()):
            evening.balls += (self._random.choice(bag),)
            self._pace.wait(evening.settings.interval)
            self._tell_the_room(Ball(number=evening.balls[-1], call=len(evening.balls)))

    def _bag(self) -> list[int]:
        evening, called = self.evening, set(self.evening.balls)
        return [ball for ball in evening.plan.balls_in_use(evening.stage) if ball not in called]

    def _set_modes(self, modes: tuple[Mode, ...]) -> None:
        self.evening.modes = modes
        self._pace.hold(self.is_held)

    def _let_others_share(self) -> None:
        if self.evening.phase == "calling":
            self._pace.wait(seconds_to_share(self.evening.settings.interval))
            self._enter("checking")

    def _end_stage(self) -> None:
        evening, stage = self.evening, self.evening.stage_in_play
        winners = [winner for _, winner in evening.claims]
        winners += [paper.winner for paper in evening.paper_winners]
        result = Result(
            game=evening.game,
            game_name=evening.plan.name,
            pattern=stage.pattern,
            prize=stage.prize,
            winners=tuple(winners),
            balls=evening.balls,
            ends_game=not winners or evening.stage + 1 == len(evening.plan.stages),
            time=datetime.now().astimezone().isoformat(timespec="seconds"),
        )
        evening.results, evening.claims, evening.paper_winners = (*evening.results, result), (), ()
        if result.ends_game:
            self._end_game(result)
        else:
            self._tell_the_room(event_of(result))
            evening.stage += 1
            self._pace.wait(seconds_between_stages(evening.settings.interval))
            self._enter("calling")

    def _end_game(self, result: Result) -> None:
        evening = self.evening
        finished = [seat for seat in evening.seats if seat.cards and not seat.stays]
        self.outbox.append(Post(event_of(result), finished, is_farewell=True))
        evening.finished_ids, evening.removed_ids = tuple(seat.id for seat in finished), ()
        evening.seats = [seat for seat in evening.seats if seat.stays or not seat.cards]
        self._tell_the_room(event_of(result))
        self._set_modes(evening.modes[:1])
        has_onlookers = any(seat.stays and seat.connected for seat in evening.seats)
        if has_onlookers and not evening.has_no_game_to_begin:
            look = max(
                evening.settings.countdown, seconds_between_stages(evening.settings.interval)
            )
            self._pace.wait(min(_LONGEST_LOOK_AT_A_RESULT, look))
            self._enter("over")
        else:
            self._clear_the_table()

    def _clear_the_table(self) -> None:
        evening = self.evening
        evening.game, evening.stage, evening.balls = evening.game + 1, 0, ()
        for seat in evening.seats:
            seat.cards, seat.warnings = (), 0
            seat.games_away += not seat.connected
        evening.seats = [s for s in evening.seats if s.games_away < _GAMES_TO_KEEP_AN_EMPTY_SEAT]
        evening.phase = "waiting"
        self._lay_the_table()

    def _lay_the_table(self) -> None:
        """Bring a game that has not begun into line with the programme and the settings."""
        evening = self.evening
        if evening.has_begun:
            self._tell_the_room(self.status())
            return
        if evening.has_no_game_to_begin:
            self._turn_away([seat for seat in evening.seats if not seat.stays], "no_more_games")
            self._set_modes(evening.modes[:1])
            self._enter("closed")
            return
        evening.plan = plan = evening.next_plan
        if not plan.suits_version_1:
            self._turn_away([seat for seat in evening.seats if seat.version == 1], "old_client")
        if evening.phase == "closed" or self._host_starts_it or not evening.seats:
            evening.phase = "waiting"
        self.outbox.append(Post(self.status(), [], is_public=True))
        self._deal(
            [s for s in evening.seats if not s.cards or variant_of(s.cards[0]) != plan.variant]
        )
        for seat in evening.seats:
            self.outbox.append(Post(seats.greeting(evening, seat), [seat]))
        if not self._count_down_if_ready():
            self.outbox.append(Post(self.status(), list(evening.seats)))

    @property
    def _host_starts_it(self) -> bool:
        return self._attended and self.evening.follows_programme

    def _count_down_if_ready(self, newcomer: Seat | None = None) -> bool:
        evening = self.evening
        has_players = any(seat.connected for seat in evening.seats)
        if evening.phase != "waiting" or self._host_starts_it or not has_players:
            return False
        self._pace.wait(evening.settings.countdown)
        evening.phase = "countdown"
        others = [seat for seat in evening.seats if seat is not newcomer]
        self.outbox.append(Post(self.status(), others, is_public=True))
        return True

    def _deal(self, some: list[Seat]) -> None:
        seats.deal(self.evening, some, self._random)
        self.outbox += [Post(Joined(name=s.name, cards=s.cards), [], is_public=True) for s in some]

    # What others are told

    def status(self) -> Status:
        evening = self.evening
        return Status(
            game=evening.game,
            phase=evening.phase,
            pattern=evening.stage_in_play.pattern.name,
            balls=evening.balls,
            seconds_left=self._pace.seconds_left if evening.phase == "countdown" else None,
            paused=self.is_held,
            players=sum(bool(seat.cards) for seat in evening.seats),
            title=evening.programme.title,
            plan=evening.plan,
            stage=evening.stage,
            result=evening.fresh_result,
            max_cards=evening.settings.max_cards,
            auto_mark=evening.settings.auto_mark,
            locked=evening.locked,
        )

    def _enter(self, phase: Phase) -> None:
        self.evening.phase = phase
        self._tell_the_room(self.status())

    def _tell_the_room(self, event: Event) -> None:
        following = [seat for seat in self.evening.seats if seat.cards or seat.stays]
        self.outbox.append(Post(event, following, is_public=True))

    def _greet(self, seat: Seat) -> None:
        self.outbox.append(Post(seats.greeting(self.evening, seat), [seat]))
        if seat.cards or seat.stays:
            self.outbox.append(Post(self.status(), [seat]))

    def _turn_away(self, some: list[Seat], code: str) -> None:
        self.outbox.append(Post(refusal(code), some, is_farewell=True))
        gone = set(some)
        self.evening.seats = [seat for seat in self.evening.seats if seat not in gone]


def seconds_to_share(interval: float) -> float:
    return min(LONGEST_SHARING, max(SHORTEST_SHARING, interval))


def seconds_between_stages(interval: float) -> float:
    """A ball's time, and as much again to see the winner's card."""
    return max(SHORTEST_SHARING, interval + min(interval, _LONGEST_LOOK_AT_A_RESULT))
