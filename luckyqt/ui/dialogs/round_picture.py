"""A small picture of the reels at the best moment of a past round."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QWidget

from luckyqt.engine.paytable import Theme
from luckyqt.engine.round import Round, Step
from luckyqt.engine.round.results import credits_of
from luckyqt.engine.window import Cell
from luckyqt.language import tr
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets import painting

WIDTH = 270
_RIM, _LARGEST = 5, QSize(WIDTH, 220)


class RoundPicture(QWidget):
    def __init__(self, sprites: Sprites, theme: Theme) -> None:
        super().__init__()
        self._sprites, self._theme = sprites, theme
        self.rows: Sequence[Sequence[str]] = ()
        self.lit: set[Cell] = set()
        self._side = 0
        self.setAccessibleName(tr("The reels in this round"))

    def show_round(self, landed: Sequence[Sequence[str]], step: Step | None) -> None:
        """With no `step`, it shows the rows that `landed`."""
        self.rows = step.window.rows if step else landed
        self.lit = {cell for win in step.wins for cell in win.cells} if step else set()
        room = _LARGEST - QSize(2, 2) * _RIM
        self._side = min(room.width() // self._reels, room.height() // len(self.rows))
        self.setFixedHeight(self._side * len(self.rows) + 2 * _RIM)
        self.update()

    @property
    def _reels(self) -> int:
        return max([1, *map(len, self.rows)])

    def paintEvent(self, event: QPaintEvent) -> None:
        side, theme = self._side, self._theme
        reels = QRectF(0, 0, side * self._reels, side * len(self.rows))
        reels.moveCenter(QRectF(self.rect()).center())
        with painting.smooth_painter(self) as painter:
            plate = painting.inset(reels, -_RIM)
            painting.draw_plate(painter, plate, theme.trim, painting.INK, _RIM - 2, 9)
            for row, symbols in enumerate(self.rows):
                for reel, symbol in enumerate(symbols):
                    place = QRectF(reels.x() + reel * side, reels.y() + row * side, side, side)
                    cell = painting.inset(place, 1)
                    painting.fill_rounded(painter, cell, 4, QColor(theme.reel))
                    self._sprites.draw(painter, symbol, painting.inset(cell, side * 0.06))
                    if (reel, row) in self.lit:
                        painting.outline_rounded(painter, painting.inset(cell, 1), 4, theme.trim, 2)
                    elif self.lit:
                        painting.fill_rounded(painter, cell, 4, painting.faded("black", 0.5))


def best_step(round: Round | None) -> Step | None:
    if not (round and round.won):
        return None
    spin = max(round.spins, key=lambda spin: credits_of(spin, round.bet))
    return max(spin.steps, key=lambda step: step.pay, default=None)
