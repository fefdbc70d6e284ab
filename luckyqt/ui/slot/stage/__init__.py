"""The face of the machine: its parts, and where they go."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.engine.features import Jackpot
from luckyqt.engine.paytable import jackpots_of
from luckyqt.engine.prizes import shown_name
from luckyqt.language import tr
from luckyqt.ui.slot.cabinets.cabinet import Cabinet
from luckyqt.ui.slot.cabinets.reels import ReelCabinet
from luckyqt.ui.slot.pays.panel import PaysPanel
from luckyqt.ui.slot.stage.backdrop import Backdrop, FreeSpinsBackdrop
from luckyqt.ui.slot.stage.badge import Badge
from luckyqt.ui.slot.stage.deck import Deck
from luckyqt.ui.slot.stage.ladder import Ladder, ladders_of
from luckyqt.ui.slot.stage.meter import BetMeter, Meter
from luckyqt.widgets import painting
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee

if TYPE_CHECKING:
    from luckyqt.ui.slot.steps.board import Board

_WIDEST = 1.95
_JACKPOTS_IN_A_ROW = 2
_Row = list[tuple[QWidget, float]]


class Stage(QWidget):
    step_started = Signal(object)
    step_revealed = Signal(object)
    """The board's, whichever that now is."""
    laid_out = Signal()

    def __init__(self, cabinet: Cabinet) -> None:
        super().__init__()
        paytable, clock = cabinet.context.paytable, cabinet.context.clock
        self._theme = theme = paytable.theme
        self.cabinet, self._context = cabinet, cabinet.context
        self.marquee = Marquee(paytable.name, theme, clock)
        self.pays = PaysPanel(paytable)
        self.ladder = Ladder(cabinet.context) if any(ladders_of(paytable)) else None
        self.jackpots = {
            name: Meter(_caption(shown_name(paytable, name), jackpot), theme, clock)
            for name, jackpot in jackpots_of(paytable).items()
        }
        self.credits = Meter(tr("Credits"), theme, clock)
        self.bet = BetMeter(tr("Bet"), theme, clock)
        self.information = InformationArea(theme.trim)
        self.win = Meter(tr("Win"), theme, clock)
        self.deck = Deck(cabinet.has_stop_button)
        self.badge = Badge(theme)
        meters = (self.credits, self.bet, self.information, self.win)
        features = filter(None, [self.ladder, *self.jackpots.values()])
        for part in (self.marquee, cabinet, *features, self.pays, *meters, self.deck, self.badge):
            part.setParent(self)
        self.badge.hide()
        self._top_row = self.marquee.geometry()
        self.board: Board | None = None
        self._make_board()
        self._backdrop = Backdrop(theme)
        self.free_spins_backdrop = FreeSpinsBackdrop(theme, self._backdrop, self)
        self.is_lit_for_free_spins = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusProxy(cabinet)

    @property
    def board_is_a_panel(self) -> bool:
        return not isinstance(self.cabinet, ReelCabinet)

    def light_for_free_spins(self, lit: bool) -> None:
        if lit != self.is_lit_for_free_spins:
            self.is_lit_for_free_spins = lit
            self._place_the_marquee()
            self.update()

    def replace_cabinet(self, cabinet: Cabinet) -> None:
        self.cabinet = cabinet
        cabinet.setParent(self)
        self.setFocusProxy(cabinet)
        self._make_board()
        self._lay_out()
        cabinet.show()
        cabinet.setFocus()

    def _make_board(self) -> None:
        cabinet, context = self.cabinet, self._context
        if self.board:
            self.board.clear()
            self.board.deleteLater()
        self.board = None
        if not context.paytable.features or cabinet.shows_steps:
            return
        from luckyqt.ui.slot.steps.bed import Panel
        from luckyqt.ui.slot.steps.board import Board

        if isinstance(cabinet, ReelCabinet):
            self.board = board = Board(context, cabinet, cabinet, solid=True)
            cabinet.laid_out.connect(board.lay_out)
        else:
            self.board = board = Board(context, Panel(context.paytable, cabinet), self, solid=False)
        board.started.connect(self.step_started)
        board.revealed.connect(self.step_revealed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        unit = min(self.width() / 1120, self.height() / 780)
        gap = 12 * unit
        room = QRectF(0, 0, min(self.width(), self.height() * _WIDEST), self.height())
        room.moveCenter(QRectF(self.rect()).center())
        room = painting.inset(room, 16 * unit)
        has_picture = bool(self._theme.backdrop)
        if has_picture:  # It needs room to be seen.
            room.adjust(room.width() * 0.03, 0, -room.width() * 0.03, 0)
        meters: _Row = [(self.credits, 0.17), (self.bet, 0.11), (self.win, 0.15)]
        rows: list[tuple[float, _Row]]
        if self.cabinet.is_tall:
            _stack(room, gap, [(0, []), (80 * unit, [(self.deck, 1)])])
            room.setBottom(self.deck.y() - gap)
            width = min(room.height(), room.width() * 0.6)
            self.cabinet.setGeometry(QRectF(room.left(), room.top(), width, room.height()).toRect())
            room.setLeft(room.left() + width + gap)
            rows = [
                (84 * unit, [(self.marquee, 1)]),
                (0, [(self.pays, 1)]),
                (68 * unit, [(self.information, 1)]),
                (72 * unit, meters),
            ]
        else:
            rows = [
                (96 * unit, [(self.marquee, 1)]),
                (0, [(self.cabinet, 0.71), (self.pays, 0.29)]),
                (76 * unit, [*meters[:2], (self.information, 0.57), meters[2]]),
                (80 * unit, [(self.deck, 1)]),
            ]
        _stack(room, gap, rows)
        self._top_row = self.marquee.geometry()
        self._place_the_marquee()
        self._put_features_over_the_pays(unit)
        if self.board:
            self.board.lay_out()
        self.laid_out.emit()

    def _place_the_marquee(self) -> None:
        """It leaves room beside it for a picture to be seen, and in free spins for the badge."""
        row, is_tall = self._top_row, self.cabinet.is_tall
        side = round(row.height() * 1.15)
        margin = row.width() // 6 if self._theme.backdrop and not is_tall else 0
        # A wide sign keeps its size, as painting it anew with the backdrop would drop a frame.
        if self.is_lit_for_free_spins or (self._context.paytable.free_spins and not is_tall):
            margin = max(margin, side + side // 10)
        self.marquee.setGeometry(row.adjusted(0 if is_tall else margin, 0, -margin, 0))
        middle = row.center().y()
        self.badge.setGeometry(row.right() - (margin + side) // 2, middle - side // 2, side, side)

    def _put_features_over_the_pays(self, unit: float) -> None:
        room, meters = QRectF(self.pays.geometry()), [*self.jackpots.values()]
        across = max(_JACKPOTS_IN_A_ROW, -(-len(meters) // 5))
        rows: list[_Row] = [[(self.ladder, 1)]] if self.ladder else []
        rows += [[(m, 1) for m in meters[at : at + across]] for at in range(0, len(meters), across)]
        height = min(64 * unit, room.height() * 0.4 / max(1, len(rows)))
        _stack(room, 8 * unit, [*((height, row) for row in rows), (0, [(self.pays, 1)])])

    def backdrop_on_show(self) -> QPixmap:
        return (self.free_spins_backdrop if self.is_lit_for_free_spins else self._backdrop).of(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self.backdrop_on_show())


def _caption(name: str, jackpot: Jackpot) -> str:
    if jackpot.min_bet > 1:
        return tr("{name} · bet {n:,} or more", name=name, n=jackpot.min_bet)
    return name


def _stack(room: QRectF, gap: float, rows: list[tuple[float, _Row]]) -> None:
    """Lay out rows of (part, share of the width). The row of height 0 gets what is left."""
    spare = room.height() - sum(height for height, _ in rows) - gap * (len(rows) - 1)
    top = room.top()
    for height, row in rows:
        left, width = room.left(), room.width() - gap * (len(row) - 1)
        for part, share in row:
            box = QRectF(left, top, width * share / sum(s for _, s in row), height or spare)
            part.setGeometry(box.toRect())
            left = box.right() + gap
        top += (height or spare) + gap
