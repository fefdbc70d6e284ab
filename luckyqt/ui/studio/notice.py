"""A line of news above the pages, which never takes the keyboard away."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from luckyqt.language import tr
from luckyqt.ui.studio.forms.labels import Text, Tone, colour_of
from luckyqt.widgets import painting

_LONGEST = 400


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.text, self._row = Text(), QHBoxLayout(self)
        self._buttons: list[QPushButton] = []
        self._is_passing = False
        self._row.setContentsMargins(16, 6, 10, 6)
        self._row.addWidget(self.text, 1)
        self.setAutoFillBackground(True)
        self.hide()

    def tell(self, text: str, choices: Mapping[str, Callable[[], object]] | None = None) -> None:
        """It stays until it is answered or, with no `choices`, until the next edit."""
        self._is_passing = not choices
        self.text.setText(text[:_LONGEST])
        while self._buttons:
            self._buttons[-1].hide()
            self._buttons.pop().deleteLater()
        for title, act in (choices or {tr("OK"): lambda: None}).items():
            self._buttons.append(button := QPushButton(title))
            button.clicked.connect(self.hide)
            button.clicked.connect(lambda checked=False, act=act: act())
            self._row.addWidget(button)
            button.show()
        palette, paper = QPalette(), QPalette().window().color()
        palette.setColor(
            QPalette.ColorRole.Window, painting.mix(paper, colour_of(Tone.WARNING), 0.18)
        )
        self.setPalette(palette)
        self.show()

    def pass_by(self) -> None:
        if self._is_passing:
            self.hide()
