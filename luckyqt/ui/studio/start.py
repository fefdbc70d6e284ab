"""What the Studio shows before a machine is open: the ways to begin one."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from luckyqt.drafts import opening
from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.workspace import Unsaved, unsaved_work
from luckyqt.formats.document import Document
from luckyqt.language import tr
from luckyqt.registry import Registry
from luckyqt.registry.templates import TEMPLATES, Template
from luckyqt.ui.session import Session
from luckyqt.ui.studio.bench.background import Background
from luckyqt.ui.studio.forms.labels import Text, Tone, heading
from luckyqt.ui.studio.pages.page import button, row_of
from luckyqt.ui.studio.pages.preview import draw_machine
from luckyqt.ui.studio.tab_order import order_tabs
from luckyqt.widgets import painting
from luckyqt.widgets.actions.local_keys import on_enter
from luckyqt.widgets.dialogs import confirm, reporting

_CARD, _WIDEST, _MOST_UNSAVED = QSize(200, 162), 1_000, 3
_LOWEST_LIST = 64
_RING = """
    QToolButton { border: 3px solid transparent; border-radius: 13px; padding: 1px }
    QToolButton:hover { border-color: palette(mid) }
    QToolButton:focus { border-color: palette(highlight) }
"""
_NAME = Qt.ItemDataRole.UserRole


class Start(QScrollArea):
    template_chosen = Signal(object)
    unsaved_chosen = Signal(object)
    machine_chosen = Signal(str)
    """With an installed machine's name, or a file's path."""
    file_wanted = Signal()
    table_wanted = Signal()

    def __init__(self, session: Session, kinds: Kinds) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._session, self._kinds = session, kinds
        self._background = Background(session.clock, self)
        self.machines, self._unsaved = QListWidget(), QWidget()
        self.templates = [self._card(template) for template in TEMPLATES]
        self.setWidget(around := QWidget())
        middle = QHBoxLayout(around)
        middle.setContentsMargins(0, 0, 0, 0)
        middle.addWidget(sheet := QWidget(maximumWidth=_WIDEST))
        self._column = column = QVBoxLayout(sheet)
        column.setContentsMargins(24, 12, 24, 12)
        column.setSpacing(8)
        column.addWidget(Text(tr("Make a machine"), scale=2))
        column.addWidget(Text(tr("Change anything, and see its odds at once."), Tone.QUIET))
        column.addWidget(self._unsaved)
        column.addSpacing(6)
        column.addWidget(heading(tr("Start from a template")))
        column.addLayout(self._cards())
        column.addSpacing(6)
        column.addWidget(heading(tr("Or from a machine")))
        column.addWidget(self.machines, 1)
        edit = button(tr("E&dit"), lambda: self._choose(self.machines.currentItem()))
        note = Text(tr("Your own files are edited in place. Any other is copied."), Tone.QUIET)
        table = button(tr("&Import from a Table…"), self.table_wanted.emit)
        file = button(tr("&Open a File…"), self.file_wanted.emit)
        column.addLayout(last := row_of(note, table, file, edit))
        last.setStretchFactor(note, 1)
        self._list_machines()
        self._offer_unsaved()
        self.setFocusProxy(self.templates[0])

    def focusNextPrevChild(self, next: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(next)

    def _card(self, template: Template) -> QToolButton:
        keys, files = Document.read(template.file).values, template.pictures()
        icons = {name: QIcon(str(files[art["image"]])) for name, art in keys["symbols"].items()}

        def picture_of(symbol: str, pixels: int) -> QPixmap:
            return icons[symbol].pixmap(QSize(pixels, pixels), 1)

        picture = painting.blank_pixmap(_CARD, self.devicePixelRatioF())
        with painting.smooth_painter(picture) as painter:
            box = QRectF(0, 0, _CARD.width(), _CARD.height())
            draw_machine(painter, box, template.title, keys, picture_of)
        card = QToolButton(autoRaise=True)
        card.setStyleSheet(_RING)
        card.setText(template.title)
        card.setIcon(QIcon(picture))
        card.setIconSize(_CARD)
        card.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        card.setAccessibleDescription(template.blurb)
        card.clicked.connect(lambda: self.template_chosen.emit(template))
        on_enter(card, card.animateClick)
        return card

    def _cards(self) -> QGridLayout:
        grid = QGridLayout()
        for place, (card, template) in enumerate(zip(self.templates, TEMPLATES, strict=True)):
            blurb = Text(template.blurb, Tone.QUIET)
            blurb.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            grid.addWidget(card, 0, place, Qt.AlignmentFlag.AlignHCenter)
            grid.addWidget(blurb, 1, place)
            grid.setColumnStretch(place, 1)
        return grid

    def _list_machines(self) -> None:
        registry, files = self._session.registry, self._session.settings.machine_files()
        self.machines.setAccessibleName(tr("Lobby"))
        self.machines.setSpacing(2)
        self.machines.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.machines.setMinimumHeight(_LOWEST_LIST)
        for name, title in reversed(files.items()):
            QListWidgetItem(f"{title} – {name}", self.machines).setData(_NAME, name)
        for name in registry.paytables:
            (item := QListWidgetItem(name, self.machines)).setData(_NAME, name)
            self._background.run(partial(_title_of, registry, name), item.setText)
        self.machines.setCurrentRow(0)
        self.machines.itemActivated.connect(self._choose)

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self.machine_chosen.emit(item.data(_NAME))

    def _offer_unsaved(self) -> None:
        old, self._unsaved = self._unsaved, QWidget()
        rows = QVBoxLayout(self._unsaved)
        rows.setContentsMargins(0, 0, 0, 0)
        for work in unsaved_work()[:_MOST_UNSAVED]:
            name = str(work.keys.get("name") or (work.home or Path()).name)[:80]
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(work.time))
            text = Text(
                tr("“{name}” has unsaved work, from {when}.", name=name, when=when), Tone.WARNING
            )
            recover = button(tr("Recover"), partial(self.unsaved_chosen.emit, work))
            question = tr("Throw away the unsaved work on “{name}”?", name=name)
            ask = partial(confirm, self, question, tr("&Discard"), partial(self._discard, work))
            rows.addLayout(row := row_of(text, recover, button(tr("Discard…"), ask)))
            row.setStretchFactor(text, 1)
        self._column.replaceWidget(old, self._unsaved)
        old.hide()
        old.deleteLater()

    def _discard(self, work: Unsaved) -> None:
        with reporting(self):
            opening.discard(work, self._kinds)
        self._offer_unsaved()


def _title_of(registry: Registry, name: str) -> str:
    """Without loading it, which would run its plugins' code."""
    id, is_bundled = registry.paytables[name]
    source = registry.sources.of(is_bundled)[id]
    if not isinstance(source, Path):
        return source.name
    return str(Document.read(source).values.get("name") or name)
