"""The page of symbols and their pictures."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QIcon,
    QResizeEvent,
)
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLabel, QLineEdit

from luckyqt.drafts.symbols import (
    free_name,
    renamed,
    unused_symbols,
    with_picture,
    with_symbol,
    without_symbol,
)
from luckyqt.engine.errors import KeyPath
from luckyqt.formats.keys import Keys, value_at
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.form import in_words
from luckyqt.ui.studio.forms.inputs import calm
from luckyqt.ui.studio.forms.labels import Text, Tone
from luckyqt.ui.studio.pages.page import Page, button, row_of
from luckyqt.ui.studio.pages.picture_choice import (
    BundledArtDialog,
    PictureList,
    choose_picture,
    pictures_in,
    take_pictures,
)
from luckyqt.widgets.actions.local_keys import on_delete

_PORTRAIT, _SMALLEST, _LARGEST, _ACROSS = 104, 72, 144, 11


class _SymbolList(PictureList):
    dropped = Signal(int, object)
    """With the row that the files fell on, or -1."""

    def __init__(self) -> None:
        super().__init__(tr("Symbols"), _SMALLEST)
        self.setAcceptDrops(True)
        self.viewport().setAcceptDrops(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_side(max(_SMALLEST, min(self.width() // _ACROSS, _LARGEST)))
        super().resizeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(pictures_in(event.mimeData())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if (index := self.indexAt(event.position().toPoint())).isValid():
            self.setCurrentIndex(index)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        row = self.indexAt(event.position().toPoint()).row()
        self.dropped.emit(row, pictures_in(event.mimeData()))


class SymbolsPage(Page):
    def __init__(self, bench: Bench, title: str) -> None:
        purpose = tr("Drop a picture on a symbol to change it, or beside them to add a symbol.")
        super().__init__(bench, title, purpose)
        self.list, self.name, self.label = _SymbolList(), QLineEdit(), QLineEdit()
        self.portrait, self.problems = QLabel(), Text(tone=Tone.PROBLEM)
        self._shown = ""
        self.remove = button(tr("&Remove"), self._remove)
        self.no_picture = button(tr("No &Picture"), lambda: self._put("image", None))
        self.from_file = button(tr("&Choose File…"), lambda: choose_picture(self, self._picture))
        self.bundled = button(
            tr("&Bundled Art…"), lambda: BundledArtDialog(self, self._picture).open()
        )
        self.tidy = button(tr("Remove &Unused"), self._remove_unused)
        self.top.addWidget(self.tidy)
        self.top.addWidget(button(tr("&Add Symbol"), self._add))
        self.top.addWidget(self.remove)
        self._lay_out()
        self.list.currentRowChanged.connect(self._show_symbol)
        self.list.dropped.connect(self._dropped)
        self.list.activated.connect(self._start_naming)
        self.name.editingFinished.connect(self._rename)
        self.label.textEdited.connect(lambda text: self._put("label", text or None, typing=True))
        self.label.editingFinished.connect(self.draft.end_typing)
        on_delete(self.list, self._remove)

    def _lay_out(self) -> None:
        form, below = QFormLayout(), QHBoxLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(tr("&Name"), self.name)
        form.addRow(tr("Players &see"), self.label)
        form.addRow(tr("Picture"), row_of(self.from_file, self.bundled, self.no_picture, None))
        self.portrait.setFixedSize(_PORTRAIT, _PORTRAIT)
        below.setSpacing(16)
        below.addWidget(self.portrait)
        below.addLayout(form, 1)
        self.add_filler(self.list, 120)
        self.column.addLayout(below)
        self.column.addWidget(self.problems)
        calm(self.name)
        calm(self.label)

    def refresh(self) -> None:
        symbols, row = self.draft.symbols, self.list.currentRow()
        self.list.blockSignals(True)
        while self.list.count() > len(symbols):
            self.list.takeItem(len(symbols))
        while self.list.count() < len(symbols):
            self.list.add(QIcon(), "")
        for at, symbol in enumerate(symbols):
            self.list.item(at).setText(symbol)
            self.list.item(at).setIcon(self.bench.pictures.icon(symbol))
        row = symbols.index(self._shown) if self._shown in symbols else row
        self.list.setCurrentRow(max(0, min(row, len(symbols) - 1)))
        self.list.blockSignals(False)
        self._show_symbol()
        self.tidy.setVisible(bool(unused_symbols(self.draft.keys, self.draft.kinds)))
        problems = self.bench.odds.problems_under(("symbols",))
        self.problems.say(in_words(": ".join([*map(str, p.path[1:2]), p.cause]) for p in problems))

    def go_to(self, path: KeyPath) -> None:
        self.list.setFocus()
        if path[1:] and path[1] in self.draft.symbols:
            self.list.setCurrentRow(self.draft.symbols.index(str(path[1])))

    def _show_symbol(self) -> None:
        symbol = value_at(self.draft.symbols, (max(0, self.list.currentRow()),)) or ""
        entry = value_at(self.draft.keys, ("symbols", symbol))
        if symbol != self._shown or not self.name.isModified():
            self._shown = symbol
            if self.name.text() != symbol:
                self.name.setText(symbol)
        if self.label.text() != (label := str(value_at(entry, ("label",)) or "")):
            self.label.setText(label)
        self.label.setPlaceholderText(symbol)
        icon = self.bench.pictures.icon(symbol)
        self.portrait.setPixmap(icon.pixmap(self.portrait.size(), self.devicePixelRatioF()))
        for widget in (self.name, self.label, self.remove, self.from_file, self.bundled):
            widget.setEnabled(bool(symbol))
        self.no_picture.setEnabled(value_at(entry, ("image",)) is not None)

    def _put(self, key: str, value: str | None, typing: bool = False) -> None:
        self.draft.put(("symbols", self._shown, key), value, typing)

    def _add(self) -> None:
        name = free_name(tr("new"), self.draft.symbols)
        if self.draft.edit(tr("Add"), lambda keys: with_symbol(keys, name)):
            self.go_to(("symbols", name))
            self._start_naming()

    def _start_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        old, new = self._shown, self.name.text()
        if self.name.isModified():
            self.name.setModified(False)
            self.draft.edit(tr("Rename"), lambda keys: renamed(keys, self.draft.kinds, old, new))
            self._show_symbol()

    def _remove(self) -> None:
        remove = partial(without_symbol, kinds=self.draft.kinds, symbol=self._shown)
        self.draft.edit(tr("Remove"), remove)

    def _remove_unused(self) -> None:
        def tidied(keys: Keys) -> Keys:
            for symbol in unused_symbols(keys, self.draft.kinds):
                keys = without_symbol(keys, self.draft.kinds, symbol)
            return keys

        self.list.setFocus()
        self.draft.edit(tr("Remove"), tidied)

    def _picture(self, file: Path) -> None:
        self._dropped(self.list.currentRow(), [file])

    def _dropped(self, row: int, files: list[Path]) -> None:
        """One picture on a symbol is for that one. Any other goes by its file's name."""
        onto = [self.draft.symbols[row]] if row >= 0 and len(files) == 1 else None

        def pictured(images: list[str], keys: Keys) -> Keys:
            for name, image in zip(onto or [file.stem for file in files], images, strict=True):
                keys = with_picture(keys, name, image)
            return keys

        take_pictures(
            self.bench,
            files,
            lambda images: self.draft.edit(tr("Picture"), partial(pictured, images)),
        )
