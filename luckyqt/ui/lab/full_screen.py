"""The lab on the whole screen, in type that the back of a room can read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from luckyqt.language import tr
from luckyqt.widgets.look import look_of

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
        if look_of(parent):  # Under its style sheet, a font does not reach the children.
            self.setStyleSheet(f"QWidget {{ font-size: {font.pixelSize()}px }}")
        QVBoxLayout(self).addWidget(contents)
        self.setGeometry(room)
