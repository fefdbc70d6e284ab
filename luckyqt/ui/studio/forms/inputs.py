"""The fields that hold one value each."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from luckyqt.drafts.fields import Field, Sort
from luckyqt.drafts.typing_in import text_of, value_of
from luckyqt.drafts.window_size import reels_in
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, Problem
from luckyqt.engine.limits import is_whole
from luckyqt.formats.keys import are_same, list_at, value_at
from luckyqt.language import number, tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.labels import sentence
from luckyqt.ui.studio.forms.words import choice_title, hint_for

ICON_SIZE, WIDEST_FIELD = QSize(22, 22), 320
_NUMBER_WIDTH, _LETTERS_IN_A_BOX = 130, 12


class Input(QWidget):
    """Shows the value at `path`, and changes it."""

    is_wide = False
    """Whether it needs the whole width of a form."""

    def __init__(self, bench: Bench, path: KeyPath, field: Field) -> None:
        super().__init__()
        self.bench, self.path, self.field = bench, path, field
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)

    @property
    def value(self) -> object:
        return value_at(self.bench.draft.keys, self.path)

    def hold(self, widget: QWidget, stretch: int = 1) -> None:
        self.row.addWidget(widget, stretch)
        self.row.addStretch(1 - stretch)
        self.setFocusProxy(widget)

    def name_it(self, name: str) -> None:
        (self.focusProxy() or self).setAccessibleName(name)

    def refresh(self) -> None:
        raise NotImplementedError

    def go_to(self, path: KeyPath) -> None:
        self.setFocus()

    def describe(self, problem: Problem) -> str:
        return sentence(problem.cause)


class _Calm(QObject):
    """Undo is the draft's and not the field's, and scrolling the page changes no value."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        if event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            assert isinstance(event, QKeyEvent)
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                event.ignore()
                return True
        return False


def calm(widget: QWidget) -> None:
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_Calm(widget))


