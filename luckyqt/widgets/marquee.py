"""The lit sign with the machine's name."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QLabel

from luckyqt.engine.paytable import Theme
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock

Emblem = Callable[[QPainter, QRectF], None]

_LONGEST_TITLE = 80
_BULB_STEP_SECONDS = 0.11
_LETTERING_SECONDS = 0.05


class Marquee(QLabel):
    def __init__(self, title: str, theme: Theme, clock: Clock) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._theme, self._clock = theme, clock
        self._sign, self._words = map(painting.Layer, (self._paint_sign, self._paint_words))
        self._chase_ends = 0.0
        self._phase: int | None = None
        self._emblem: Emblem | None = None
        self._lettering: tuple[str, Emblem | None] = ("", None)
        self.setText(title)

    def setText(self, text: str) -> None:
        super().setText(text)
        self._letter_soon()

    def set_emblem(self, draw: Emblem | None) -> None:
        """A picture to stand at each end of the title."""
        self._emblem = draw
        self._letter_soon()

    def _letter_soon(self) -> None:
        """In a frame of its own, as new words come just when all else changes too."""
        if not self.isVisible():
            self._letter()
        elif self._lettering != (self.text(), self._emblem):
            self._clock.after(self, _LETTERING_SECONDS, self._letter)

    def _letter(self) -> None:
        self._lettering = (self.text(), self._emblem)
        self.update()

    def chase(self, seconds: float) -> None:
        """Run the lights round the sign."""
        self._chase_ends = self._clock.now() + seconds
        self._clock.every_frame(self, self._advance)

    def _advance(self) -> bool:
        now = self._clock.now()
        phase = int(now / _BULB_STEP_SECONDS) % 3 if now < self._chase_ends else None
        if phase != self._phase:
            self._phase = phase
            self.update()
        return phase is not None

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        edge, reach = rect.height() * 0.14, round(rect.height() * 0.115)
        count = max(2, int(rect.width() / (rect.height() * 0.3)))
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, self._sign.of(self))
            painter.drawPixmap(0, 0, self._words.of(self, self._lettering))
            for bulb in range(count):
                x = edge * 2 + (rect.width() - edge * 4) * bulb / (count - 1)
                for y, way in ((edge, 1), (rect.height() - edge, -1)):
                    lit = self._phase in (None, bulb * way % 3)
                    picture = _bulb(reach, self._theme.trim, lit, self.devicePixelRatioF())
                    painter.drawPixmap(round(x) - reach, round(y) - reach, picture)

    def _paint_sign(self, painter: QPainter, rect: QRectF) -> None:
        theme, height = self._theme, rect.height()
        face = painting.darker(theme.cabinet, 0.35)
        painting.draw_plate(painter, rect, theme.trim, face, height * 0.04, height * 0.26)
        glow = painting.lighter(theme.cabinet, 0.05).lighter(170)
        halo = painting.outward(
            rect.center(), rect.width() * 0.42, (0, glow), (1, painting.faded(glow, 0))
        )
        painting.fill_rounded(painter, painting.inset(rect, height * 0.04), height * 0.22, halo)

    def _paint_words(self, painter: QPainter, rect: QRectF) -> None:
        height, (title, emblem) = rect.height(), self._lettering
        room = rect.adjusted(height * 0.5, height * 0.27, -height * 0.5, -height * 0.27)
        if emblem:
            for left in (height * 0.3, rect.width() - height * 0.96):
                emblem(painter, QRectF(left, height * 0.17, height * 0.66, height * 0.66))
            room.adjust(height * 0.6, 0, -height * 0.6, 0)
        draw_title(painter, room, title, self._theme.trim)


@lru_cache(8)
def _bulb(reach: int, colour: str, lit: bool, ratio: float) -> QPixmap:
    """`reach` is the radius of its halo."""
    picture = painting.blank_pixmap(QSize(2 * reach, 2 * reach), ratio)
    with painting.smooth_painter(picture) as painter:
        painting.draw_bulb(painter, QPointF(reach, reach), reach / 3, colour, lit)
    return picture


def draw_title(
    painter: QPainter, room: QRectF, title: str, colour: str, lining: bool = False
) -> None:
    """Embossed metal capitals, as large as fit in `room`. `lining` is for a figure."""
    font = painting.font_of(100)
    if not lining:  # Georgia's digits differ in height.
        font.setFamilies(["Georgia", "URW Bookman", "DejaVu Serif", "serif"])
    font.setLetterSpacing(font.SpacingType.PercentageSpacing, 106)
    lines = [title[:_LONGEST_TITLE].upper()]
    letters = _outlines(lines, font)
    if letters.boundingRect().isEmpty():
        return
    if _scale_to_fit(letters, room) * 100 < room.height() / 2:  # Two lines would be larger.
        lines = _in_two(lines[0])
        letters = _outlines(lines, font)
    scale = _scale_to_fit(letters, room)
    letters = QTransform.fromScale(scale, scale).map(letters)
    letters.translate(room.center() - letters.boundingRect().center())
    size = letters.boundingRect().height() / len(lines)
    _draw_edge(painter, letters.translated(0, size * 0.05), size * 0.065, colour)
    painter.fillPath(
        letters, painting.metal(letters.boundingRect(), painting.lighter(colour, 0.15))
    )


def _draw_edge(painter: QPainter, letters: QPainterPath, width: float, colour: str) -> None:
    """The letters' shadow, stamped all round them. Stroking their curves takes half a frame."""
    box = letters.boundingRect().toAlignedRect()
    shadow = painting.blank_pixmap(box.size(), painter.device().devicePixelRatioF())
    with painting.smooth_painter(shadow) as brush:
        brush.translate(-box.topLeft())
        brush.fillPath(letters, painting.darker(colour, 0.85))
    for corner in painting.star(QPointF(box.topLeft()), width, points=4, waist=1).toList():
        painter.drawPixmap(corner.toPoint(), shadow)


def _outlines(lines: list[str], font: QFont) -> QPainterPath:
    letters, metrics = QPainterPath(), QFontMetricsF(font)
    for row, line in enumerate(lines):
        letters.addText(-metrics.horizontalAdvance(line) / 2, row * font.pixelSize(), font, line)
    return letters


def _scale_to_fit(letters: QPainterPath, room: QRectF) -> float:
    bounds = letters.boundingRect()
    return min(room.width() / bounds.width(), room.height() / bounds.height())


def _in_two(title: str) -> list[str]:
    """At its dot, or else at the space that is nearest to its middle."""
    if " · " in title:
        return title.split(" · ", 1)
    spaces = [at for at, letter in enumerate(title) if letter == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(title)), default=0)
    return [title[:at], title[at + 1 :]] if at else [title]
