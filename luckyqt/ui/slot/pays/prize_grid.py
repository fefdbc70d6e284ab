"""The rules' prizes in a grid, with the winning rows lit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import prizes_of
from luckyqt.engine.rules import Prize, Win
from luckyqt.language import number
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.pays.explanations import parts_in_play
from luckyqt.widgets import painting

_MAX_GROUPS = 72


@dataclass
class _PrizeGroup:
    """The prizes for runs of one symbol, or a single prize of any other shape."""

    rule: int
    prizes: list[Prize] = field(default_factory=list)


class PrizeGrid:
    def __init__(self, paytable: Paytable, sprites: Sprites) -> None:
        self._paytable, self._sprites = paytable, sprites
        self._groups = _groups_of(paytable)
        self.lit: frozenset[tuple[int, Prize]] = frozenset()
        self.in_play = frozenset(parts_in_play(paytable, free=False))

    @property
    def prizes(self) -> list[Prize]:
        return [prize for group in self._groups for prize in group.prizes]

    def light(self, wins: Sequence[Win], free: bool) -> None:
        lit = set()
        for win in wins:
            groups = (group for group in self._groups if group.rule == win.rule)
            named = [prize for group in groups for prize in group.prizes if prize.name == win.name]
            # A multiplied win is not worth what any row says, but is still that row's.
            exact = [prize for prize in named if prize.credits == win.credits]
            lit |= {(win.rule, prize) for prize in exact or named}
        self.lit = frozenset(lit)
        self.in_play = frozenset(parts_in_play(self._paytable, free))

    def paint(self, painter: QPainter, room: QRectF, unit: float) -> None:
        groups = [group for group in self._groups if group.rule in self.in_play][:_MAX_GROUPS]
        rows = max((len(group.prizes) for group in groups), default=0)
        for group, box in zip(groups, _grid(room, len(groups), rows), strict=True):
            self._paint_group(painter, group, painting.inset(box, unit * 0.22), unit)

    def _paint_group(self, painter: QPainter, group: _PrizeGroup, box: QRectF, unit: float) -> None:
        painting.fill_rounded(painter, box, unit * 0.7, painting.faded("white", 0.07))
        first = group.prizes[0]
        if not first.is_run:
            self._paint_pattern(painter, group.rule, first, box, unit)
            return
        side = min(box.height(), box.width() * 0.42)
        icon = QRectF(box.left(), box.center().y() - side / 2, side, side)
        self._sprites.draw(painter, first.symbols[0], painting.inset(icon, side * 0.07))
        counts = sorted(len(prize.symbols) for prize in group.prizes)
        mark = (
            "×" if counts[-1] - counts[0] < len(counts) else "+"
        )  # Each covers those up to the next.
        height = min((box.height() - unit * 0.3) / len(group.prizes), unit * 3)
        top = box.center().y() - height * len(group.prizes) / 2
        for index, prize in enumerate(group.prizes):
            row = QRectF(
                icon.right(), top + index * height, box.width() - side - unit * 0.3, height
            )
            dim, bright = self._paint_lamp(painter, group.rule, prize, row, unit)
            words = row.adjusted(unit * 0.4, 0, -unit * 0.4, 0)
            count = words.adjusted(0, 0, -words.width() * 0.65, 0)
            pay = words.adjusted(count.width(), 0, 0, 0)
            pixels = min(height * 0.8, words.width() * 0.28)
            painting.draw_text(
                painter,
                count,
                f"{len(prize.symbols)}{mark}",
                pixels * 0.85,
                dim,
                painting.Align.AlignLeft,
                bold=False,
            )
            painting.draw_text(
                painter,
                pay,
                number(prize.credits),
                pixels,
                bright,
                painting.Align.AlignRight,
            )

    def _paint_pattern(
        self, painter: QPainter, rule: int, prize: Prize, box: QRectF, unit: float
    ) -> None:
        dim, bright = self._paint_lamp(painter, rule, prize, box, unit)
        box = painting.inset(box, unit * 0.35)
        picture = box.adjusted(0, 0, -box.width() * 0.3, 0)
        name = picture.adjusted(0, picture.height() * 0.66 if prize.symbols else 0, 0, 0)
        side = min(name.top() - picture.top(), picture.width() / max(1, len(prize.symbols)))
        for index, symbol in enumerate(prize.symbols):
            icon = QRectF(picture.left() + index * side, name.top() - side, side, side)
            if symbol == "*":
                painting.outline_rounded(painter, painting.inset(icon, side * 0.3), side, dim, 1)
            else:
                self._sprites.draw(painter, symbol, icon)
        pay = box.adjusted(picture.width(), 0, 0, 0)
        if prize.symbols:
            pay.setBottom(name.top())
            pay.setTop(name.top() - side)
            name.setRight(box.right())
        pixels = min(name.height() * 0.85, unit * 1.3)
        painting.draw_text(
            painter, name, prize.name, pixels, dim, painting.Align.AlignLeft, bold=False
        )
        pixels = min(box.height() * 0.6, unit * 2)
        painting.draw_text(
            painter, pay, number(prize.credits), pixels, bright, painting.Align.AlignRight
        )

    def _paint_lamp(
        self, painter: QPainter, rule: int, prize: Prize, box: QRectF, unit: float
    ) -> tuple[painting.Colour, painting.Colour]:
        """Light `box` if its prize is won, and return the two colours for text on it."""
        trim = painting.lighter(self._paytable.theme.trim, 0.25)
        if (rule, prize) not in self.lit:
            return painting.CREAM, trim
        lamp = painting.downward(box, (0, painting.lighter(trim, 0.6)), (1, trim))
        painting.fill_rounded(painter, box, unit * 0.6, lamp)
        return painting.INK, painting.INK


def _groups_of(paytable: Paytable) -> list[_PrizeGroup]:
    groups: dict[tuple[int, object], _PrizeGroup] = {}
    for index, rule in enumerate(paytable.rules):
        for prize in prizes_of(paytable, rule):
            key = prize.symbols[0] if prize.is_run else prize
            groups.setdefault((index, key), _PrizeGroup(index)).prizes.append(prize)
    return list(groups.values())


def _grid(room: QRectF, count: int, rows: int) -> list[QRectF]:
    """Boxes for `count` groups of up to so many `rows`, in as many columns as make them largest."""
    if not count:
        return []
    shape = 1.9 if rows <= 4 else 1.3
    columns = max(
        range(1, count + 1),
        key=lambda n: min(room.width() / n / shape, room.height() / math.ceil(count / n)),
    )
    width = room.width() / columns
    height = min(room.height() / math.ceil(count / columns), width * 1.15)
    return [
        QRectF(room.left() + i % columns * width, room.top() + i // columns * height, width, height)
        for i in range(count)
    ]
