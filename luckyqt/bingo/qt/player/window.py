"""The bingo player's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.game.evening import MAX_WARNINGS
from luckyqt.bingo.game.views import PlayerView
from luckyqt.bingo.net.threads import Enquiry, PlayerThread, Practice
from luckyqt.bingo.qt.parts import words
from luckyqt.bingo.qt.parts.card import CardWidget
from luckyqt.bingo.qt.parts.look import THEME
from luckyqt.bingo.qt.parts.window import HelpDialog
from luckyqt.bingo.qt.player.actions import player_actions
from luckyqt.bingo.qt.player.hall import PlayerHall
from luckyqt.bingo.qt.player.join_form import JoinForm
from luckyqt.bingo.qt.player.news import has_won, how_to_play, news, own_result
from luckyqt.language import tr
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import ProblemBar, confirm, resize_within_screen
from luckyqt.widgets.sound import Sounds

_OnView = Callable[[PlayerView], None]
_SECONDS_BETWEEN_FALSE_CLAIMS = 1.5
_SECONDS_OF_LIGHTS = 4


class PlayerWindow(ActionWindow):
    _view_arrived = Signal(int, object)
    _limit_arrived = Signal(str, object)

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
        self._enquiry: Enquiry | None = None
        self._visit = 0  # Tells this seat's views from those of one that was left.
        self._may_claim_at = 0.0
        self._warned_at_ball: int | None = None
        self._called_for: tuple[object, int] | None = None
        """The cards and the stage of the last true claim."""
        self._given = {"bingo_name": name, "bingo_address": address, "bingo_cards": cards}
        """On the command line, and so for this run alone."""
        saved = settings_file.current
        self.form = JoinForm(
            saved.bingo_name if name is None else name,
            saved.bingo_address if address is None else address,
            saved.bingo_cards if cards is None else cards,
        )
        self._wants_auto_mark = saved.bingo_auto_mark
        self.set_theme(THEME)
        self.set_table(player_actions(self))
        button = partial(self.make_button, trim=THEME.trim)
        self.hall = PlayerHall(
            self.form, clock, lambda: self._settings.current.reduced_motion, button
        )
        self.setCentralWidget(self.hall)
        self.setWindowTitle(tr("LuckyQt Bingo"))
        self.setMinimumSize(640, 480)
        resize_within_screen(self, 1088, 816)
        self._view_arrived.connect(self._receive, Qt.ConnectionType.QueuedConnection)
        self._limit_arrived.connect(self._limit_cards, Qt.ConnectionType.QueuedConnection)
        self.form.address.editingFinished.connect(self._ask_for_the_limit)
        self.form.address.textEdited.connect(lambda: self.form.allow(None))
        self._leave()

    # Taking a seat, and leaving it

    def _ask_for_the_limit(self) -> None:
        self._close_enquiry()
        if (address := self.form.address.text().strip()) and not self._thread:
            self._enquiry = Enquiry(address, partial(self._limit_arrived.emit, address))

    def _limit_cards(self, address: str, most: int | None) -> None:
        if address == self.form.address.text().strip() and not self._thread:
            self.form.allow(most)

    def _close_enquiry(self) -> None:
        if self._enquiry:
            self._enquiry.close()
            self._enquiry = None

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
        # Unless something holds it, the focus falls to a button, for Space to press by mistake.
        self.hall.setFocus()
        self._receive(visit, PlayerView())

    def _close_thread(self) -> None:
        self._visit += 1
        self._close_enquiry()
        if self._thread:
            self._thread.close()
            self._thread = None

    def ask_to_leave(self) -> None:
        view = self.view
        if view and view.cards and view.is_in_play and view.warnings < MAX_WARNINGS:
            confirm(self, tr("Leave this game, and give up your cards?"), tr("Leave"), self._leave)
        else:
            self._leave()

    def _leave(self, reason: str = "") -> None:
        self._close_thread()
        self.view, self._warned_at_ball = None, None
        self.hall.show_form()
        self.refresh_actions()
        self.hall.information.say(reason or tr("Join a host’s game, or try a practice game."))
        self._ask_for_the_limit()

    # The game

    def _receive(self, visit: int, view: PlayerView) -> None:
        if visit != self._visit:
            return
        if view.phase == "failed":
            result = self.view and own_result(self.view)
            self._leave(f"{words.outcome(result)} {view.message}" if result else view.message)
            self.view = view
            return
        hall, before, self.view = self.hall, self.view or PlayerView(), view
        hall.show_view(view, self.is_practising())
        if view.cards != before.cards:
            self._warned_at_ball = None
            hall.deal([CardWidget(card, markable=True) for card in view.cards])
        stages = view.plan.stages[view.stage :]
        wanted = {square for stage in stages for way in stage.pattern.ways for square in way}
        for card in hall.rack.cards:
            card.grey_all_but(wanted)
        if view.warnings > before.warnings:
            self._warned_at_ball = len(view.balls)
        self._auto_mark()
        self.refresh_actions()
        self._tell_the_news(view, view.balls[len(before.balls) :])
        if view.has_ended:
            hall.setFocus()  # Not on Clear, where a Space meant for a square would press it.
        if has_won(view) and view.result != before.result:
            self._sounds.play("win")
            if not self._settings.current.reduced_motion:
                hall.marquee.chase(_SECONDS_OF_LIGHTS)

    def _tell_the_news(self, view: PlayerView, new_balls: tuple[int, ...]) -> None:
        just_warned = self._warned_at_ball == len(view.balls)
        has_called = self._called_for == (view.cards, view.stage)
        text = news(view, just_warned, has_called, self.form.name.text().strip(), self.form.cards)
        if new_balls:
            self._sounds.play("stop")
        if new_balls or text != self.hall.information.text():
            # After a reconnection there can be several, and a listener needs them all.
            unsaid = new_balls[:-1] if new_balls and text == words.newest_call(view) else new_balls
            self.hall.information.say(text, ", ".join(map(view.ball_name, unsaid)))

    def is_practising(self) -> bool:
        return isinstance(self._thread, Practice)

    def switch_pause(self) -> None:
        if isinstance(self._thread, Practice):
            self._thread.switch_pause()

    def marks_by_itself(self) -> bool:
        return self._wants_auto_mark and (self.view is None or self.view.auto_mark)

    def switch_auto_mark(self) -> None:
        self._wants_auto_mark = not self._wants_auto_mark
        self._remember(bingo_auto_mark=self._wants_auto_mark)
        self._auto_mark()
        self.refresh_actions()

    def _auto_mark(self) -> None:
        view = self.view
        if view and view.balls and self.marks_by_itself():
            for card in self.hall.rack.cards:
                card.show_marks(view.balls, view.pattern.winning_squares(card.card, view.balls))

    def claim(self) -> None:
        view, cards = self.view, self.hall.rack.cards
        if not (view and cards and self._thread):
            return
        wins = {card: bool(view.pattern.winning_squares(card.card, view.balls)) for card in cards}
        best = max(cards, key=lambda card: (wins[card], len(card.marked)))
        # One slip, such as a double click, is one warning. A true claim is never held back.
        waiting = self._clock.now() < self._may_claim_at or view.reconnecting
        self._may_claim_at = self._clock.now() + _SECONDS_BETWEEN_FALSE_CLAIMS
        if wins[best] or not waiting:
            self._thread.claim(best.card)
        if wins[best]:
            self._called_for = view.cards, view.stage
            self._tell_the_news(view, ())

    def show_help(self) -> None:
        HelpDialog(tr("How to Play"), how_to_play(), self).open()

    def _remember(self, **changes: object) -> None:
        own = {key: value for key, value in changes.items() if value != self._given.get(key)}
        try:
            self._settings.change(**own)
        except StorageError as error:
            self.setStatusBar(ProblemBar(str(error)))  # A dialog would cover a game in play.

    def closeEvent(self, event: QCloseEvent) -> None:
        self._close_thread()
        super().closeEvent(event)
