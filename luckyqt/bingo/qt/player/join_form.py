"""Where a player gives a name, the host's address and a number of cards."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QWidget

from luckyqt.bingo.game.plans import RANGES
from luckyqt.bingo.game.seats import LONGEST_NAME
from luckyqt.bingo.qt.parts.look import THEME, column_colour, draw_sphere
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting

_MAX_CARDS = RANGES["max_cards"][1]
# Every colour is given, so that none comes from a light or dark palette.
_FIELD_STYLE = """
QLineEdit {{ background: {cream}; color: {ink}; placeholder-text-color: #70605a;
    selection-background-color: #1f62c4; selection-color: white;
    font-size: {font}px; font-weight: bold; padding: 0 {round}px;
    border: {edge}px solid #8a7440; border-radius: {round}px }}
QLineEdit:focus {{ background: white; border-color: {trim} }}
"""


class _CountBall(QRadioButton):
    def __init__(self, count: int, parent: QWidget) -> None:
        super().__init__(str(count), parent)
        self._colour = column_colour(count - 1)
        self.setAccessibleName(tr_count("{count} card", "{count} cards", count))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, chosen = QRectF(self.rect()), self.isChecked()
        centre, room = rect.center(), min(rect.width(), rect.height()) / 2
        radius = room * (0.82 if chosen else 0.68)
        colour = QColor(self._colour) if chosen else painting.darker(self._colour, 0.45)
        with painting.smooth_painter(self) as painter:
            if chosen or self.hasFocus():
                painter.setBrush(
                    QColor("white") if self.hasFocus() else painting.metal(rect, THEME.trim)
                )
                painter.drawEllipse(centre, radius * 1.16, radius * 1.16)
            draw_sphere(painter, centre, radius, colour)
            painter.setBrush(QColor("white" if chosen else "#c4bcb0"))
            painter.drawEllipse(centre, radius * 0.58, radius * 0.58)
            painting.draw_text(painter, rect, self.text(), radius * 0.85, painting.INK)


class JoinForm(QWidget):
    def __init__(self, name: str, address: str, cards: int) -> None:
        super().__init__()
        self._captions = (tr("Your name"), tr("Host’s address"), tr("Number of cards"))
        self.name = QLineEdit(name, self, maxLength=LONGEST_NAME)
        self.address = QLineEdit(address, self)
        self.address.setPlaceholderText(tr("Empty for this computer"))
        self.name.setAccessibleName(self._captions[0])
        self.address.setAccessibleName(self._captions[1])
        self.counts = QButtonGroup(self)
        for count in range(1, _MAX_CARDS + 1):
            self.counts.addButton(_CountBall(count, self), count)
        self.counts.button(min(max(cards, 1), _MAX_CARDS)).setChecked(True)

    @property
    def cards(self) -> int:
        return self.counts.checkedId()

    def allow(self, most: int | None) -> None:
        """Offer only as many cards as the host deals. With None, that is not known."""
        most = min(max(most or _MAX_CARDS, 1), _MAX_CARDS)
        self.counts.button(min(self.cards, most)).setChecked(True)
        for count in range(1, _MAX_CARDS + 1):
            self.counts.button(count).setVisible(count <= most)

    def _band(self, top: float, height: float) -> QRectF:
        return QRectF(
            self.width() * 0.07, self.height() * top, self.width() * 0.86, self.height() * height
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = min(self.height(), self.width())
        self.setStyleSheet(
            _FIELD_STYLE.format(
                cream=painting.CREAM,
                ink=painting.INK,
                trim=THEME.trim,
                font=max(9, round(size * 0.058)),
                round=round(size * 0.03),
                edge=max(2, round(size * 0.008)),
            )
        )
        self.name.setGeometry(self._band(0.15, 0.14).toRect())
        self.address.setGeometry(self._band(0.43, 0.14).toRect())
        place = self._band(0.71, 0.22)
        place.setWidth(place.width() / _MAX_CARDS)
        for index, ball in enumerate(self.counts.buttons()):
            ball.setGeometry(place.translated(index * place.width(), 0).toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        size, face = self.height(), painting.darker(THEME.cabinet, 0.6)
        with painting.smooth_painter(self) as painter:
            painting.draw_plate(
                painter, QRectF(self.rect()), THEME.trim, face, size * 0.014, size * 0.05
            )
            for row, caption in enumerate(self._captions):
                band, left = self._band(0.06 + row * 0.28, 0.08), painting.Align.AlignLeft
                painting.draw_text(painter, band, caption.upper(), size * 0.046, THEME.trim, left)
