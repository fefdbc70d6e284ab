"""The main window: its actions, around whichever machine is in play."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from luckyqt.engine.errors import LuckyQtError
from luckyqt.formats.packs import is_machine_file
from luckyqt.registry import Loaded
from luckyqt.ui.actions import mount, slot_actions
from luckyqt.ui.dialogs import openers
from luckyqt.ui.session import Session
from luckyqt.widgets.actions.window import ActionWindow

if TYPE_CHECKING:
    from luckyqt.ui.slot.screen import SlotScreen


class MainWindow(ActionWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.set_table(slot_actions(session, self))
        self.refresh_actions()
        self.setWindowTitle("LuckyQt")
        self.setMinimumSize(640, 480)
        room = self.screen().availableGeometry()
        self.resize(min(1120, room.width()), min(800, room.height() - 40))
        self.setAcceptDrops(True)
        session.problems.connect(self._show_problems)
        session.screen_opened.connect(self._show_screen)
        session.studio_wanted.connect(self._open_studio)
        session.nothing_to_play.connect(self._show_no_machine)
        # Queued, so that a warning at start-up opens over a window that is already there.
        session.warning.connect(self.warn, Qt.ConnectionType.QueuedConnection)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_paytable(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_file(_dropped_paytable(event))

    def take_file(self, name: str) -> None:
        """One that was dropped on the window, or double-clicked."""
        try:
            openers.take_file(self.session, self, Path(name))
        except LuckyQtError as error:
            self.warn(str(error))

    def _open_studio(self, machine: Loaded | None, as_copy: bool) -> None:
        from luckyqt.ui.studio.window import open_studio

        open_studio(self.session, machine, as_copy)

    def _show_screen(self, screen: "SlotScreen") -> None:
        mount(screen, self)
        self.setWindowTitle(f"{screen.machine.paytable.name} – LuckyQt")

    def _show_no_machine(self, reason: str) -> None:
        from luckyqt.widgets.dialogs import plain_label

        label = plain_label(reason)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(label)
        self.refresh_actions()

    def _show_problems(self, text: str) -> None:
        """In a bar and not a dialog, so that an author can go on editing and playing."""
        if not text:
            self.setStatusBar(None)  # type: ignore[arg-type]
            return
        from luckyqt.widgets.dialogs import ProblemBar

        self.setStatusBar(ProblemBar(text))


def _dropped_paytable(event: QDropEvent) -> str:
    names = (url.toLocalFile() for url in event.mimeData().urls())
    return next((name for name in names if is_machine_file(name)), "")
