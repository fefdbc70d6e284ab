"""The row of buttons. The window's table of actions fills it."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget


class Deck(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)

    def add(self, button: QWidget, width: int) -> None:
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._row.addWidget(button, width)
