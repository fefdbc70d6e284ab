"""The window from which a game of bingo is hosted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.evening_file import EveningFile
from luckyqt.bingo.files.remembered import changed_keys
from luckyqt.bingo.game.evening import Evening
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.net.threads import HostThread
from luckyqt.bingo.qt.audience import AudienceWindow
from luckyqt.bingo.qt.host.actions import host_actions
from luckyqt.bingo.qt.host.news import describe, happenings, how_to_host
from luckyqt.bingo.qt.host.results import ResultsDialog
from luckyqt.bingo.qt.host.stage import HostStage
from luckyqt.bingo.qt.host.voice import Voice
from luckyqt.bingo.qt.paper.desk import PaperDesk
from luckyqt.bingo.qt.parts import words
from luckyqt.bingo.qt.parts.look import THEME
from luckyqt.bingo.qt.parts.window import HelpDialog, fill_screen
from luckyqt.language import tr
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import ProblemBar, confirm, resize_within_screen, warn

_CELEBRATION_SECONDS = 5.0


class HostWindow(ActionWindow):
    _view_arrived = Signal(object)
    view_shown = Signal(object)

    def __init__(
        self,
        settings: SettingsFile,
        clock: Clock,
        evening: Evening,
        file: EveningFile | None = None,
        programme_path: Path | None = None,
        notice: str = "",
    ) -> None:
        """Raises `BingoError` if it cannot listen."""
        super().__init__()
        self.settings, self._voice, self._programme_path = settings, Voice(self), programme_path
        self._closed, self._notice = False, "\n".join(filter(None, (settings.notice, notice)))
        self._view_arrived.connect(self._show_view, Qt.ConnectionType.QueuedConnection)
        self._host = HostThread(evening, self._view_arrived.emit, file)
        self.view = self._host.first_view
        self.is_planning = False
        self._paper = PaperDesk(self)
        self.set_theme(THEME)
        self.set_table(host_actions(self))
        button = partial(self.make_button, trim=THEME.trim)
        self.stage = HostStage(clock, lambda: settings.current.reduced_motion, button)
        self.audience = AudienceWindow(clock, lambda: settings.current.reduced_motion, self)
        self.destroyed.connect(self.audience.deleteLater)
        self.setCentralWidget(self.stage)
        self.setWindowTitle(tr("LuckyQt Bingo Host"))
        self.setMinimumSize(720, 520)
        resize_within_screen(self, 1200, 780)
        joining = self.stage.joining
        joining.share.clicked.connect(self._share)
        joining.lock.clicked.connect(lambda on: self.do(lambda game: game.set_locked(on)))
        joining.addresses.activated.connect(self._redraw)
        self.stage.players.list.currentRowChanged.connect(self.refresh_actions)
        self._redraw()
        self.stage.information.setText(describe(self.view))
        self.stage.setFocus()
        self._show_problems()

    # Following the game

    def do(self, change: Callable[[BingoGame], object]) -> None:
        self._host.do(change)

    def _show_view(self, view: HostView) -> None:
        if self._closed:
            return
        earlier, self.view = self.view, view
        self._redraw()
        if (happened := happenings(earlier, view)) or describe(view) != describe(earlier):
            self.say(words.sentences(happened, describe(view, with_result=not happened)))
        if view.problem != earlier.problem:
            self._show_problems()
        if view.result and view.result != earlier.result:
            self._speak(words.outcome(view.result))
            if view.result.winners and not self.settings.current.reduced_motion:
                for marquee in (self.stage.marquee, self.audience.marquee):
                    marquee.chase(_CELEBRATION_SECONDS)
        elif view.balls and view.balls != earlier.balls:
            self._speak(view.ball_name(view.balls[-1]))
        self.view_shown.emit(view)
        self._paper.follow(earlier, view)

    def _redraw(self) -> None:
        self.stage.show_view(self.view)
        self.stage.players.show_paper(self._paper.news())
        if self.audience.isVisible():
            self.audience.show_view(self.view, self.stage.joining.url)
        self.refresh_actions()

    def _show_problems(self) -> None:
        text = f"{self.view.problem}\n{self._notice}".strip()
        self.setStatusBar(ProblemBar(text) if text else None)  # type: ignore[arg-type]

    def say(self, text: str) -> None:
        self.stage.information.say(text)

    def _speak(self, text: str) -> None:
        if self.settings.current.bingo_speak:
            self._voice.say(text)

    def remember(self, **changes: Any) -> None:
        try:
            self.settings.change(**changes)
        except StorageError as error:
            warn(self, str(error))
        self._redraw()

    # Ending

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self._has_game_to_lose():
            event.ignore()
            self.close_if_meant()
            return
        self._closed = True
        self.audience.close()
        self._host.close()
        super().closeEvent(event)

    def _has_game_to_lose(self) -> bool:
        return self.view.is_in_play or (bool(self.view.seats) and self.view.phase != "closed")

    def close_if_meant(self) -> None:
        if self._has_game_to_lose():
            question = tr("Close, and send every player away? A game in play can be resumed.")
            confirm(self, question, tr("Close"), self.close)
        else:
            self.close()

    def end_game(self) -> None:
        number = self.view.game
        confirm(
            self,
            tr("End this game with no winner?"),
            tr("End Game"),
            lambda: self.do(lambda game: game.end_without_winner(number)),
        )

    # The room

    def _share(self, on: bool) -> None:
        try:
            self._host.share(on)
        except BingoError as error:
            self.stage.joining.share.setChecked(self.view.shared)
            warn(self, str(error))

    def copy_address(self) -> None:
        QApplication.clipboard().setText(self.stage.joining.url)
        private = tr("Address copied. It works on this computer only.")
        self.say(tr("Address copied.") if self.view.shared else private)

    def remove_player(self) -> None:
        if seat := self.stage.players.selected:
            question, number = tr("Remove {name} from the game?", name=seat.name), seat.number
            confirm(self, question, tr("Remove"), lambda: self.do(lambda game: game.remove(number)))

    # Other windows

    def fill_screen(self, on: bool | None = None) -> None:
        self.menuBar().setVisible(not fill_screen(self, on))

    def show_audience(self) -> None:
        self.audience.open()
        self._redraw()

    def check_card(self) -> None:
        self._paper.check_card()

    def print_cards(self) -> None:
        self._paper.print_cards()

    def edit_settings(self) -> None:
        from luckyqt.bingo.qt.planning.settings import HostSettingsDialog

        before, speak = self.view.settings, self.settings.current.bingo_speak
        dialog = HostSettingsDialog(before, speak, self.view.follows_programme, self)

        def apply() -> None:
            chosen = dialog.chosen()
            self.do(lambda game: game.configure(chosen))
            self.remember(**changed_keys(before, chosen), bingo_speak=dialog.speak.isChecked())

        dialog.accepted.connect(apply)
        dialog.open()

    def edit_programme(self) -> None:
        from luckyqt.bingo.qt.planning.programme import ProgrammeDialog

        cards = sum(seat.cards for seat in self.view.seats) + len(self._paper.printed())
        dialog = ProgrammeDialog(self.view, cards, self._programme_path, self)

        def apply() -> None:
            programme, next_game = dialog.programme(), dialog.next_game()
            self._programme_path = dialog.path
            self.do(lambda game: game.set_programme(programme, next_game))

        def hold(on: bool) -> None:
            self.is_planning = on
            self.do(lambda game: game.set_paused(on))

        dialog.accepted.connect(apply)
        if not (self.view.is_in_play or self.view.paused):  # Or a countdown could start a game.
            hold(True)
            dialog.finished.connect(lambda: hold(False))
        dialog.open()

    def edit_patterns(self) -> None:
        from luckyqt.bingo.qt.planning.patterns import PatternsDialog

        PatternsDialog(self).open()

    def show_results(self) -> None:
        dialog = ResultsDialog(self.view.results, self)
        self.view_shown.connect(dialog.show_view)
        dialog.open()

    def show_help(self) -> None:
        HelpDialog(tr("How to Host"), how_to_host(), self).open()
