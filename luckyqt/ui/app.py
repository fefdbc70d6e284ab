"""Opening the slot machine's window."""

from functools import partial

from PySide6.QtCore import Qt, QTimer

from luckyqt.ui.curtain import Curtain
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.widgets.application import Application, run_window, start_qt
from luckyqt.widgets.clock import Clock


def run_slot_machine(
    name: str | None = None, seed: int | None = None, bundled_only: bool = False, pack: str = ""
) -> None:
    """A `pack` is offered over whichever machine opens."""
    start_qt()
    session = Session.of_user(Clock(), seed, bundled_only)
    window = MainWindow(session)
    if isinstance(app := Application.instance(), Application):
        app.file_opened.connect(window.take_file, Qt.ConnectionType.QueuedConnection)
    if name:
        session.begin(name)  # A wrong name is for the terminal, before any window shows.
    else:
        curtain = Curtain()
        curtain.shown.connect(session.begin, Qt.ConnectionType.QueuedConnection)
        if pack:
            offer = partial(window.take_file, pack)
            curtain.shown.connect(lambda: QTimer.singleShot(0, window, offer))
        window.setCentralWidget(curtain)
    run_window(window, session.claim)


def run_studio(name: str | None, bundled_only: bool) -> None:
    from luckyqt.ui.studio.window import StudioWindow, kinds_of, opening_of

    start_qt()
    session = Session.of_user(Clock(), bundled_only=bundled_only)
    # A wrong name is for the terminal, before any window shows.
    opened = opening_of(session, name)(kinds_of(session.registry)) if name else None
    window = StudioWindow(session)
    if opened:
        window.edit(opened)
    else:
        window.start_anew()
    run_window(window, session.claim)
