"""An address as a QR code."""

import segno
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from luckyqt.language import tr


class QrCode(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.url, self._modules = "", QImage()
        self.setAccessibleName(tr("QR code for phones"))

    def show_url(self, url: str) -> None:
        if url == self.url:
            return
        self.url, rows = url, list(segno.make_qr(url, error="m").matrix_iter())
        self._modules = QImage(len(rows), len(rows), QImage.Format.Format_RGB32)
        for y, row in enumerate(rows):
            for x, is_dark in enumerate(row):
                self._modules.setPixelColor(x, y, QColor("black" if is_dark else "white"))
        self.setAccessibleDescription(url)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, modules = min(self.width(), self.height()), max(1, self._modules.width())
        # Whole pixels to a module, as uneven ones are harder to scan.
        size = max(1, room // modules) * modules
        with QPainter(self) as painter:
            for side, source in ((room, QRect(0, 0, 1, 1)), (size, self._modules.rect())):
                corner = (self.width() - side) // 2, (self.height() - side) // 2
                painter.drawImage(QRect(*corner, side, side), self._modules, source)


def as_typed(url: str) -> str:
    """Browsers take it so, and so does every release of the player's window."""
    return url.removeprefix("http://").rstrip("/")
