"""The lab on the whole screen, in type that the back of a room can read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from luckyqt.language import tr

_LETTERS_ACROSS, _LINES_DOWN = 62, 44


class FullScreen(QDialog):
    """Borrows `contents`, whose owner must take it back when this has `finished`."""

    def __init__(self, contents: QWidget, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Lab"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Not by `open`, which on macOS makes a sheet, and a sheet cannot fill the screen.
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        room, font = parent.screen().geometry(), parent.font()
        fitting = min(room.width() // _LETTERS_ACROSS, room.height() // _LINES_DOWN)
        font.setPixelSize(max(parent.fontInfo().pixelSize(), fitting))
        self.setFont(font)
        QVBoxLayout(self).addWidget(contents)
        self.setGeometry(room)
