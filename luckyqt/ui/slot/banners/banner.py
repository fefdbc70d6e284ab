"""The widget on which a poster is shown, over the reels."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QLabel

from luckyqt.language import number, tr
from luckyqt.ui.slot.banners.effects import GOLD, Effects
from luckyqt.ui.slot.banners.posters import Poster
from luckyqt.ui.slot.stage import Stage
from luckyqt.widgets import painting
from luckyqt.widgets.marquee import draw_title

_ENTRANCE_SECONDS = 0.35
_SHARE_SPENT_COUNTING = 0.6
_SYMBOLS_TOSSED = 3


class Banner(QLabel):
    """Its `text()` is the title of the poster."""

    clicked = Signal()

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, textFormat=Qt.TextFormat.PlainText)
        self._stage, self._context, self._began = stage, stage.cabinet.context, 0.0
        self.poster: Poster | None = None
        self._title = QPixmap()
        self._painted_for: object = None
        self._colour = GOLD
        self._face = painting.Layer(self._paint_face)
        self._tossed: list[str] = []
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # So that the reels under it need no painting.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()
        self._cover_the_cabinet()
        stage.laid_out.connect(self._cover_the_cabinet)

    def prepare(self) -> None:
        """Paint one where nobody sees it, for the coins, fonts and memory that any will need."""
        if not self.poster:
            poster = Poster("", 0, "", "", 1, GOLD, ("fountain",))
            unseen = painting.blank_pixmap(self.size(), self.devicePixelRatioF())
            with painting.smooth_painter(unseen) as painter:
                self._paint(painter, poster, poster.seconds)

    def put_up(self, poster: Poster, winning_symbols: list[str]) -> None:
        self.poster, self._began = poster, self._context.clock.now()
        self._tossed = winning_symbols[:_SYMBOLS_TOSSED]
        self.setText(poster.title)
        self.setAccessibleDescription(f"{number(poster.figure)}. {poster.caption}")
        self.raise_()
        self.show()
        self._context.clock.every_frame(self, self._advance)

    def take_down(self) -> None:
        self.poster = None
        self.hide()

    def _cover_the_cabinet(self) -> None:
        self.setGeometry(self._stage.cabinet.geometry())

    def _time(self, poster: Poster) -> float:
        is_still = self._context.reduced_motion()
        return poster.seconds if is_still else self._context.clock.now() - self._began

    def _advance(self) -> bool:
        self.update()
        return self.poster is not None and not self._context.reduced_motion()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.poster:
            with painting.smooth_painter(self) as painter:
                self._paint(painter, self.poster, self._time(self.poster))

    def _paint(self, painter: QPainter, poster: Poster, time: float) -> None:
        rect, unit, stage = QRectF(self.rect()), self._unit(), self._stage
        self._colour, inside = poster.colour, painting.inset(rect, unit * 1.6)
        painter.drawPixmap(0, 0, self._face.of(self, (poster.colour, stage.is_lit_for_free_spins)))
        painter.setClipRect(inside.toRect())
        effects = Effects(painter, inside, time, self._context.sprites, self._tossed)
        for name in poster.effects:
            effects.paint(name)
        painter.setClipping(False)
        painter.setPen(QPen(painting.metal(rect, self._context.paytable.theme.trim), unit * 2.4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(painting.inset(rect, unit * 1.3), unit * 3, unit * 3)
        self._paint_title(painter, poster, min(1.0, time / _ENTRANCE_SECONDS))
        self._paint_figure(painter, poster, time)

    def _paint_face(self, painter: QPainter, rect: QRectF) -> None:
        painter.drawPixmap(-self.pos(), self._stage.backdrop_on_show())  # For the corners.
        core, edge = painting.lighter(self._colour, 0.3), painting.darker(self._colour, 0.85)
        inside = QRectF(painting.inset(rect, self._unit() * 1.6).toRect())
        painting.fill_with_glow(painter, inside, (0, core), (0.4, self._colour), (1, edge))

    def _unit(self) -> float:
        return min(self.height(), self.width() * 0.75) / 100

    def _row(self, top: float, height: float, width: float) -> QRectF:
        """Centred, and `top` units below the middle."""
        unit = self._unit()
        size = QSizeF(min(width * unit, self.width() * 0.92), height * unit)
        return QRectF(
            QPointF((self.width() - size.width()) / 2, self.height() / 2 + top * unit), size
        )

    def _paint_title(self, painter: QPainter, poster: Poster, entered: float) -> None:
        box, ratio = self._row(-37, 26, 36 + 11 * len(poster.title)), self.devicePixelRatioF()
        if self._painted_for != (wanted := (poster.title, box, ratio)):
            self._painted_for = wanted
            self._title = painting.blank_pixmap(box.size().toSize(), ratio)
            with painting.smooth_painter(self._title) as brush:
                band = QRectF(QPointF(), box.size())
                shade = painting.faded(painting.darker(poster.colour, 0.85), 0.72)
                painting.fill_rounded(brush, band, box.height() * 0.3, shade)
                room = painting.inset(band, box.height() * 0.2)
                draw_title(brush, room, poster.title, GOLD)
        if entered < 1:
            swell = QEasingCurve(QEasingCurve.Type.OutBack).valueForProgress(entered)
            grown = QRectF(QPointF(), box.size() * swell)
            grown.moveCenter(box.center())
            painter.drawPixmap(grown, self._title, QRectF(self._title.rect()))
        else:
            painter.drawPixmap(box.topLeft().toPoint(), self._title)

    def _paint_figure(self, painter: QPainter, poster: Poster, time: float) -> None:
        unit, share = self._unit(), min(1.0, time / (poster.seconds * _SHARE_SPENT_COUNTING))
        thousandths = int((1 - (1 - share) ** 2) * 1000) if poster.counts_up else 1000
        plate = self._row(-7, 27, 30 + 12 * len(number(poster.figure)))
        dark = painting.darker(poster.colour, 0.85)
        painting.fill_rounded(painter, plate, unit * 7, QColor(GOLD))
        painting.fill_rounded(painter, painting.inset(plate, unit * 0.9), unit * 6.1, dark)
        figure = number(poster.figure * thousandths // 1000)
        painting.draw_text(painter, painting.inset(plate, unit * 4), figure, unit * 19, "white")
        if poster.caption and thousandths == 1000:
            self._paint_ribbon(painter, 24, unit * 4.8, poster.caption, dark)
        top = self.height() / 2 / unit - 11
        self._paint_ribbon(painter, top, max(11, unit * 2.8), tr("Click to skip"), dark)

    def _paint_ribbon(
        self, painter: QPainter, top: float, pixels: float, text: str, colour: QColor
    ) -> None:
        height = pixels * 1.9 / self._unit()
        ribbon = self._row(top, height, height * (1 + len(text) / 3))
        painting.fill_rounded(painter, ribbon, ribbon.height() / 2, colour)
        words = ribbon.adjusted(pixels * 0.7, 0, -pixels * 0.7, 0)
        painting.draw_text(painter, words, text, pixels, painting.CREAM)