class TextInput(Input):
    def __init__(
        self, bench: Bench, path: KeyPath, field: Field, blank: Callable[[], str] | None = None
    ) -> None:
        """`blank` says what it means while it is empty."""
        super().__init__(bench, path, field)
        self._blank = blank
        self.line = self._make_line()
        self.line.textEdited.connect(self._typed)
        self.line.editingFinished.connect(bench.draft.end_typing)

    def _make_line(self) -> QLineEdit:
        line = QLineEdit()
        calm(line)
        is_short = self.field.sort in (Sort.WHOLE, Sort.NUMBER)
        if is_short:
            line.setFixedWidth(_NUMBER_WIDTH)
        elif self.field.sort not in (Sort.TEXT, Sort.OTHER):
            line.setMaximumWidth(WIDEST_FIELD)
        self.hold(line, 0 if is_short else 1)
        return line

    def refresh(self) -> None:
        has_plain_default = self.field.sort is not Sort.OTHER
        usual = text_of(self.field.default, self.field.sort) if has_plain_default else ""
        self.line.setPlaceholderText(
            self._blank() if self._blank else usual or hint_for(self.field.sort)
        )
        if not are_same(self._meant(), self.value):
            self.line.setText(text_of(self.value, self.field.sort))
            self.line.setCursorPosition(len(self.line.text()) if self.line.hasFocus() else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        start = self.field.default if self.value is None else self.value
        if step and is_whole(start):
            self.bench.draft.put(self.path, start + step, typing=True)
        else:
            super().keyPressEvent(event)

    def _meant(self) -> object:
        return value_of(self.line.text(), self.field.sort, self.bench.draft.symbols)

    def _typed(self) -> None:
        self.bench.draft.put(self.path, self._meant(), typing=True)


class SymbolBox(QComboBox):
    """A symbol can be chosen by its picture, or typed."""

    def __init__(self, bench: Bench, parent: QWidget | None = None) -> None:
        super().__init__(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._bench = bench
        self.setIconSize(ICON_SIZE)
        self.setMaxVisibleItems(16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(_LETTERS_IN_A_BOX)
        self.refill()

    @property
    def line(self) -> QLineEdit:
        line = self.lineEdit()
        assert line
        return line

    def refill(self) -> None:
        text, symbols = self.currentText(), self._bench.draft.symbols
        if symbols != [self.itemText(at) for at in range(self.count())]:
            self.clear()
            self.addItems(symbols)
            self.show_text(text)
        for at, symbol in enumerate(symbols):
            icon = self._bench.pictures.icon(symbol)
            if icon.cacheKey() != self.itemIcon(at).cacheKey():
                self.setItemIcon(at, icon)

    def show_text(self, text: str) -> None:
        """With its picture, if it is one symbol."""
        if (place := self.findText(text)) != self.currentIndex() or text != self.currentText():
            cursor = self.line.cursorPosition()
            self.setCurrentIndex(place)
            self.line.setText(text)
            self.line.setCursorPosition(cursor)


class SymbolInput(TextInput):
    def _make_line(self) -> QLineEdit:
        self.box = SymbolBox(self.bench)
        self.box.setCompleter(None)  # type: ignore[arg-type]
        self.box.activated.connect(self._chosen)
        calm(self.box)
        self.box.setMaximumWidth(WIDEST_FIELD)
        self.hold(self.box)
        return self.box.line

    def refresh(self) -> None:
        text = self.line.text() if are_same(self._meant(), self.value) else None
        self.box.refill()
        self.box.show_text(text_of(self.value, self.field.sort) if text is None else text)
        super().refresh()

    def _chosen(self) -> None:
        self.bench.draft.put(self.path, self._meant())


class SwitchInput(Input):
    def __init__(self, bench: Bench, path: KeyPath, field: Field, title: str) -> None:
        super().__init__(bench, path, field)
        self.box = QCheckBox(title.replace("&", "&&"))
        self.box.clicked.connect(lambda on: bench.draft.put(path, unless_default(on, field)))
        self.hold(self.box)

    def refresh(self) -> None:
        self.box.setChecked(bool(self.field.default if self.value is None else self.value))


class ChoiceInput(Input):
    def __init__(
        self, bench: Bench, path: KeyPath, field: Field, titles: Sequence[str] = ()
    ) -> None:
        super().__init__(bench, path, field)
        self.box = QComboBox()
        self.box.addItems([*(titles or map(choice_title, field.choices))])
        self.box.activated.connect(self._chosen)
        calm(self.box)
        self.hold(self.box, 0)

    def refresh(self) -> None:
        value = self.field.default if self.value is None else self.value
        choices = self.field.choices
        self.box.setCurrentIndex(choices.index(value) if value in choices else -1)

    def _chosen(self, place: int) -> None:
        self.bench.draft.put(self.path, unless_default(self.field.choices[place], self.field))


class ReelsInput(Input):
    """A box to tick for each reel. The key is left out while all are."""

    def __init__(self, bench: Bench, path: KeyPath, field: Field) -> None:
        super().__init__(bench, path, field)
        self.boxes = [QCheckBox(number(reel + 1)) for reel in range(limits.MAX_REELS)]
        for reel, box in enumerate(self.boxes):
            box.setAccessibleName(tr("Reel {n}", n=reel + 1))
            box.clicked.connect(self._ticked)
            self.row.addWidget(box)
        self.row.addStretch()

    def refresh(self) -> None:
        keys = self.bench.draft.keys
        for reel, box in enumerate(self.boxes):
            box.setVisible(reel < reels_in(keys))
            box.setChecked(self.value is None or reel in list_at(keys, self.path))

    def go_to(self, path: KeyPath) -> None:
        self.boxes[0].setFocus()

    def _ticked(self) -> None:
        reels = range(reels_in(self.bench.draft.keys))
        ticked = [reel for reel in reels if self.boxes[reel].isChecked()]
        is_usual = len(ticked) == len(reels) and not self.field.is_required
        self.bench.draft.put(self.path, None if is_usual else ticked)


class SizeInput(Input):
    """A number that reshapes the machine, and so counts only once it is typed in full."""

    def __init__(
        self,
        bench: Bench,
        path: KeyPath,
        most: int,
        read: Callable[[], int],
        write: Callable[[int], object],
    ) -> None:
        super().__init__(bench, path, Field(str(path[-1]), Sort.WHOLE))
        self._read = read
        self.box = QSpinBox(minimum=1, maximum=most)
        self.box.setKeyboardTracking(False)
        self.box.setFixedWidth(_NUMBER_WIDTH)
        self.box.valueChanged.connect(write)
        calm(self.box)
        self.hold(self.box, 0)

    def refresh(self) -> None:
        if self.box.value() != self._read():
            self.box.blockSignals(True)
            self.box.setValue(self._read())
            self.box.blockSignals(False)


def unless_default(value: object, field: Field) -> object:
    """A default is left out, as merely stating some keys needs a newer format."""
    return None if value == field.default and not field.is_required else value
