"""The main window: the menus, around whichever machine is in play."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import number, tr
from luckyqt.ui.launch import launch
from luckyqt.ui.session import Session
from luckyqt.ui.slot.screen import SlotScreen


class MainWindow(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._needs_a_game: list[QAction] = []
        self._needs_rest: list[QAction] = []
        self._add_menus()
        self.setWindowTitle("LuckyQt")
        self.setMinimumSize(640, 480)
        room = self.screen().availableGeometry()
        self.resize(min(1120, room.width()), min(800, room.height() - 40))
        self.setAcceptDrops(True)
        session.file_problems.connect(self._show_file_problems)
        session.screen_opened.connect(self._show_game)
        session.nothing_to_play.connect(self._show_no_game)
        # Queued, so that a warning at start-up opens over a window that is already there.
        session.warning.connect(self._warn, Qt.ConnectionType.QueuedConnection)

    @property
    def _slot_screen(self) -> SlotScreen:
        assert self.session.screen, "the actions that need a game are disabled without one"
        return self.session.screen

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_paytable(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._reporting(lambda: self.session.choose(_dropped_paytable(event)))

    def _add_menus(self) -> None:
        game, admin, help_menu = (
            self.menuBar().addMenu(title) for title in (tr("&Game"), tr("&Admin"), tr("&Help"))
        )
        self._needs_rest += [
            self._add(game, tr("&Choose Paytable…"), self._show_gallery, "Ctrl+G"),
            self._add(game, tr("&Open Paytable File…"), self._open_file, "Ctrl+O"),
        ]
        game.addSeparator()
        wallet_moves = [
            self._add(game, tr("&Add Credits…"), self._add_credits, "Ctrl+D"),
            self._add(game, tr("&New Game…"), self._new_game, "Ctrl+N"),
        ]
        self._needs_rest += wallet_moves
        game.addSeparator()
        bingo = game.addMenu(tr("&Bingo"))
        self._add(bingo, tr("&Host a Game"), lambda: launch("bingo", "host"))
        self._add(bingo, tr("&Join a Game"), lambda: launch("bingo", "join"))
        self._add(bingo, tr("&Practice Game"), lambda: launch("bingo", "join", "--practice"))
        game.addSeparator()
        self._add(game, tr("&Settings…"), self._edit_settings, "Ctrl+,")
        self._add(game, tr("&Quit"), self.close, "Ctrl+Q")
        self._needs_a_game += [
            *wallet_moves,
            self._add(admin, tr("&Statistics…"), self._show_statistics, "Ctrl+T"),
            self._add(admin, tr("&Odds…"), self._show_odds, "Ctrl+I"),
            self._add(admin, tr("&Export History…"), self._export_history),
            self._add(help_menu, tr("&How to Play"), self._show_help, "F1"),
        ]
        self._needs_rest.append(self._add(admin, tr("&Plugins…"), self._show_plugins))
        self._add(help_menu, tr("&About LuckyQt"), self._show_about)

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], keys: str = "") -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: self._reporting(run))
        return action

    def _reporting(self, run: Callable[[], object]) -> None:
        try:
            run()
        except LuckyQtError as error:
            self._warn(str(error))

    def _show_game(self, game: SlotScreen) -> None:
        self.setCentralWidget(game)
        self.setWindowTitle(f"{game.machine.paytable.name} – LuckyQt")
        game.setFocus()
        game.deck.machines.clicked.connect(self._show_gallery)
        game.controller.changed.connect(self._enable_actions)
        game.autoplay.changed.connect(self._enable_actions)
        self._enable_actions()

    def _show_no_game(self, reason: str) -> None:
        from luckyqt.widgets.dialogs import plain_label

        label = plain_label(reason)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(label)
        self._enable_actions()

    def _enable_actions(self) -> None:
        game = self.session.screen
        for action in self._needs_a_game + self._needs_rest:
            lacks_a_game = game is None and action in self._needs_a_game
            must_wait = game is not None and game.is_busy and action in self._needs_rest
            action.setDisabled(lacks_a_game or must_wait)

    def _warn(self, text: str) -> None:
        from luckyqt.widgets.dialogs import warn

        warn(self, text)

    def _show_file_problems(self, text: str) -> None:
        """In a bar and not a dialog, so that an author can go on editing and playing."""
        if not text:
            self.setStatusBar(None)  # type: ignore[arg-type]
            return
        from luckyqt.widgets.dialogs import ProblemBar

        self.setStatusBar(ProblemBar(text))

    def _show_gallery(self) -> None:
        from luckyqt.ui.dialogs.gallery import GalleryDialog

        GalleryDialog(self.session, self._open_file, self).open()

    def _open_file(self) -> None:
        from luckyqt.widgets.dialogs import choose_file

        kinds = {"toml": tr("Paytable")}
        choose_file(
            self, tr("Open Paytable File"), kinds, lambda path: self.session.choose(str(path))
        )

    def _show_plugins(self) -> None:
        from luckyqt.ui.dialogs.plugins import PluginsDialog

        PluginsDialog(self.session, self).open()

    def _add_credits(self) -> None:
        from luckyqt.ui.dialogs.forms import AddCreditsDialog

        dialog = AddCreditsDialog(10 * self._slot_screen.machine.paytable.cost, self)
        dialog.accepted.connect(
            lambda: self._slot_screen.controller.add_credits(dialog.amount.value())
        )
        dialog.open()

    def _new_game(self) -> None:
        from luckyqt.widgets.dialogs import confirm

        question = tr(
            "Start again from {credits} credits, with empty statistics? The history is kept.",
            credits=number(self._slot_screen.machine.paytable.starting_credits),
        )
        confirm(self, question, tr("&New Game"), lambda: self._slot_screen.controller.new_game())

    def _edit_settings(self) -> None:
        from luckyqt.ui.dialogs.forms import SettingsDialog

        dialog = SettingsDialog(self.session.settings.current, self)
        dialog.accepted.connect(lambda: self.session.change_settings(**dialog.chosen()))
        dialog.open()

    def _show_statistics(self) -> None:
        from luckyqt.ui.dialogs.statistics import StatisticsDialog

        StatisticsDialog(self._slot_screen.wallet, self).open()

    def _show_odds(self) -> None:
        from luckyqt.ui.dialogs.odds import OddsDialog

        OddsDialog(self.session, self).open()

    def _export_history(self) -> None:
        from luckyqt.ui.dialogs.statistics import export_history

        export_history(self._slot_screen.wallet, self)

    def _show_help(self) -> None:
        from luckyqt.ui.dialogs.help import HelpDialog

        HelpDialog(self._slot_screen.cabinet, self).open()

    def _show_about(self) -> None:
        from luckyqt.ui.dialogs.help import AboutDialog

        AboutDialog(self).open()


def _dropped_paytable(event: QDropEvent) -> str:
    names = (url.toLocalFile() for url in event.mimeData().urls())
    return next((name for name in names if name.lower().endswith(".toml")), "")
