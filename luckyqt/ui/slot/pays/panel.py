"""The panel beside the reels: a page of pays, and pages that explain any wilds and features."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import Prize, Win
from luckyqt.language import number, tr
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.pays.explanations import explanations
from luckyqt.ui.slot.pays.note_pages import NotePages
from luckyqt.ui.slot.pays.prize_grid import PrizeGrid
from luckyqt.widgets import painting


class PaysPanel(QLabel):
    def __init__(self, paytable: Paytable) -> None:
        super().__init__()
        # Sprites of its own, with no badges: these pays are for each unit, whatever is bet.
        notes, art = explanations(paytable)
        sprites = Sprites(art)
        self._theme, self._grid = paytable.theme, PrizeGrid(paytable, sprites)
        self._has_pages = any(note.title for note in notes)
        self._footnote = " ".join(note.text for note in notes if not note.title)
        self._notes = NotePages(notes, sprites, paytable.theme.trim)
        self.page = 0
        """That of the pays is 0."""
        self._picture = painting.Layer(self._paint)
        self.setAccessibleName(tr("Pays"))
        pays = "; ".join(
            f"{captions.combination(paytable, prize.name)}: {number(prize.credits)}"
            for prize in self._grid.prizes
        )
        self.setAccessibleDescription(" ".join([f"{pays}.", *(note.text for note in notes)]))
        if self._has_pages:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def lit(self) -> frozenset[tuple[int, Prize]]:
        return self._grid.lit

    def light(self, wins: Sequence[Win], free: bool = False) -> None:
        """It shows the pays of that sort of spin."""
        self._grid.light(wins, free)
        self.update()

    def turn_page(self) -> None:
        if self._has_pages:
            self.page = (self.page + 1) % (len(self._notes.pages(*self._room())) + 1)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.turn_page()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            key = (self.lit, self._grid.in_play, self.page)
            painter.drawPixmap(0, 0, self._picture.of(self, key))

    def _room(self) -> tuple[QRectF, float]:
        """Below the title, and the unit of all sizes."""
        unit = min(self.width() / 34, self.height() / 36)
        return painting.inset(QRectF(self.rect()), unit * 1.1).adjusted(0, unit * 2.7, 0, 0), unit

    def _paint(self, painter: QPainter, rect: QRectF) -> None:
        (room, unit), theme = self._room(), self._theme
        face = painting.darker(theme.cabinet, 0.68)
        painting.draw_plate(painter, rect, theme.trim, face, unit * 0.35, unit * 1.8)
        pages = self._notes.pages(room, unit) if self._has_pages else []
        page = min(self.page, len(pages))
        title = QRectF(room.left(), room.top() - unit * 2.7, room.width(), unit * 2.4)
        self._paint_title(painter, title, unit, page, len(pages))
        if page:
            for note, box in pages[page - 1]:
                self._notes.paint_note(painter, note, box, unit)
            return
        if self._notes.legend:
            legend = room.adjusted(0, room.height() - unit * 6.2, 0, 0)
            self._notes.paint_legend(painter, legend.adjusted(0, unit * 0.3, 0, 0), unit)
            room.setBottom(legend.top())
        if not (self._notes.legend and self._grid.prizes):
            room.setBottom(self._paint_footnote(painter, room, unit))
        self._grid.paint(painter, room, unit)

    def _paint_title(self, painter: QPainter, box: QRectF, unit: float, page: int, of: int) -> None:
        pays, trim = tr("PAYS FOR EACH BET"), self._theme.trim
        if not of:
            painting.draw_text(painter, box, pays, unit * 1.6, trim)
            return
        features = (
            tr("FEATURES {page}/{of}", page=page, of=of) if page and of > 1 else tr("FEATURES")
        )
        split = box.width() * 0.58
        tabs = [
            (pays, box.adjusted(0, 0, split - box.width(), 0)),
            (features, box.adjusted(split, 0, 0, 0)),
        ]
        for is_notes, (text, tab) in enumerate(tabs):
            is_open, tab = is_notes == bool(page), tab.adjusted(unit * 0.2, 0, -unit * 0.2, 0)
            painting.fill_rounded(
                painter, tab, unit * 0.7, painting.faded(trim, 0.9 if is_open else 0.14)
            )
            words = tab.adjusted(unit * 0.4, 0, -unit * 0.4, 0)
            painting.draw_text(painter, words, text, unit * 1.35, painting.INK if is_open else trim)

    def _paint_footnote(self, painter: QPainter, room: QRectF, unit: float) -> float:
        """Returns its top."""
        text = self._footnote
        lines = (
            min(7, math.ceil(len(text) * unit * 0.8 / self.width())) if self._grid.prizes else 20
        )
        box = room.adjusted(0, max(0, room.height() - lines * unit * 1.6 - unit * 0.4), 0, 0)
        painter.setFont(painting.fitting_font(text, box, unit * 1.3, bold=False))
        painter.setPen(painting.CREAM)
        painter.drawText(box, painting.Align.AlignCenter | Qt.TextFlag.TextWordWrap, text)
        return box.top()
