"""What the window shows for the moment in which plugins and the machine load."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from luckyqt.engine.paytable import Theme
from luckyqt.widgets import painting


class Curtain(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(QRectF(self.rect()), painting.darker(Theme().cabinet, 0.5))
