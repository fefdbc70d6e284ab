"""Notes on wilds, scatters and features: as a row of pictures, and as pages of sentences."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from luckyqt.engine.rules import Note
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.pays.sheet import SMALLEST_TYPE
from luckyqt.widgets import painting

_LEGEND_PICTURE = 4.5
_MOST_PICTURES = 4
_MOST_IN_THE_LEGEND = 5
_WRAPPED = Qt.TextFlag.TextWordWrap


class NotePages:
    def __init__(self, notes: Sequence[Note], sprites: Sprites, trim: str) -> None:
        self._notes, self._sprites, self._trim = notes, sprites, trim
        titles: dict[str, str] = {}
        for note in notes:
            if note.symbols and note.title:
                titles.setdefault(note.symbols[0], note.title)
        self.legend = [*titles.items()][:_MOST_IN_THE_LEGEND]
        """Symbols, each with the first thing that it is."""

    def legend_height(self, width: float, unit: float) -> float:
        metrics, room = QFontMetricsF(_legend_font(unit)), QRectF(0, 0, width / len(self.legend), 0)
        titles = (metrics.boundingRect(room, _WRAPPED, title) for _, title in self.legend)
        return unit * _LEGEND_PICTURE + max(title.height() for title in titles) + 1

    def paint_legend(self, painter: QPainter, room: QRectF, unit: float) -> None:
        width = room.width() / len(self.legend)
        for place, (symbol, title) in enumerate(self.legend):
            box = QRectF(room.left() + place * width, room.top(), width, room.height())
            picture = QRectF(box.left(), box.top(), width, unit * _LEGEND_PICTURE)
            self._sprites.draw(painter, symbol, picture.adjusted(2, unit * 0.3, -2, 0))
            box.setTop(picture.bottom())
            painter.setFont(
                painting.fitting_font(title, box, _legend_font(unit).pixelSize(), False)
            )
            painter.setPen(self._trim)
            painter.drawText(box, painting.Align.AlignHCenter | _WRAPPED, title)

    def pages(self, room: QRectF, unit: float) -> list[list[tuple[Note, QRectF]]]:
        """Each note with its place. One that would be too small to read goes over the page."""
        pages: list[list[tuple[Note, QRectF]]] = []
        top = room.bottom()
        for note in self._notes:
            height = min(room.height(), self._height(note, room.width(), unit))
            if not pages or top + height > room.bottom():
                pages.append([])
                top = room.top()
            pages[-1].append((note, QRectF(room.left(), top, room.width(), height)))
            top += height + unit * 0.4
        return pages

    def paint_note(self, painter: QPainter, note: Note, box: QRectF, unit: float) -> None:
        painting.fill_rounded(painter, box, unit * 0.7, painting.faded("white", 0.07))
        pixels, words = _type_size(unit), _words(note, box, unit)
        pictures = note.symbols[:_MOST_PICTURES]
        across = 1 if len(pictures) < 2 else 2
        side = (words.left() - box.left() - unit * 0.8) / across
        for place, symbol in enumerate(pictures):
            down, right = divmod(place, across)
            icon = QRectF(
                box.left() + unit * 0.4 + right * side, words.top() + down * side, side, side
            )
            self._sprites.draw(painter, symbol, icon)
        if note.title:
            title = QRectF(words.left(), words.top(), words.width(), pixels * 1.4)
            painting.draw_text(
                painter, title, note.title, pixels, self._trim, painting.Align.AlignLeft
            )
            words.setTop(title.bottom())
        painter.setFont(painting.fitting_font(note.text, words, pixels, bold=False))
        painter.setPen(painting.CREAM)
        painter.drawText(words, _WRAPPED, note.text)

    def _height(self, note: Note, width: float, unit: float) -> float:
        pixels, words = _type_size(unit), _words(note, QRectF(0, 0, width, 10**6), unit)
        metrics = QFontMetricsF(painting.font_of(pixels, bold=False))
        text = metrics.boundingRect(words, _WRAPPED, note.text).height() + 1
        return max(text + pixels * 1.4 * bool(note.title), words.left() - unit) + unit


def _legend_font(unit: float) -> QFont:
    return painting.font_of(max(SMALLEST_TYPE, unit * 1.2), bold=False)


def _type_size(unit: float) -> int:
    return max(SMALLEST_TYPE + 1, round(unit * 1.3))


def _words(note: Note, box: QRectF, unit: float) -> QRectF:
    return box.adjusted(unit * (6 if note.symbols else 0.7), unit * 0.5, -unit * 0.5, -unit * 0.5)
