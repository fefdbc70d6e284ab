"""Paylines as small pictures of the window."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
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

    def fill(self, paylines: Sequence[Sequence[object]], heights: Sequence[int]) -> None:
        """The lines need not be sound. The chosen one stays chosen."""
        if (paylines, heights) == (self._painter.paylines, self._painter.heights):
            return
        self._painter.paylines, self._painter.heights = paylines, heights
        while self.count() > len(paylines):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(paylines) - self.count()))
        for at, line in enumerate(paylines):
            rows = ", ".join(str(row + 1) for row in line if isinstance(row, int))
            # Only a screen reader gives this text.
            self.item(at).setText(tr("Line {n}, in rows {rows} from the top", n=at + 1, rows=rows))
        self.doItemsLayout()


class _Picture(QStyledItemDelegate):
    paylines: Sequence[Sequence[object]] = ()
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
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(accent, 3 if option.state & QStyle.StateFlag.State_HasFocus else 1))
            painter.drawRoundedRect(box.adjusted(-3.5, -3.5, 3.5, 3.5), 3, 3)
        painter.setPen(ink)
        painter.drawText(box, Qt.AlignmentFlag.AlignTop, number(index.row() + 1))
        top, faint = box.top() + option.fontMetrics.height(), option.palette.text().color()
        faint.setAlpha(32)
        points = []
        for reel, (height, chosen) in enumerate(
            zip(self.heights, self.paylines[index.row()], strict=False)
        ):
            for row in range(height):
                square = QRectF(box.left() + reel * cell, top + row * cell, cell - 1, cell - 1)
                painter.fillRect(square, accent if row == chosen else faint)
                points += [square.center()] * (row == chosen)
        painter.setPen(QPen(ink, 1.2))
        painter.drawPolyline(QPolygonF(points))
        painter.restore()
