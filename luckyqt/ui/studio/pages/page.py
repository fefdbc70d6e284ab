"""What all pages have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from luckyqt.engine.errors import KeyPath
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.labels import Text, Tone


class Page(QScrollArea):
    def __init__(self, bench: Bench, title: str, purpose: str = "") -> None:
        super().__init__(widgetResizable=True)
        self.bench, self.draft = bench, bench.draft
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.sheet = QWidget()
        self.setWidget(self.sheet)
        self.column, self.top = QVBoxLayout(self.sheet), QHBoxLayout()
        self.column.setContentsMargins(16, 12, 16, 12)
        self.column.setSpacing(8)
        if title:
            self.top.addWidget(heading := Text(title, scale=1.5), 1)
            heading.setWordWrap(False)
            self.column.addLayout(self.top)
        if purpose:
            self.column.addWidget(Text(purpose, Tone.QUIET))

    def add_filler(self, widget: QWidget, lowest: int, stretch: int = 1) -> None:
        """It takes the spare height, and shrinks to `lowest` before the page scrolls."""
        widget.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        widget.setMinimumHeight(lowest)
        self.column.addWidget(widget, stretch)

    def refresh(self) -> None:
        """Called while it is on show, whenever the draft, its review or a picture changes."""

    def go_to(self, path: KeyPath) -> None:
        """Put the keyboard on the field of this key or, with none, on the main one."""

    def reveal_focus(self) -> None:
        if (widget := QApplication.focusWidget()) and self.sheet.isAncestorOf(widget):
            self.ensureWidgetVisible(widget)


def button(text: str, act: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.clicked.connect(lambda: act())
    return made


def row_of(*widgets: QWidget | None) -> QHBoxLayout:
    """None is a gap that takes the spare room."""
    row = QHBoxLayout()
    row.setSpacing(6)
    for widget in widgets:
        if widget:
            row.addWidget(widget)
        else:
            row.addStretch()
    return row
