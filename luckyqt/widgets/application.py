"""Starting Qt and running a window."""

import os
import signal
import sys

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from luckyqt import __version__
from luckyqt._resources import RESOURCES
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import language_in_use, tr
from luckyqt.widgets.errors import Claim, ErrorReporter

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def start_qt() -> None:
    # Without this check, Qt would abort with a page of advice on reinstalling.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise LuckyQtError(
            tr("There is no display to open a window on. “luckyqt play --text” needs none.")
        )
    if QApplication.instance():
        return
    app = QApplication(["luckyqt"])
    app.setApplicationName("LuckyQt")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("luckyqt")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    translator = QTranslator(app)
    qt_catalogues = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(QLocale(language_in_use()), "qtbase", "_", qt_catalogues):
        app.installTranslator(translator)


def run_window(window: QWidget, claim: Claim | None = None) -> None:
    # Qt's loop gives Python no chance to raise KeyboardInterrupt, and all is always saved.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    ErrorReporter(window, claim).install()
    window.show()
    QApplication.exec()
