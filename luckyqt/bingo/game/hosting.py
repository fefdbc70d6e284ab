"""What a host can do to a game, on top of its rules."""

from collections.abc import Callable, Sequence
from random import Random

from luckyqt.bingo.game.evening import Evening, Mode, PaperCard
from luckyqt.bingo.game.plans import HostSettings, Programme
from luckyqt.bingo.game.refusals import refusal
from luckyqt.bingo.game.rules import SHORTEST_SHARING, Post, Rules
from luckyqt.bingo.game.views import HostView, SeatView

_SECONDS_TO_COME_BACK = 5.0


class BingoGame(Rules):
    def __init__(
        self,
        evening: Evening,
        now: Callable[[], float],
        attended: bool = True,
        random: Random | None = None,
    ) -> None:
        """Takes up `evening` wherever it stands. Unless `attended`, nothing waits for the host."""
        super().__init__(evening, now, attended, random)
        self._checked_card: PaperCard | None = None
        for seat in evening.seats:
            seat.connected = False
        if not attended:
            self._set_modes(("timer",))
        if evening.has_begun:
            if evening.paper_winners and not attended:
                evening.phase = "checking"
            self._pace.wait(max(_SECONDS_TO_COME_BACK, evening.settings.interval))
        else:
            evening.phase = "waiting"
            self._lay_the_table()
            self.outbox.clear()

    # Calling

    def set_paused(self, paused: bool) -> None:
        if self.mode != "paper":
            self._hold("paused", paused)

    def set_by_hand(self, by_hand: bool) -> None:
        self._set_modes(("hand" if by_hand else "timer", *self.evening.modes[1:]))

    def _hold(self, mode: Mode, on: bool) -> None:
        if on != (self.mode == mode):
            self._set_modes((*self.evening.modes, mode) if on else self.evening.modes[:-1])
            if self.evening.is_in_play:
                self._pace.wait_at_least(min(SHORTEST_SHARING, self.evening.settings.interval))
            self._tell_the_room(self.status())

    def deal_next_game(self) -> None:
        """Cut the look at a result short."""
        if self.evening.phase == "over":
            self._set_modes(self.evening.modes[:1])
            self._clear_the_table()

    def end_without_winner(self, number: int) -> None:
        """For game `number` alone, as another may have begun while the host was deciding."""
        evening = self.evening
        if evening.phase == "calling" and evening.game == number and self.mode != "paper":
            self._end_stage()

    # Paper cards

    def wait_for_a_shout(self) -> None:
        """Hold a claim open: a paper player needs longer than a device to share it."""
        if self.evening.phase == "checking":
            self.set_paused(True)

    def begin_paper_check(self) -> None:
        if self.evening.is_in_play:
            self._hold("paper", True)

    def show_checked_card(self, card: PaperCard | None) -> None:
        self._checked_card = card if self.mode == "paper" else None

    def list_paper_winners(self, cards: Sequence[PaperCard]) -> None:
        """They share the stage with every connected player who claims it meanwhile."""
        if self.mode == "paper":
            self.evening.paper_winners = tuple(card for card in cards if self.wins(card.card))

    def end_paper_check(self) -> None:
        if self.mode == "paper":
            self._checked_card = None
            if self.evening.paper_winners:
                self._set_modes((self.evening.modes[0], "paper"))  # A win ends a pause.
                self._let_others_share()
            self._hold("paper", False)

    # The room and the evening

    def remove(self, seat_number: int) -> None:
        evening = self.evening
        for seat in [seat for seat in evening.seats if seat.number == seat_number]:
            evening.removed_ids += (seat.id,)
            self._turn_away([seat], "removed")
            self.leave(seat)

    def set_locked(self, locked: bool) -> None:
        self.evening.locked = locked
        self._tell_the_room(self.status())

    def configure(self, settings: HostSettings) -> None:
        self.evening.settings = settings
        self._lay_the_table()

    def set_programme(self, programme: Programme, next_game: int = 0) -> None:
        """A game under way is played out first. `next_game` counts from 0."""
        evening = self.evening
        evening.programme, evening.games_begun = programme, next_game
        if evening.games_to_come:
            evening.is_past_programme = False
        if evening.phase == "closed":
            evening.last_game = None
        self._lay_the_table()

    def set_no_more_games(self, no_more: bool) -> None:
        evening = self.evening
        is_idle = evening.phase in ("waiting", "closed")
        evening.last_game = evening.game - is_idle if no_more else None
        if not (no_more or evening.games_to_come):
            evening.is_past_programme = True
        self._lay_the_table()

    def close(self) -> None:
        """The seats are kept, in case it was a slip and the evening is resumed."""
        evening = self.evening
        self.outbox.append(Post(refusal("closed"), evening.seats, is_farewell=True))
        is_mid_programme = (
            evening.follows_programme and evening.games_begun and not evening.has_no_game_to_begin
        )
        evening.is_over = not (evening.is_in_play or is_mid_programme)

    def view(self) -> HostView:
        evening = self.evening
        return HostView(
            phase=evening.phase,
            game=evening.game,
            title=evening.programme.title,
            plan=evening.plan,
            stage=evening.stage,
            balls=evening.balls,
            seconds_left=self._pace.seconds_left if evening.phase == "countdown" else None,
            paused=self.is_held,
            result=evening.fresh_result,
            settings=evening.settings,
            programme=evening.programme,
            games_begun=evening.games_begun,
            follows_programme=evening.follows_programme,
            mode=self.mode,
            by_hand=evening.modes[0] == "hand",
            no_more_games=evening.has_no_game_to_begin or evening.last_game == evening.game,
            locked=evening.locked,
            seats=tuple(
                SeatView(s.number, s.name, len(s.cards), s.warnings, s.connected)
                for s in evening.seats
            ),
            claimants=tuple(winner.name for _, winner in evening.claims),
            paper_winners=evening.paper_winners,
            checked_card=self._checked_card,
            results=evening.results,
        )
