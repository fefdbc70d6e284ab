"""Opening the slot machine's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from luckyqt.engine.paytable import Theme
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.widgets.application import Application, run_window, start_qt
from luckyqt.widgets.clock import Clock


class _AfterFirstPaint(QTimer):
    def __init__(self, widget: QWidget, then: Callable[[], None]) -> None:
        super().__init__(widget, singleShot=True)
        self.timeout.connect(then)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self.start()
        return False


def run_slot_machine(
    name: str | None = None, seed: int | None = None, bundled_only: bool = False, pack: str = ""
) -> None:
    """A `pack` is offered over whichever machine opens."""
    start_qt()
    session = Session.of_user(Clock(), seed, bundled_only)
    window = MainWindow(session)
    if isinstance(app := Application.instance(), Application):
        app.file_opened.connect(window.take_file, Qt.ConnectionType.QueuedConnection)

    def finish_starting() -> None:
        session.begin()
        if pack:
            window.take_file(pack)

    if name:
        session.begin(name)  # A wrong name is for the terminal, before any window shows.
    else:
        # Plugins and paytable files are slow to load, so the window does not wait for them.
        session.begin_early()
        if not session.screen:
            from luckyqt.ui.curtain import Curtain

            window.set_theme(Theme())
            window.setCentralWidget(curtain := Curtain())
        # Not the window, which gets no paint of its own where the menus are outside it.
        _AfterFirstPaint(session.screen or curtain, finish_starting)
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
