"""The window from which a game of bingo is hosted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication

from luckyqt.bingo.game.remembered import stored_keys
from luckyqt.bingo.game.rules import BingoGame
from luckyqt.bingo.game.views import BingoError, HostSettings, HostView
from luckyqt.bingo.net.threads import HostThread
from luckyqt.bingo.qt.display import THEME, ball_name
from luckyqt.bingo.qt.host.actions import host_actions
from luckyqt.bingo.qt.host.news import describe, outcome
from luckyqt.bingo.qt.host.paper_dialogs import CheckDialog, PrintDialog
from luckyqt.bingo.qt.host.settings import HostSettingsDialog
from luckyqt.bingo.qt.host.stage import HostStage
from luckyqt.bingo.qt.host.voice import Voice
from luckyqt.language import tr
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.action_window import ActionWindow
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import ProblemBar, confirm, warn

_CELEBRATION_SECONDS = 5.0


class HostWindow(ActionWindow):
    _view_arrived = Signal(object)
    view_shown = Signal(object)

    def __init__(
        self,
        settings_file: SettingsFile,
        clock: Clock,
        settings: HostSettings,
        *,
        port: int,
        share: bool = False,
        games: int | None = None,
        origins: Sequence[str] = (),
    ) -> None:
        """Raises `BingoError` if it cannot listen."""
        super().__init__()
        self._file, self._settings, self._voice = settings_file, settings, Voice(self)
        self._closed = False
        self._view_arrived.connect(self._show_view, Qt.ConnectionType.QueuedConnection)
        self.set_table(host_actions(self))
        button = partial(self.make_button, trim=THEME.trim)
        self.stage = HostStage(clock, lambda: settings_file.current.reduced_motion, button)
        self.setCentralWidget(self.stage)
        self.setWindowTitle(tr("LuckyQt Bingo Host"))
        self.setMinimumSize(720, 520)
        room = self.screen().availableSize()
        self.resize(min(1200, room.width() - 20), min(780, room.height() - 50))
        self.stage.joining.share.clicked.connect(self._share)
        self.stage.players.list.currentRowChanged.connect(self.refresh_actions)
        self._host = HostThread(
            settings, self._view_arrived.emit, port=port, share=share, games=games, origins=origins
        )
        self.view = HostView(address=self._host.address, shared=share, pattern=settings.pattern)
        self.stage.show_view(self.view)
        self.stage.information.setText(describe(self.view))
        self.stage.setFocus()
        self.refresh_actions()
        if settings_file.notice:
            self.setStatusBar(ProblemBar(settings_file.notice))

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self._has_game_to_lose():
            event.ignore()
            self.close_if_meant()
            return
        self._closed = True
        self._host.close()
        super().closeEvent(event)

    def _has_game_to_lose(self) -> bool:
        return self.view.phase in ("countdown", "calling", "checking")

    def close_if_meant(self) -> None:
        if self._has_game_to_lose():
            question = tr("A game is under way. Close, and end it for every player?")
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

    def do(self, change: Callable[[BingoGame], object]) -> None:
        self._host.do(change)

    def fill_screen(self, on: bool | None = None) -> None:
        """With None, switches."""
        on = not self.isFullScreen() if on is None else on
        state, full = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if on else state & ~full)
        self.menuBar().setVisible(not on)

    def _show_view(self, view: HostView) -> None:
        if self._closed:
            return
        earlier, self.view = self.view, view
        self.stage.show_view(view)
        self.refresh_actions()
        if describe(view) != describe(earlier):
            self.stage.information.say(describe(view))
        if view.result and view.result != earlier.result:
            self._speak(outcome(view.result))
            if view.result.winners and not self._file.current.reduced_motion:
                self.stage.marquee.chase(_CELEBRATION_SECONDS)
        elif view.balls and view.balls != earlier.balls:
            self._speak(ball_name(view.balls[-1]))
        self.view_shown.emit(view)

    def _speak(self, text: str) -> None:
        if self._file.current.bingo_speak:
            self._voice.say(text)

    def _remember(self, **changes: Any) -> None:
        try:
            self._file.change(**changes)
        except StorageError as error:
            warn(self, str(error))

    def _share(self, on: bool) -> None:
        try:
            self._host.share(on)
        except BingoError as error:
            self.stage.joining.share.setChecked(self.view.shared)
            warn(self, str(error))

    def copy_address(self) -> None:
        QApplication.clipboard().setText(self.view.address)
        shared, private = (
            tr("Address copied."),
            tr("Address copied. It works on this computer only."),
        )
        self.stage.information.say(shared if self.view.shared else private)

    def remove_player(self) -> None:
        if seat := self.stage.players.selected:
            question = tr("Remove {name} from the game?", name=seat.name)
            number = seat.number
            confirm(
                self,
                question,
                tr("Remove"),
                lambda: self.do(lambda game: game.remove(number)),
            )

    def edit_settings(self) -> None:
        dialog = HostSettingsDialog(self._settings, self._file.current.bingo_speak, self)

        def apply() -> None:
            chosen = self._settings = dialog.chosen()
            self.do(lambda game: game.configure(chosen))
            self._remember(**stored_keys(chosen), bingo_speak=dialog.speak.isChecked())

        dialog.accepted.connect(apply)
        dialog.open()

    def _use_set_code(self, code: str) -> None:
        if code != self._file.current.bingo_set_code:
            self._remember(bingo_set_code=code)

    def print_cards(self) -> None:
        dialog = PrintDialog(self._file.current.bingo_set_code, self)
        dialog.code_used.connect(self._use_set_code)
        dialog.saved.connect(
            lambda name: self.stage.information.say(tr("The cards are saved as {name}.", name=name))
        )
        dialog.open()

    def check_card(self) -> None:
        dialog = CheckDialog(self._file.current.bingo_set_code, self.view, self)
        was_paused = False  # Only the game's thread touches this.

        def hold(game: BingoGame) -> None:
            nonlocal was_paused
            was_paused = game.view().paused
            game.set_paused(True)

        def finish(accepted: int) -> None:
            self.view_shown.disconnect(dialog.show_view)
            winners = list(dialog.winners.values()) if accepted else []

            def release(game: BingoGame) -> None:
                if not was_paused:
                    game.set_paused(False)
                for winner in winners:
                    game.declare_winner(winner.name, winner.card)

            self.do(release)

        self.do(hold)
        self.view_shown.connect(dialog.show_view)
        dialog.code_used.connect(self._use_set_code)
        dialog.finished.connect(finish)
        dialog.open()
