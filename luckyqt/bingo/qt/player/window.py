"""The bingo player's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent

from luckyqt.bingo.game.cards import winning_squares
from luckyqt.bingo.game.views import MAX_WARNINGS, BingoError, PlayerView, Result
from luckyqt.bingo.net.threads import PlayerThread, Practice
from luckyqt.bingo.qt.card import CardWidget
from luckyqt.bingo.qt.display import THEME, ball_name
from luckyqt.bingo.qt.player.actions import player_actions
from luckyqt.bingo.qt.player.hall import PlayerHall
from luckyqt.bingo.qt.player.join_form import JoinForm
from luckyqt.bingo.qt.player.status import has_won, names_the_ball, news
from luckyqt.language import tr
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.action_window import ActionWindow
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import ProblemBar, confirm
from luckyqt.widgets.sound import Sounds

_OnView = Callable[[PlayerView], None]
_SECONDS_BETWEEN_FALSE_CLAIMS = 1.5
_SECONDS_OF_LIGHTS = 4
_MAX_WINNING_CARDS = 6


class PlayerWindow(ActionWindow):
    _view_arrived = Signal(int, object)

    def __init__(
        self,
        settings_file: SettingsFile,
        clock: Clock,
        *,
        address: str | None = None,
        name: str | None = None,
        cards: int | None = None,
    ) -> None:
        super().__init__()
        self._settings, self._clock = settings_file, clock
        self._sounds = Sounds(settings_file, self)
        self.view: PlayerView | None = None
        self._thread: PlayerThread | None = None
        self._visit = 0  # Tells this game's views from those of one that was left.
        self._may_claim_at = 0.0
        self._warned_at_ball: int | None = None
        saved = settings_file.current
        self.form = JoinForm(
            saved.bingo_name if name is None else name,
            saved.bingo_address if address is None else address,
            saved.bingo_cards if cards is None else cards,
        )
        self._marks_by_itself = saved.bingo_auto_mark
        self.set_table(player_actions(self))
        button = partial(self.make_button, trim=THEME.trim)
        self.hall = PlayerHall(
            self.form, clock, lambda: self._settings.current.reduced_motion, button
        )
        self.setCentralWidget(self.hall)
        self.setWindowTitle(tr("LuckyQt Bingo"))
        self.setMinimumSize(640, 480)
        self.resize(self.screen().availableSize().boundedTo(self.minimumSize() * 1.7))
        self._view_arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self._leave()

    def start_practice(self) -> None:
        form = self.form
        self._remember(bingo_name=form.name.text().strip(), bingo_cards=form.cards)
        self._begin(lambda on_view: Practice(form.name.text(), form.cards, on_view))

    def join(self) -> None:
        form = self.form
        name, address = form.name.text().strip(), form.address.text().strip()
        if not name:
            self.hall.information.say(tr("Type your name first, so that the host knows who won."))
            form.name.setFocus()
            return
        self._remember(bingo_name=name, bingo_address=address, bingo_cards=form.cards)
        self._begin(lambda on_view: PlayerThread(address, name, form.cards, on_view))

    def _begin(self, start: Callable[[_OnView], PlayerThread]) -> None:
        self._close_thread()
        visit = self._visit
        try:
            self._thread = start(lambda view: self._view_arrived.emit(visit, view))
        except BingoError as error:
            self._leave(str(error))
            return
        self.view = None
        self.hall.show_page(playing=True)
        self._receive(visit, PlayerView())

    def _close_thread(self) -> None:
        self._visit += 1
        if self._thread:
            self._thread.close()
            self._thread = None

    def ask_to_leave(self) -> None:
        view = self.view
        if view and view.balls and not view.result and view.warnings < MAX_WARNINGS:
            confirm(self, tr("Leave this game, and give up your cards?"), tr("Leave"), self._leave)
        else:
            self._leave()

    def _leave(self, reason: str = "") -> None:
        self._close_thread()
        self.view, self._warned_at_ball = None, None
        self.hall.ball.show_text("")
        self.hall.rack.hold([])
        self.hall.show_page(playing=False)
        self.refresh_actions()
        self.hall.information.say(reason or tr("Join a host’s game, or try a practice game."))

    def _receive(self, visit: int, view: PlayerView) -> None:
        if visit != self._visit:
            return
        if view.phase == "failed":
            self._leave(view.message)
            self.view = view
            return
        hall, before, self.view = self.hall, self.view or PlayerView(), view
        if view.cards != before.cards:
            hall.deal([CardWidget(card, markable=True) for card in view.cards])
        if view.warnings > before.warnings:
            self._warned_at_ball = len(view.balls)
        new_balls = view.balls[len(before.balls) :]
        self._show_ball(view, bool(new_balls))
        self._auto_mark()
        hall.board.show_balls(view.balls)
        hall.goal.show_view(view)
        self.refresh_actions()
        just_warned = self._warned_at_ball == len(view.balls)
        text = news(view, just_warned)
        if new_balls or text != hall.information.text():
            # After a reconnection there can be several, and a listener needs them all.
            unsaid = new_balls[:-1] if names_the_ball(view, just_warned) else new_balls
            hall.information.say(text, ", ".join(map(ball_name, unsaid)))
        if view.result and not before.result:
            self._show_result(view, view.result)

    def _show_ball(self, view: PlayerView, is_new: bool) -> None:
        if is_new:
            self.hall.ball.show_ball(view.balls[-1])
            self._sounds.play("stop")
        elif view.phase == "countdown" and view.seconds_left is not None:
            self.hall.ball.show_countdown(view.seconds_left, not view.paused)
        elif not view.balls:
            self.hall.ball.show_text(tr("Queued") if view.phase == "queued" else tr("Ready"))

    def _show_result(self, view: PlayerView, result: Result) -> None:
        own_first = sorted(result.winners, key=lambda winner: winner.card not in view.cards)
        winners = own_first[:_MAX_WINNING_CARDS]
        cards = [CardWidget(winner.card, markable=False) for winner in winners]
        for card in cards:
            card.show_marks(result.balls, winning_squares(card.card, result.balls, result.pattern))
        # Not on Clear, where a Space meant for a square would sweep the result away.
        self.hall.setFocus()
        if cards:
            self.hall.rack.hold(cards, [tr("Winner: {name}", name=w.name) for w in winners])
        if has_won(view):
            self._sounds.play("win")
            if not self._settings.current.reduced_motion:
                self.hall.marquee.chase(_SECONDS_OF_LIGHTS)

    def marks_by_itself(self) -> bool:
        return self._marks_by_itself

    def switch_auto_mark(self) -> None:
        self._marks_by_itself = not self._marks_by_itself
        self._remember(bingo_auto_mark=self._marks_by_itself)
        self._auto_mark()
        self.refresh_actions()

    def _auto_mark(self) -> None:
        view = self.view
        if view and not view.result and self._marks_by_itself:
            for card in self.hall.rack.cards:
                card.show_marks(view.balls, winning_squares(card.card, view.balls, view.pattern))

    def claim(self) -> None:
        view, cards = self.view, self.hall.rack.cards
        if not (view and cards and self._thread):
            return
        wins = [bool(winning_squares(card, view.balls, view.pattern)) for card in view.cards]
        best = max(range(len(cards)), key=lambda index: (wins[index], len(cards[index].marked)))
        # One slip, such as a double click, is one warning. A true claim is never held back.
        waiting = self._clock.now() < self._may_claim_at or view.reconnecting
        self._may_claim_at = self._clock.now() + _SECONDS_BETWEEN_FALSE_CLAIMS
        if wins[best] or not waiting:
            self._thread.claim(best)

    def _remember(self, **changes: object) -> None:
        try:
            self._settings.change(**changes)
        except StorageError as error:
            self.setStatusBar(ProblemBar(str(error)))  # A dialog would cover a game in play.

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_thread()
        super().closeEvent(event)
