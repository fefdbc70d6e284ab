"""Starting Qt and running a window."""

import os
import signal
import sys

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QWidget

from luckyqt import __version__
from luckyqt._resources import RESOURCES
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import language_in_use, tr
from luckyqt.widgets.errors import Claim, ErrorReporter

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


class Application(QApplication):
    file_opened = Signal(str)
    """How macOS hands over a file that was double-clicked, or dropped on the icon."""

    def event(self, event: QEvent) -> bool:
        # It also sends each word of the command line, which has been dealt with.
        if isinstance(event, QFileOpenEvent) and not _is_an_argument(event.file()):
            self.file_opened.emit(event.file())
            return True
        return super().event(event)


def _is_an_argument(file: str) -> bool:
    return os.path.realpath(file) in map(os.path.realpath, sys.argv)


def start_qt() -> None:
    # Without this check, Qt would abort with a page of advice on reinstalling.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise LuckyQtError(
            tr("There is no display to open a window on. “luckyqt play --text” needs none.")
        )
    if QApplication.instance():
        return
    app = Application(["luckyqt"])
    app.setApplicationName("LuckyQt")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("luckyqt")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    if language_in_use() != "en":
        _translate_qt(app)


def _translate_qt(app: QApplication) -> None:
    from PySide6.QtCore import QLibraryInfo, QTranslator  # Late, as English needs neither.

    translator = QTranslator(app)
    qt_catalogues = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    # By name, as importing QLocale would build its hundreds of enum members.
    if translator.load(f"qtbase_{language_in_use()}", qt_catalogues):
        app.installTranslator(translator)


def run_window(window: QWidget, claim: Claim | None = None) -> None:
    # Qt's loop gives Python no chance to raise KeyboardInterrupt, and all is always saved.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    ErrorReporter(window, claim).install()
    window.show()
    QApplication.exec()
