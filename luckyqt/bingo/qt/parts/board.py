"""Every number, with the called ones lit; and the last few calls in their order."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel

from luckyqt.bingo.cards.variants import LETTERS, Variant, ball_name, column_of
from luckyqt.bingo.game.views import GameView
from luckyqt.bingo.qt.parts.look import THEME, column_colour, draw_panel, draw_sphere, part
from luckyqt.language import tr
from luckyqt.widgets import painting

_IN_A_ROW, _ROWS = 4, 2
_MOST_STRETCH = 1.45


class Board(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.balls: tuple[int, ...] = ()
        self.variant: Variant = 75
        self.in_use: tuple[int, ...] = ()
        self._picture = painting.Layer(self._paint_board)
        self.setAccessibleName(tr("Called numbers"))

    def show_view(self, view: GameView) -> None:
        shown = view.balls, view.plan.variant, tuple(view.plan.balls_in_use(view.stage))
        if shown != (self.balls, self.variant, self.in_use):
            self.balls, self.variant, self.in_use = shown
            self.setAccessibleDescription(", ".join(map(view.ball_name, reversed(self.balls))))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            key = self.balls, self.variant, self.in_use
            painter.drawPixmap(0, 0, self._picture.of(self, key))

    def _paint_board(self, painter: QPainter, rect: QRectF) -> None:
        letters, across = self.variant == 75, 15
        rows, columns = self.variant // across, across + letters
        unit = min(rect.width() / (columns + 0.5), rect.height() / (rows + 0.5))
        draw_panel(painter, self)
        grid = painting.inset(rect, unit * 0.25)
        width, height = grid.width() / columns, grid.height() / rows

        def cell(row: int, column: int) -> QRectF:
            return QRectF(grid.left() + column * width, grid.top() + row * height, width, height)

        for row in range(rows):
            colour = column_colour(row) if letters else "#4a6fc0"
            band = painting.inset(cell(row, 0).united(cell(row, columns - 1)), unit * 0.04)
            painting.fill_rounded(painter, band, unit * 0.18, painting.faded(colour, 0.13))
            if letters:
                tab = painting.inset(cell(row, 0), unit * 0.04)
                shade = ((0, painting.lighter(colour, 0.2)), (1, painting.darker(colour, 0.3)))
                painting.fill_rounded(painter, tab, unit * 0.18, painting.downward(tab, *shade))
                painting.draw_text(painter, tab, LETTERS[row], unit * 0.68, "white")
        for number in sorted({*self.in_use, *self.balls}):
            row, column = divmod(number - 1, across)
            self._paint_number(painter, cell(row, column + letters), number, unit)

    def _paint_number(self, painter: QPainter, cell: QRectF, number: int, unit: float) -> None:
        # A wide cell, as on a projector, stretches the ball to make room for larger digits.
        stretch, ink = min(_MOST_STRETCH, max(1.0, cell.width() / unit * 0.9)), "#7d8cb3"
        painter.save()
        painter.translate(cell.center())
        painter.scale(stretch, 1)
        if self.balls[-1:] == (number,):
            painting.draw_bulb(painter, QPointF(), unit * 0.3, THEME.trim, True)
            painter.setBrush(QColor("white"))
            painter.setPen(QPen(QColor(THEME.trim), unit * 0.09))
            painter.drawEllipse(QPointF(), unit * 0.47, unit * 0.47)
            ink = painting.INK
        elif number in self.balls:
            colour = column_colour(column_of(number, self.variant))
            draw_sphere(painter, QPointF(), unit * 0.47, colour)
            ink = "white"
        painter.restore()
        pixels = unit * 0.5 * stretch**0.9
        painting.draw_text(painter, cell, str(number), pixels, ink, bold=number in self.balls)


class LastCalls(QLabel):
    """Those before the newest, which has a place of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.balls: tuple[int, ...] = ()
        self._variant: Variant = 75
        self.setAccessibleName(tr("Last calls"))

    def show_view(self, view: GameView) -> None:
        self.balls, self._variant = view.balls[-2 : -2 - _IN_A_ROW * _ROWS : -1], view.plan.variant
        self.setText(", ".join(ball_name(ball, self._variant) for ball in self.balls))

    def paintEvent(self, event: QPaintEvent) -> None:
        heading = QRectF(part(self, 0.05, 0.05, 0.95, 0.22))
        room = QRectF(part(self, 0.06, 0.24, 0.94, 0.96))
        width, height = room.width() / _IN_A_ROW, room.height() / _ROWS
        radius = min(width, height) * 0.48
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            title = self.accessibleName().upper()
            painting.draw_text(painter, heading, title, heading.height() * 0.62, THEME.trim)
            for index, ball in enumerate(self.balls):
                row, column = divmod(index, _IN_A_ROW)
                face = QRectF(
                    room.left() + column * width, room.top() + row * height, width, height
                )
                colour = column_colour(column_of(ball, self._variant))
                draw_sphere(painter, face.center(), radius, colour)
                painter.setBrush(QColor("white"))
                painter.drawEllipse(face.center(), radius * 0.72, radius * 0.72)
                painting.draw_text(painter, face, str(ball), radius * 0.86, painting.INK)
