"""The white information area."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLabel

from luckyqt.widgets import painting


class InformationArea(QLabel):
    def __init__(self, trim: str, text_share: float = 0.26) -> None:
        """The letters take up to `text_share` of its height."""
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._trim, self._text_share = trim, text_share

    def say(self, text: str, spoken_first: str = "") -> None:
        """Show `text`, and have a screen reader announce it after `spoken_first`."""
        self.setText(text)
        if self.isVisible():  # These are slow to load, and the first words come before the window.
            from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

            announcement = QAccessibleAnnouncementEvent(self, f"{spoken_first} {text}".strip())
            QAccessible.updateAccessibility(announcement)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, height = QRectF(self.rect()), self.height()
        words = rect.adjusted(height * 0.2, height * 0.08, -height * 0.2, -height * 0.08)
        with painting.smooth_painter(self) as painter:
            painting.fill_rounded(painter, rect, height * 0.17, painting.metal(rect, self._trim))
            painting.fill_rounded(
                painter, painting.inset(rect, height * 0.04), height * 0.13, QColor("white")
            )
            pixels = height * self._text_share
            painting.draw_wrapped(painter, words, self.text(), pixels, painting.INK)
