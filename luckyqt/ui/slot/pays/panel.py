"""The panel beside the reels: pages of pays, and pages that explain any wilds and features."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QLabel

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import shown_name
from luckyqt.engine.rules import Note, Prize, Win
from luckyqt.language import number, tr
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.pays.explanations import explanations, parts_in_play
from luckyqt.ui.slot.pays.note_pages import NotePages
from luckyqt.ui.slot.pays.prize_boxes import boxes_of
from luckyqt.ui.slot.pays.prize_grid import PrizeGrid
from luckyqt.ui.slot.pays.sheet import SMALLEST_TYPE, Sheet
from luckyqt.widgets import painting

_CENTRED = painting.Align.AlignCenter | Qt.TextFlag.TextWordWrap
_MOST_PIXELS_KEPT = 8_000_000


class _Layout(NamedTuple):
    grid: PrizeGrid
    sheet: Sheet
    notes: list[list[tuple[Note, QRectF]]]
    foot: QRectF | None
    """For the legend or the footnote, unless the pays need the room."""

    @property
    def pages(self) -> int:
        return self.sheet.pages + len(self.notes)


class PaysPanel(QLabel):
    def __init__(self, paytable: Paytable) -> None:
        super().__init__()
        # Sprites of its own, with no badges: these pays are for each unit, whatever is bet.
        notes, self._art = explanations(paytable)
        self._paytable, self._sprites = paytable, Sprites(self._art)
        self._theme, self._boxes = paytable.theme, boxes_of(paytable)
        self._named: dict[tuple[int, str], list[Prize]] = {}
        for box in self._boxes:
            for prize in box.prizes:
                self._named.setdefault((box.rule, shown_name(paytable, prize.name)), []).append(
                    prize
                )
        self._has_features = any(note.title for note in notes)
        self._footnote = " ".join(note.text for note in notes if not note.title)
        self._notes = NotePages(notes, self._sprites, paytable.theme.trim)
        self.lit: frozenset[tuple[int, Prize]] = frozenset()
        self._in_play = self._parts_in_play(free=False)
        self._page = 0
        self._laid_out_for: Hashable = None
        self._layouts: dict[frozenset[int], _Layout] = {}
        self._plate = painting.Layer(self._paint_plate)
        self._kept_pages: dict[tuple[frozenset[int], int], painting.Layer] = {}
        self._any_page = painting.Layer(lambda painter, rect: self._paint(self.page, painter, rect))
        self.setAccessibleName(tr("Pays"))
        pays = "; ".join(
            f"{shown_name(paytable, prize.name)}: {number(prize.credits)}"
            for box in self._boxes
            for prize in box.prizes
        )
        self.setAccessibleDescription(" ".join([f"{pays}.", *(note.text for note in notes)]))

    @property
    def page(self) -> int:
        """From 0. Those of the pays come first."""
        return min(self._page, self._layout().pages - 1)

    def light(self, wins: Sequence[Win], free: bool = False) -> None:
        """It shows the pays of that sort of spin, and turns to the best of them that is won."""
        won: list[tuple[int, Prize]] = []
        for win in sorted(wins, key=lambda win: -win.credits):
            named = self._named.get((win.rule, shown_name(self._paytable, win.name)), [])
            # A multiplied win is not worth what any row says, but is still that row's.
            exact = [prize for prize in named if prize.credits == win.credits]
            won += [(win.rule, prize) for prize in exact or named]
        is_news, self.lit = frozenset(won) != self.lit, frozenset(won)
        self._in_play = self._parts_in_play(free)
        if won and is_news:
            grid, sheet, *_ = self._layout()
            page = grid.page_of(sheet, *won[0])
            if page is not None and self.page < sheet.pages:  # Who reads the features, reads on.
                self._page = page
        self.update()

    def turn_page(self, by: int = 1) -> None:
        self._page = (self.page + by) % self._layout().pages
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place, layout, (pays, features) = event.position(), self._layout(), self._tabs()
        first_note, pager = layout.sheet.pages, self._pager()
        if features.contains(place) and layout.notes and self.page < first_note:
            self.turn_page(first_note - self.page)
        elif pays.contains(place) and self.page >= first_note:
            self.turn_page(-self.page)
        else:
            is_back = pager.contains(place) and place.x() < pager.center().x()
            self.turn_page(-1 if is_back and self._section(self.page)[1] > 1 else 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, sheet, *_ = self._layout()
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, self._plate.of(self))
            key = (self._in_play, self.page)
            painter.drawPixmap(0, 0, self._kept_pages.get(key, self._any_page).of(self, key))
            grid.paint_lamps(painter, sheet, self.page, self._unit, self.lit)

    def _parts_in_play(self, free: bool) -> frozenset[int]:
        return frozenset(parts_in_play(self._paytable, free) & {box.rule for box in self._boxes})

    @property
    def _unit(self) -> float:
        return min(self.width() / 34, self.height() / 36)

    @property
    def _type_size(self) -> int:
        return max(SMALLEST_TYPE, round(self._unit * 1.3))

    def _room(self) -> QRectF:
        """Below the title."""
        unit = self._unit
        return painting.inset(QRectF(self.rect()), unit * 1.1).adjusted(0, unit * 2.7, 0, 0)

    def _tabs(self) -> tuple[QRectF, QRectF]:
        room, unit = self._room(), self._unit
        pays = QRectF(room.left(), room.top() - unit * 2.7, room.width() * 0.62, unit * 2.4)
        return pays, QRectF(pays.right(), pays.top(), room.width() - pays.width(), pays.height())

    def _pager(self) -> QRectF:
        room = self._room()
        return room.adjusted(0, room.height() - self._type_size * 1.8, 0, 0)

    def _section(self, page: int) -> tuple[int, int]:
        """Which page of the pays or of the features it is, from 1, and how many they have."""
        _, sheet, notes, _ = self._layout()
        if page < sheet.pages:
            return page + 1, sheet.pages
        return page - sheet.pages + 1, len(notes)

    def _layout(self) -> _Layout:
        if self._laid_out_for != (wanted := (self.size(), self.devicePixelRatioF())):
            self._laid_out_for = wanted
            self._layouts.clear()
            self._kept_pages.clear()
        if self._in_play not in self._layouts:
            layout = self._layouts[self._in_play] = self._lay_out()
            if layout.sheet.pages > 1:
                self._prepare(layout)
            shapes = Qt.CursorShape
            self.setCursor(shapes.PointingHandCursor if layout.pages > 1 else shapes.ArrowCursor)
        return self._layouts[self._in_play]

    def _prepare(self, layout: _Layout) -> None:
        """Turning to a win has only a frame, so pages are painted now, or at least their art."""
        ratio = self.devicePixelRatioF()
        layout.grid.prepare(layout.sheet, self._unit, ratio)
        most = int(_MOST_PIXELS_KEPT / max(1, self.width() * self.height() * ratio**2))
        for page in range(min(layout.sheet.pages, most)):
            key = (self._in_play, page)
            self._kept_pages[key] = painting.Layer(partial(self._paint, page))
            self._kept_pages[key].of(self, key)

    def _lay_out(self) -> _Layout:
        """To keep the pays on one page, what is below them gives way. It is among the notes."""
        room, unit = self._room(), self._unit
        boxes = [box for box in self._boxes if box.rule in self._in_play]
        grid = PrizeGrid(boxes, self._art, self._sprites, self._theme.trim)
        above_the_pager = room.adjusted(0, 0, 0, -self._pager().height())
        height = self._foot_height(room, has_pays=bool(boxes))
        sheet = grid.sheet(room.adjusted(0, 0, 0, -height), unit)
        if sheet.pages == 1 and height <= room.height() * (0.4 if boxes else 1):
            notes = self._notes.pages(above_the_pager, unit) if self._has_features else []
            return _Layout(grid, sheet, notes, room.adjusted(0, room.height() - height, 0, 0))
        if (sheet := grid.sheet(room, unit)).pages > 1:
            sheet = grid.sheet(above_the_pager, unit)
        return _Layout(grid, sheet, self._notes.pages(above_the_pager, unit), None)

    def _foot_height(self, room: QRectF, has_pays: bool) -> float:
        if self._notes.legend and has_pays:
            return self._notes.legend_height(room.width(), self._unit)
        if not self._footnote:
            return 0
        metrics = QFontMetricsF(painting.font_of(self._type_size, bold=False))
        height = metrics.boundingRect(room, _CENTRED, self._footnote).height() + self._unit * 0.6
        return height if has_pays else max(height, room.height())

    def _paint_plate(self, painter: QPainter, rect: QRectF) -> None:
        face, unit = painting.darker(self._theme.cabinet, 0.68), self._unit
        painting.draw_plate(painter, rect, self._theme.trim, face, unit * 0.35, unit * 1.8)

    def _paint(self, page: int, painter: QPainter, rect: QRectF) -> None:
        (grid, sheet, notes, foot), unit = self._layout(), self._unit
        self._paint_title(painter, bool(notes), on_notes=page >= sheet.pages)
        self._paint_pager(painter, *self._section(page))
        if page >= sheet.pages:
            for note, box in notes[page - sheet.pages]:
                self._notes.paint_note(painter, note, box, unit)
            return
        grid.paint(painter, sheet, page, unit)
        if foot is not None and self._notes.legend and grid.boxes:
            self._notes.paint_legend(painter, foot, unit)
        elif foot is not None:
            painter.setFont(painting.font_of(self._type_size, bold=False))
            painter.setPen(painting.CREAM)
            painter.drawText(foot, _CENTRED, self._footnote)

    def _paint_title(self, painter: QPainter, has_notes: bool, on_notes: bool) -> None:
        pays, trim, unit, tabs = tr("PAYS FOR EACH BET"), self._theme.trim, self._unit, self._tabs()
        if not has_notes:
            painting.draw_text(painter, tabs[0].united(tabs[1]), pays, unit * 1.6, trim)
            return
        for is_notes, text in enumerate((pays, tr("FEATURES"))):
            is_open = is_notes == on_notes
            tab = tabs[is_notes].adjusted(unit * 0.2, 0, -unit * 0.2, 0)
            painting.fill_rounded(
                painter, tab, unit * 0.7, painting.faded(trim, 0.9 if is_open else 0.14)
            )
            words, ink = tab.adjusted(2, 0, -2, 0), painting.INK if is_open else trim
            painting.draw_text(painter, words, text, self._type_size, ink)

    def _paint_pager(self, painter: QPainter, page: int, of: int) -> None:
        if of < 2:
            return
        box, size = self._pager().adjusted(0, self._unit * 0.4, 0, 0), self._type_size
        text = tr("Page {page:,} of {of:,}", page=page, of=of)
        painting.draw_text(painter, box.adjusted(size * 4, 0, -size * 4, 0), text, size, "white")
        for way in (-1, 1):
            key = QRectF(0, 0, size * 3.4, box.height())
            key.moveCenter(box.center() + QPointF(way * (box.width() - key.width() - 3) / 2, 0))
            painting.fill_rounded(painter, key, size * 0.5, painting.faded(self._theme.trim, 0.2))
            painter.setBrush(painting.faded(self._theme.trim, 1))
            corners = ((0.45 * way, 0), (-0.3 * way, 0.45), (-0.3 * way, -0.45))
            painter.drawPolygon(QPolygonF([key.center() + QPointF(*c) * size for c in corners]))
