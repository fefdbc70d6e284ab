"""The row of buttons. The window's table of actions fills it."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

_WIDTH_OF_PLAY = 6


class Deck(QWidget):
    """The buttons that play come and go at its right end, and move none of the others."""

    def __init__(self, has_stop_button: bool) -> None:
        super().__init__()
        self._row, self._play = QHBoxLayout(self), QHBoxLayout()
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.addLayout(self._play, _WIDTH_OF_PLAY + has_stop_button)

    def add(self, button: QWidget, width: int, plays: bool) -> None:
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        if plays:
            self._play.addWidget(button, width)
        else:
            self._row.insertWidget(self._row.count() - 1, button, width)
