"""Large numbers, each on a plate with its caption."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout

from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.dialogs import plain_label
from luckyqt.widgets.look import look_of


class Figure(QFrame):
    def __init__(self, caption: str, value: str) -> None:
        super().__init__()
        self.setProperty("tone", "plate")
        self.number, self.caption = _Number(), plain_label(caption)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 4, 8, 6)
        column.setSpacing(0)
        column.addWidget(self.number)
        column.addWidget(self.caption, 1)
        self.show_value(value)

    def show_value(self, value: str) -> None:
        self.number.setText(value)
        self.number.setAccessibleName(tr("{name}: {value}", name=self.caption.text(), value=value))


class _Number(QLabel):
    """Shrinks to fit, as credits may be of any size."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setFont(painting.font_of(self.fontMetrics().height() * 1.7))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = look.trim if (look := look_of(self)) else self.palette().text().color()
        with painting.smooth_painter(self) as painter:
            size = self.font().pixelSize()
            painting.draw_text(painter, QRectF(self.rect()), self.text(), size, colour)


def figure_row(*figures: Figure) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(10)
    for figure in figures:
        row.addWidget(figure, 1)
    return row
