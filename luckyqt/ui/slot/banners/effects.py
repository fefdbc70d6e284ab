"""Rays, coins, confetti and fireworks, each as a function of time.

They are flat fills and ready-made pictures, as a gradient over this much room costs a whole frame.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets import painting

GOLD = "#ffc933"
_FESTIVE = (GOLD, "#ff4f8b", "#35d6ff", "#6dff7a", "#c58bff", "#ff8a2b")
_RAYS = 12
_COIN_TURNS = 8
_CHANCE = Random(7)
_DICE = [(_CHANCE.random(), _CHANCE.random(), _CHANCE.random()) for _ in range(997)]


class Effects:
    def __init__(
        self, painter: QPainter, area: QRectF, time: float, sprites: Sprites, symbols: Sequence[str]
    ) -> None:
        self._sprites, self._ratio = sprites, painter.device().devicePixelRatioF()
        self._painter, self._area, self._time, self._symbols = painter, area, time, symbols
        self._unit = min(area.height(), area.width() * 0.75) / 100

    def paint(self, name: str) -> None:
        effects: dict[str, Callable[[], None]] = {
            "rays": lambda: self._rays(["white"], 0.14),
            "sunburst": lambda: self._rays([GOLD, "white"], 0.32),
            "stars": self._stars,
            "fountain": self._fountain,
            "rain": self._rain,
            "symbols": self._tossed_symbols,
            "confetti": self._confetti,
            "fireworks": self._fireworks,
        }
        self._painter.save()
        self._painter.setPen(Qt.PenStyle.NoPen)
        effects[name]()
        self._painter.restore()

    def _lives(self, count: int, seconds: float) -> Iterator[tuple[float, float, float, float]]:
        """Of each particle: how far through its life it is, and three dice that last for that."""
        for index in range(count):
            life, age = divmod(self._time / seconds - index / count, 1)
            if life >= 0:
                yield age, *_DICE[int(life * count + index + count * 3) % len(_DICE)]

    def _at(self, across: float, down: float) -> QPointF:
        area = self._area
        return QPointF(area.left() + area.width() * across, area.top() + area.height() * down)

    def _rays(self, colours: Sequence[str], opacity: float) -> None:
        centre, reach = self._area.center(), self._area.width() + self._area.height()
        # Soft edges of this length would take half a frame.
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for ray in range(_RAYS):
            turns = (self._time * 0.3 + (ray + edge) * math.tau / _RAYS for edge in (0, 0.5))
            tips = [centre + _towards(turn) * reach for turn in turns]
            self._painter.setBrush(painting.faded(colours[ray % len(colours)], opacity))
            self._painter.drawPolygon(QPolygonF([centre, *tips]))

    def _stars(self) -> None:
        self._painter.setBrush(QColor(painting.CREAM))
        for age, across, down, size in self._lives(34, 1.1):
            radius = self._unit * (1.5 + 4 * size) * math.sin(age * math.pi)
            self._painter.drawPolygon(painting.star(self._at(across, down), radius))

    def _fountain(self) -> None:
        for age, aim, force, turn in self._lives(70, 1.7):
            height = (0.55 + 0.6 * force) * 4 * age * (1 - age)
            self._coin(self._at(0.5 + (aim - 0.5) * 1.25 * age, 1.08 - height), turn)

    def _rain(self) -> None:
        for age, across, _, turn in self._lives(46, 1.5):
            self._coin(self._at(across, -0.1 + 1.2 * (0.35 * age + 0.65 * age**2)), turn)

    def _coin(self, centre: QPointF, turn: float) -> None:
        frame = int((turn + self._time * 1.8) * _COIN_TURNS) % _COIN_TURNS
        self._stamp(_coin(round(self._unit * 9), frame, self._ratio), centre)

    def _tossed_symbols(self) -> None:
        for age, aim, force, which in self._lives(10 * bool(self._symbols), 2.2):
            across = 0.1 + 0.8 * force + (aim - 0.5) * 0.4 * age
            name = self._symbols[int(which * len(self._symbols))]
            symbol = self._sprites.pixmap(name, int(self._unit * 20), self._ratio)
            self._stamp(symbol, self._at(across, 1.15 - (0.7 + aim * 0.4) * 4 * age * (1 - age)))

    def _stamp(self, picture: QPixmap, centre: QPointF) -> None:
        half = picture.deviceIndependentSize() / 2
        self._painter.drawPixmap((centre - QPointF(half.width(), half.height())).toPoint(), picture)

    def _confetti(self) -> None:
        for age, across, sway, tint in self._lives(90, 2.6):
            centre = self._at(across + 0.02 * math.sin(age * 12 + sway * 9), -0.03 + 1.06 * age)
            turn = sway * 9 + age * 8
            long = _towards(turn) * self._unit * 1.5
            short = _towards(turn + math.pi / 2) * self._unit * 0.8 * math.sin(age * 25 + tint * 9)
            corners = [long + short, long - short, -long - short, short - long]
            self._painter.setBrush(QColor(_FESTIVE[int(tint * len(_FESTIVE))]))
            self._painter.drawPolygon(QPolygonF([centre + corner for corner in corners]))

    def _fireworks(self) -> None:
        for age, across, down, tint in self._lives(5, 1.3):
            # Clear of the words in the middle.
            across = 0.08 + across * 0.5 if across < 0.5 else 0.42 + across * 0.5
            centre = self._at(across, 0.12 + down * 0.7 + age**2 * 0.06)
            radius = self._unit * 22 * (1 - (1 - age) ** 3)
            ways = [_towards(spark * math.tau / 18) * (1 - spark % 2 * 0.3) for spark in range(18)]
            sparks = [
                QLineF(centre + way * radius * (0.35 + age * 0.6), centre + way * radius)
                for way in ways
            ]
            colour = painting.lighter(_FESTIVE[int(tint * len(_FESTIVE))], 0.25)
            pen = QPen(painting.faded(colour, 1 - age**3), self._unit * 0.7)
            self._painter.setPen(pen)
            self._painter.drawLines(sparks)


def _towards(turn: float) -> QPointF:
    return QPointF(math.cos(turn), math.sin(turn))


@lru_cache(_COIN_TURNS)
def _coin(side: int, frame: int, ratio: float) -> QPixmap:
    """A gold coin, `frame` eighths of the way through half a turn."""
    picture, radius = painting.blank_pixmap(QSize(side, side), ratio), side * 0.45
    face = QRectF(-radius, -radius, 2 * radius, 2 * radius)
    narrowed = max(0.15, abs(math.cos(frame * math.pi / _COIN_TURNS)))
    with painting.smooth_painter(picture) as painter:
        painter.translate(side / 2, side / 2)
        painter.rotate(20)
        painter.scale(narrowed, 1)
        painter.setBrush(painting.darker(GOLD, 0.45))
        painter.drawEllipse(face.translated(side * 0.07 * (1 - narrowed) / narrowed, 0))
        painter.setPen(QPen(painting.darker(GOLD, 0.55), side * 0.04))
        painter.setBrush(painting.metal(face, GOLD))
        painter.drawEllipse(face)
        painter.setBrush(QColor(GOLD))
        painter.drawEllipse(painting.inset(face, radius * 0.25))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(painting.CREAM))
        painter.drawPolygon(painting.star(QPointF(), radius * 0.6))
    return picture
