"""Plain widgets that several of the host's dialogs have."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QWidget,
)

from luckyqt.bingo.cards.variants import VARIANTS, Variant
from luckyqt.language import tr


class VariantBox(QComboBox):
    def __init__(self, variant: Variant) -> None:
        super().__init__()
        self.addItems([tr("75, on square cards"), tr("90, on tickets")])
        self.choose(variant)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.currentIndex()]

    def choose(self, variant: Variant) -> None:
        self.setCurrentIndex(VARIANTS.index(variant))


class Table(QTreeWidget):
    def __init__(self, name: str, header: list[str], wide_column: int) -> None:
        super().__init__()
        self.setHeaderLabels(header)
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(wide_column, QHeaderView.ResizeMode.Stretch)
        self.setItemDelegate(_Roomy(self))

    def sizeHintForColumn(self, column: int) -> int:
        """Narrow columns get all that they want, and the others share the rest evenly."""
        hint, heading, room = super().sizeHintForColumn, self.header(), self.viewport().width()
        wanted = [max(hint(n), heading.sectionSizeHint(n)) for n in range(self.columnCount())]
        for served, width in enumerate(sorted(wanted)):
            if width > (share := room // (len(wanted) - served)):
                return min(wanted[column], share)
            room -= width
        return wanted[column]


class _Roomy(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(16, 8)


class Scrolling(QScrollArea):
    """For fields that can grow taller than a small screen."""

    def __init__(self, fields: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._fields = fields
        self.setWidget(fields)
        fields.setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(self._follow_the_focus)
        for box in fields.findChildren(QComboBox):
            box.installEventFilter(_Without(QEvent.Type.Wheel, box))  # Or scrolling would choose.

    def minimumSizeHint(self) -> QSize:
        width = self._fields.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return QSize(width, super().minimumSizeHint().height())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()  # The fields may need another width.
        return super().viewportEvent(event)

    def _follow_the_focus(self) -> None:
        if (focused := self._fields.focusWidget()) and focused.hasFocus():
            self.ensureWidgetVisible(focused)


class _Without(QObject):
    """Keeps one kind of event from a widget."""

    def __init__(self, kind: QEvent.Type, parent: QObject) -> None:
        super().__init__(parent)
        self._kind = kind

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == self._kind == QEvent.Type.Wheel:
            event.ignore()  # It goes on to whatever scrolls.
        return event.type() == self._kind


def ignore_double_clicks(button: QObject) -> None:
    """For a button whose second click would do something else that cannot be taken back."""
    button.installEventFilter(_Without(QEvent.Type.MouseButtonDblClick, button))
