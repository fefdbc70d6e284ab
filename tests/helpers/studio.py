"""Drives the Studio with clicks and keys."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckyqt.ui.session import Session
from luckyqt.ui.studio.window import StudioWindow
from luckyqt.widgets.clock import ManualClock

LEFT = Qt.MouseButton.LeftButton
PAGES = ["machine", "symbols", "strips", "pays", "paylines", "free spins", "features", "lab"]


class Studio:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        window.resize(1024, 700)
        window.show()
        self.activate()

    @classmethod
    def open(cls, qtbot, name=None):
        """At the start page, or with a machine whose odds have come."""
        studio = cls(qtbot, StudioWindow(Session.of_user(ManualClock())))
        if name:
            studio.window.open_named(str(name))
            studio.settle()
        else:
            studio.window.start_anew()
            QApplication.processEvents()
        return studio

    @property
    def editor(self):
        return self.window.tools.editor

    @property
    def draft(self):
        return self.editor.bench.draft

    @property
    def keys(self):
        return self.draft.keys

    @property
    def odds(self):
        return self.editor.bench.odds

    @property
    def notice(self):
        return self.editor.notice.text.text() if self.editor.notice.isVisible() else ""

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    def until(self, condition):
        clock = self.window.session.clock
        self.qtbot.waitUntil(lambda: clock.advance(0.1) or bool(condition()), timeout=90_000)

    def settle(self):
        """Until files are written, pictures drawn, and the first odds or problems are in."""

        def is_settled():
            if not self.window.tools:
                return False
            bench, odds = self.editor.bench, self.odds
            is_reviewed = odds.is_checked and (odds.are_current or odds.checked.problems)
            return is_reviewed and bench.disk.is_idle and bench.pictures.background.is_idle

        self.until(is_settled)

    def press(self, *keys):
        """Such as `Ctrl+Z`, wherever the keyboard is."""
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            QApplication.processEvents()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)

    def turn_to(self, page):
        self.press(f"Ctrl+{PAGES.index(page) + 1}")
        return self.editor.page

    def fill_in(self, line, text):
        QTest.mouseClick(line, LEFT)
        self.press("Ctrl+A", "Backspace")
        self.type(text)

    def click_cell(self, view, row, column=0, modifier=Qt.KeyboardModifier.NoModifier):
        view.scrollTo(index := view.model().index(row, column))
        QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())

    def type_in_cell(self, grid, row, column, text):
        self.click_cell(grid, row, column)
        self.type(text)
        self.press("Return")


def drop(widget, point, what):
    """Files, or any `QMimeData`."""
    data = what if isinstance(what, QMimeData) else QMimeData()
    if data is not what:
        data.setUrls([QUrl.fromLocalFile(str(file)) for file in what])
    rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(widget, QDragEnterEvent(point, *rest))
    QApplication.sendEvent(widget, QDropEvent(QPointF(point), *rest))


def close_all_studios():
    for window in [*StudioWindow.all_open]:
        window._close_anyway()
