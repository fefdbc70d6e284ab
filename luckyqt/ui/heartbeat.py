"""Shows the freeze guard that the window is alive, while a stranger's code may run in it."""

from PySide6.QtCore import QCoreApplication, QObject, QTimer

from luckyqt.registry.freeze_guard import FreezeGuard

_MILLISECONDS_A_BEAT = 500


class Heartbeat(QTimer):
    """In real time, and not by the `Clock`, which would ask for every frame."""

    def __init__(self, guard: FreezeGuard, parent: QObject) -> None:
        super().__init__(parent, interval=_MILLISECONDS_A_BEAT)
        self._guard = guard
        self.timeout.connect(guard.beat)
        self.destroyed.connect(lambda: guard.rest())
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.end)
        guard.beat()
        self.start()

    def end(self) -> None:
        self.stop()
        self._guard.rest()
