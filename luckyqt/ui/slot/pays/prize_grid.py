"""Prizes on pages of boxes, in type that can be read."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from luckyqt.engine.paytable import SymbolArt
from luckyqt.engine.rules import Prize
from luckyqt.language import number
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.cabinets.tiles import needs_a_plaque
from luckyqt.ui.slot.pays.prize_boxes import PrizeBox
from luckyqt.ui.slot.pays.sheet import Sheet, ems, smallest_type
from luckyqt.widgets import painting

# All in ems.
_ROW, _MARGIN, _GAP = 1.15, 0.25, 0.3
_PICTURE, _SMALL_PICTURE, _WIDEST_PLAQUE, _WIDEST_NAME = 2.2, 1.7, 8.0, 18.0
_LARGE_PICTURE, _SHAPE_HEIGHT = 3.7, 3.6
_LEFT = painting.Align.AlignLeft | painting.Align.AlignVCenter | Qt.TextFlag.TextDontClip
_RIGHT = painting.Align.AlignRight | painting.Align.AlignVCenter | Qt.TextFlag.TextDontClip


class PrizeGrid:
    def __init__(
        self, boxes: Sequence[PrizeBox], art: Mapping[str, SymbolArt], sprites: Sprites, trim: str
    ) -> None:
        self.boxes, self._sprites, self._trim = boxes, sprites, painting.lighter(trim, 0.25)
        self._places = {(box.rule, p): at for at, box in enumerate(boxes) for p in box.prizes}
        runs = [box for box in boxes if box.mark]
        shapes = [box.prizes[0] for box in boxes if not box.mark]
        of_runs = (art.get(own := box.prizes[0].symbols[0]) or SymbolArt(own) for box in runs)
        self._labels = {
            box.prizes[0].symbols[0]: own.label
            for box, own in zip(runs, of_runs, strict=True)
            if not own.image
        }
        self._pay = ems(number(max((prize.credits for _, prize in self._places), default=0)))
        self._longest_shape = max((len(prize.symbols) for prize in shapes), default=0)
        width, height = 1.0, _SHAPE_HEIGHT
        if runs:
            count = max((box.count_of(prize) for box in runs for prize in box.prizes), key=len)
            self._words = ems(count, bold=False) + self._pay + 3 * _GAP
            plaques = (min(ems(label) + 2, _WIDEST_PLAQUE) for label in self._labels.values())
            width = max([_PICTURE, *plaques]) + self._words
            rows = max(len(box.prizes) for box in runs) * _ROW + _GAP
            height = max(rows, _SHAPE_HEIGHT if shapes or self._labels else _PICTURE)
        if shapes:
            name = min(ems(max((prize.name for prize in shapes), key=len), False), _WIDEST_NAME)
            pictures = self._longest_shape * _SMALL_PICTURE + self._pay + _GAP
            width = max(width, name + 2 * _GAP, pictures + 2 * _GAP)
        self._need = QSizeF(width + _MARGIN, height + _MARGIN)
        self._for_large_pictures = QSizeF(0 if shapes else _LARGE_PICTURE - _PICTURE, 0)

    def sheet(self, room: QRectF, unit: float) -> Sheet:
        """The pictures are large, unless that would take a second page."""
        sheet = Sheet.of(room, len(self.boxes), self._need + self._for_large_pictures, unit)
        return sheet if sheet.pages == 1 else Sheet.of(room, len(self.boxes), self._need, unit)

    def page_of(self, sheet: Sheet, rule: int, prize: Prize) -> int | None:
        place = self._places.get((rule, prize))
        return None if place is None else place // sheet.per_page

    def prepare(self, sheet: Sheet, unit: float, ratio: float) -> None:
        """Draw the pictures of all pages now, so that they are at hand."""
        scrap = painting.blank_pixmap(QSizeF(1, 1).toSize(), ratio)
        with QPainter(scrap) as painter:
            for box in self.boxes:
                for symbol, place in self._pictures(box, _face(sheet, 0), sheet, unit):
                    if symbol != "*":
                        self._sprites.draw(painter, symbol, place)

    def paint(self, painter: QPainter, sheet: Sheet, page: int, unit: float) -> None:
        first = page * sheet.per_page
        for index, box in enumerate(self.boxes[first : first + sheet.per_page]):
            face = _face(sheet, index)
            painting.fill_rounded(painter, face, unit * 0.7, painting.faded("white", 0.07))
            self._paint_box(painter, box, face, sheet, unit, lit=None)

    def paint_lamps(
        self,
        painter: QPainter,
        sheet: Sheet,
        page: int,
        unit: float,
        lit: Collection[tuple[int, Prize]],
    ) -> None:
        """Over the painted page."""
        for rule, prize in lit:
            if self.page_of(sheet, rule, prize) == page:
                index = self._places[rule, prize]
                self._paint_box(painter, self.boxes[index], _face(sheet, index), sheet, unit, prize)

    def _paint_box(
        self,
        painter: QPainter,
        box: PrizeBox,
        face: QRectF,
        sheet: Sheet,
        unit: float,
        lit: Prize | None,
    ) -> None:
        """All of it, or only the row that is `lit`."""
        dim, bright = QColor(painting.CREAM), self._trim
        rows = dict(zip(box.prizes, self._rows(box, face, sheet), strict=True))
        if lit:
            lamp = painting.downward(rows[lit], (0, painting.lighter(bright, 0.6)), (1, bright))
            painting.fill_rounded(painter, rows[lit], unit * 0.6, lamp)
            rows, dim, bright = {lit: rows[lit]}, QColor(painting.INK), QColor(painting.INK)
        for symbol, place in () if lit and box.mark else self._pictures(box, face, sheet, unit):
            if symbol == "*":
                ring = painting.inset(place, place.width() * 0.3)
                painting.outline_rounded(painter, ring, place.width(), dim, 1)
            else:
                self._sprites.draw(painter, symbol, place)
        gap = sheet.pixels * _GAP
        words = pays = [row.adjusted(gap, 0, -gap, 0) for row in rows.values()]
        texts = [*map(box.count_of, rows)]
        painter.setFont(painting.font_of(max(smallest_type(unit), sheet.pixels * 0.85), bold=False))
        if not box.mark:
            above, below = _above_and_below(words[0], sheet)
            name, elide = box.prizes[0].name, Qt.TextElideMode.ElideMiddle
            texts = [painter.fontMetrics().elidedText(name, elide, int(below.width() + gap))]
            pays, words = [above], [below]
        painter.setPen(dim)
        for place, text in zip(words, texts, strict=True):
            painter.drawText(place, _LEFT, text)
        painter.setFont(painting.font_of(sheet.pixels))
        painter.setPen(bright)
        for place, prize in zip(pays, rows, strict=True):
            painter.drawText(place, _RIGHT, number(prize.credits))

    def _rows(self, box: PrizeBox, face: QRectF, sheet: Sheet) -> list[QRectF]:
        if not box.mark:
            return [face]
        height = min((face.height() - sheet.pixels * _GAP) / len(box.prizes), sheet.pixels * 1.5)
        top = face.center().y() - height * len(box.prizes) / 2
        left = face.left() + self._picture_width(face, sheet)
        return [
            QRectF(left, top + row * height, face.right() - left - 1, height)
            for row in range(len(box.prizes))
        ]

    def _picture_width(self, face: QRectF, sheet: Sheet) -> float:
        spare = max(0, face.width() - self._words * sheet.pixels)
        return spare if self._labels else min(spare, face.height(), face.width() * 0.42)

    def _pictures(
        self, box: PrizeBox, face: QRectF, sheet: Sheet, unit: float
    ) -> Iterator[tuple[str, QRectF]]:
        """Their sizes are whole pixels, so that one drawing serves in any box."""
        symbols = box.prizes[0].symbols
        if box.mark:
            room = self._picture_width(face, sheet)
            width, height = max(1, int(room * 0.9)), int(face.height() * 0.9)
            label = self._labels.get(symbols[0])
            if label is not None and not needs_a_plaque(label):
                side, smallest = min(width, height), smallest_type(unit)
                # A gem's label is small. On a wide box it is a plaque, and has all the room.
                if side < smallest * max(4, ems(label) * 1.25):
                    height = min(height, width // 2)
                else:
                    width = height = side
            place = QRectF(face.left() + (room - width) / 2, 0, width, height)
            yield symbols[0], place.translated(0, face.center().y() - height / 2)
        elif symbols:
            gap = sheet.pixels * _GAP
            above, _ = _above_and_below(face.adjusted(gap, 0, -gap, 0), sheet)
            spare = above.width() - self._pay * sheet.pixels - gap
            side = max(1, int(min(above.height(), spare / self._longest_shape)))
            top = above.center().y() - side / 2
            for index, symbol in enumerate(symbols):
                yield symbol, QRectF(above.left() + index * side, top, side, side)


def _face(sheet: Sheet, index: int) -> QRectF:
    return painting.inset(sheet.place(index), sheet.pixels * _MARGIN / 2)


def _above_and_below(face: QRectF, sheet: Sheet) -> tuple[QRectF, QRectF]:
    """For a shape's pictures and pay, and for its name."""
    spare = max(0, face.height() - sheet.pixels * 4.4) / 2
    face = face.adjusted(0, spare + 1, 0, -spare - 1)
    split = face.height() - sheet.pixels * 1.3
    return face.adjusted(0, 0, 0, split - face.height()), face.adjusted(0, split, 0, 0)
