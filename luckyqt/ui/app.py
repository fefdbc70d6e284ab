"""Opening the slot machine's window."""

from PySide6.QtCore import Qt

from luckyqt.ui.curtain import Curtain
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.widgets.application import run_window, start_qt
from luckyqt.widgets.clock import Clock


def run_slot_machine(
    name: str | None = None, seed: int | None = None, bundled_only: bool = False
) -> None:
    start_qt()
    session = Session.of_user(Clock(), seed, bundled_only)
    window = MainWindow(session)
    if name:
        session.begin(name)  # A wrong name is for the terminal, before any window shows.
    else:
        curtain = Curtain()
        curtain.shown.connect(session.begin, Qt.ConnectionType.QueuedConnection)
        window.setCentralWidget(curtain)
    run_window(window, session.claim)
