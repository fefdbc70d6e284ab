"""Paylines as small pictures of the window."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from luckyqt.language import number, tr

_Index = QModelIndex | QPersistentModelIndex
_WIDTH, _LARGEST_CELL, _MARGIN = 70, 16, 6


class PaylinePictures(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Paylines"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self._painter = _Picture(self)
        self.setItemDelegate(self._painter)

    def fill(self, paylines: list[list[int]], heights: Sequence[int]) -> None:
        self.clear()
        self._painter.paylines, self._painter.heights = paylines, heights
        # Only a screen reader gives these texts.
        self.addItems(
            [
                tr(
                    "Line {n}, in rows {rows} from the top",
                    n=n,
                    rows=", ".join(str(row + 1) for row in line),
                )
                for n, line in enumerate(paylines, 1)
            ]
        )


class _Picture(QStyledItemDelegate):
    paylines: Sequence[Sequence[int]] = ()
    heights: Sequence[int] = (1,)

    @property
    def _cell(self) -> int:
        return min(_LARGEST_CELL, _WIDTH // max(len(self.heights), *self.heights))

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        height = self._cell * max(self.heights) + option.fontMetrics.height()
        return QSize(max(self._cell * len(self.heights), 30) + 2 * _MARGIN, height + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        box, cell = QRectF(option.rect).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), self._cell
        ink, accent = option.palette.text().color(), option.palette.highlight().color()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(accent)
            painter.drawRoundedRect(box.adjusted(-3.5, -3.5, 3.5, 3.5), 3, 3)
        painter.setPen(ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, number(index.row() + 1))
        top, faint = box.top() + option.fontMetrics.height(), option.palette.text().color()
        faint.setAlpha(32)
        points = []
        for reel, (height, chosen) in enumerate(
            zip(self.heights, self.paylines[index.row()], strict=True)
        ):
            for row in range(height):
                square = QRectF(box.left() + reel * cell, top + row * cell, cell - 1, cell - 1)
                painter.fillRect(square, accent if row == chosen else faint)
            points.append(
                QPointF(box.left() + (reel + 0.5) * cell - 0.5, top + (chosen + 0.5) * cell - 0.5)
            )
        painter.setPen(QPen(ink, 1.2))
        painter.drawPolyline(points)
        painter.restore()
