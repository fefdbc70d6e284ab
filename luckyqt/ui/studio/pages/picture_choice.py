"""Getting a picture: from a file, a drop, or the bundled art."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QWidget

from luckyqt.language import tr
from luckyqt.registry.templates import bundled_pictures
from luckyqt.ui.studio.bench import Bench
from luckyqt.widgets.dialogs import Dialog, StandardButton, choose_file

_SUFFIXES = ("svg", "png", "jpg", "jpeg", "webp", "gif")


def choose_picture(parent: QWidget, use: Callable[[Path], object]) -> None:
    choose_file(parent, tr("Choose a Picture"), {" ".join(_SUFFIXES): tr("Pictures")}, use)


def pictures_in(dropped: QMimeData) -> list[Path]:
    files = (Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile())
    return [file for file in files if file.suffix.lower().lstrip(".") in _SUFFIXES]


def take_pictures(bench: Bench, files: Sequence[Path], then: Callable[[list[str]], object]) -> None:
    """`then` gets their names for `image` keys. A file that is no picture is refused."""
    bench.disk.run(lambda: [*map(bench.draft.workspace.take_picture, files)], then)


class PictureList(QListWidget):
    def __init__(self, name: str, side: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.set_side(side)

    def set_side(self, side: int) -> None:
        self.setIconSize(QSize(side, side))
        self.cell = QSize(side + 30, side + self.fontMetrics().height() + 14)
        self.setGridSize(self.cell + QSize(4, 4))
        for row in range(self.count()):
            self.item(row).setSizeHint(self.cell)

    def add(self, icon: QIcon, text: str) -> None:
        item = QListWidgetItem(icon, text, self)
        item.setSizeHint(self.cell)


class BundledArtDialog(Dialog):
    def __init__(self, parent: QWidget, use: Callable[[Path], object]) -> None:
        super().__init__(tr("Bundled Art"), parent, StandardButton.Ok | StandardButton.Cancel)
        self._art = bundled_pictures()
        self._files: list[Path] = []
        self.machine, self.list = QComboBox(), PictureList(tr("Pictures"), 64)
        self.machine.setAccessibleName(tr("Machine"))
        self.machine.addItems([tr("All machines"), *self._art])
        self.machine.currentTextChanged.connect(self._fill)
        self.list.activated.connect(self.accept)
        self.accepted.connect(lambda: self._files and use(self._files[self.list.currentRow()]))
        self.body.addWidget(self.machine)
        self.body.addWidget(self.list)
        self._fill("")
        self.list.setFocus()
        self.resize_within_screen(660, 520)

    def _fill(self, machine: str) -> None:
        self._files = self._art.get(machine) or [file for own in self._art.values() for file in own]
        self.list.clear()
        for file in self._files:
            self.list.add(QIcon(str(file)), file.stem)
        self.list.setCurrentRow(0)
