"""The Studio's window, and the ways into it."""

import os
import pickle
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QToolBar

from luckyqt.drafts import opening
from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.opening import Opened
from luckyqt.formats.packs import is_machine_file
from luckyqt.language import tr
from luckyqt.registry import Loaded, Registry
from luckyqt.registry.installing import is_editable
from luckyqt.ui.session import Session
from luckyqt.ui.studio.actions import studio_actions
from luckyqt.ui.studio.bench.background import Background
from luckyqt.ui.studio.bench.live_odds import LiveOdds
from luckyqt.ui.studio.editor import Editor
from luckyqt.ui.studio.pages.page import button, row_of
from luckyqt.ui.studio.start import Start
from luckyqt.ui.studio.tools import Tools
from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.dialogs import choose_file, reporting, resize_within_screen

T = TypeVar("T")
Opening = Callable[[Kinds], Opened]
_TABLE_SUFFIXES = ("xlsx", "xlsm", "csv", "tsv", "txt")


class StudioWindow(ActionWindow):
    all_open: ClassVar[list["StudioWindow"]] = []
    """A Studio has no parent, so that it lives on when the game's window is closed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.kinds = session, kinds_of(session.registry)
        self.tools: Tools | None = None
        self._odds = LiveOdds(lambda: kinds_of(session.registry), session.clock, self)
        self._background = Background(session.clock, self)
        self._background.failed.connect(self._could_not_open)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.set_table(studio_actions(self))
        self._bar = self._tool_bar()
        self.setAcceptDrops(True)
        self.setMinimumSize(940, 480)  # What 1920 × 1080 leaves at 200%.
        resize_within_screen(self, 1240, 820)
        self._refresh()
        self.all_open.append(self)

    def start_anew(self) -> None:
        self._leave(self._show_start)

    def choose_file(self) -> None:
        kinds = {"toml luckyqt": tr("Machine")}
        choose_file(self, tr("Open Machine"), kinds, lambda file: self.open_named(str(file)))

    def choose_table(self) -> None:
        kinds = {" ".join(_TABLE_SUFFIXES): tr("Workbook or CSV")}
        choose_file(self, tr("Import from a Table"), kinds, self.import_from)

    def import_from(self, table: Path) -> None:
        """Into the open machine or, with none, into a template."""

        def take_it() -> None:
            if self.tools:
                self.tools.import_from(table)

        if not self.tools:
            self.open(partial(opening.open_for_table, table))
        self._background.when_idle(take_it)

    def open_named(self, name: str) -> None:
        with reporting(self):
            self.open(opening_of(self.session, name))

    def open(self, how: Opening) -> None:
        """What is open stays until the other has been read, and if that cannot be."""

        def read() -> None:
            self.setEnabled(False)  # What is typed meanwhile would be lost.
            self._background.run(partial(how, self.kinds), self.edit)

        self._leave(read)

    def edit(self, opened: Opened) -> None:
        self.setEnabled(True)
        self._end_the_draft()
        editor = Editor(self.session, opened, self._odds)
        self.tools = Tools(editor)
        self.tools.filing.changed.connect(self._refresh)
        self.tools.history.indexChanged.connect(self._refresh)
        tune, try_it = self.commands["tune"].trigger, self.commands["try"].trigger
        editor.panel.column.addLayout(
            row_of(button(tr("Tune…"), tune), button(tr("Try It"), try_it))
        )
        self.setCentralWidget(editor)
        editor.list.setFocus()
        if opened.recovered is not None:
            self.tools.filing.recover(opened.recovered)
        self._refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.tools:
            self.tools.editor.finish_typing()
        if self.tools and self.tools.editor.bench.is_modified:
            event.ignore()
            self._leave(self._close_anyway)
        elif self in self.all_open:
            self._end_the_draft()
            self._background.close(finish=True)
            self._odds.close()
            self.all_open.remove(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        file = _dropped(event)
        event.setAccepted(is_machine_file(file) or _is_a_table(file))

    def dropEvent(self, event: QDropEvent) -> None:
        if _is_a_table(file := _dropped(event)):
            self.import_from(file)
        else:
            self.open_named(str(file))

    def _tool_bar(self) -> QToolBar:
        bar = QToolBar(movable=False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's would hide the bar.
        groups = (
            {"new": tr("New"), "open": tr("Open"), "save": tr("Save")},
            {"undo": tr("Undo"), "redo": tr("Redo")},
            {"import": tr("Import"), "export": tr("Export")},
        )
        for group in groups:
            for id, text in group.items():
                self.commands[id].setIconText(text)
                bar.addAction(self.commands[id])
            bar.addSeparator()
        for id in ("undo", "redo"):
            self.commands[id].setAutoRepeat(True)
        self.addToolBar(bar)
        return bar

    def _leave(self, then: Callable[[], object]) -> None:
        if self.tools:
            self.tools.filing.leave(then)
        else:
            then()

    def _close_anyway(self) -> None:
        self._end_the_draft()
        self.close()

    def _end_the_draft(self) -> None:
        if tools := self.tools:
            self.tools = None
            tools.editor.end()
            self._odds.follow(None)

    def _show_start(self) -> None:
        self._end_the_draft()
        start = Start(self.session, self.kinds)
        start.template_chosen.connect(lambda own: self.open(partial(opening.open_template, own)))
        start.unsaved_chosen.connect(lambda own: self.open(partial(opening.open_unsaved, own)))
        start.machine_chosen.connect(self.open_named)
        start.file_wanted.connect(self.choose_file)
        start.table_wanted.connect(self.choose_table)
        self.setCentralWidget(start)
        start.setFocus()
        self._refresh()

    def _could_not_open(self, cause: str) -> None:
        self.setEnabled(True)
        if not self.centralWidget():
            self._show_start()
        self.warn(cause)

    def _refresh(self) -> None:
        self.refresh_actions()
        self._bar.setVisible(bool(self.tools))
        title = tr("LuckyQt Studio")
        if self.tools:
            bench = self.tools.editor.bench
            # Qt would take the mark in a name for its own.
            name, home = bench.draft.name.replace("[*]", "[*][*]"), bench.draft.workspace.home
            file = home.name.replace("[*]", "[*][*]") if home else tr("not saved yet")
            title = f"{name}[*] ({file}) – {title}"
        self.setWindowTitle(title)
        self.setWindowModified(bool(self.tools and self.tools.editor.bench.is_modified))


def open_studio(
    session: Session, machine: Loaded | None = None, as_copy: bool = False
) -> StudioWindow:
    """A window that is idle, or has that very file open, is brought forward instead."""
    file = Path(os.path.realpath(machine.paths[0])) if machine and not as_copy else None
    homes = {w.tools.editor.bench.draft.workspace.home: w for w in StudioWindow.all_open if w.tools}
    if not (file and (window := homes.get(file))):
        idle = (w for w in StudioWindow.all_open if isinstance(w.centralWidget(), Start))
        window = next(idle, None) or StudioWindow(session)
        if machine:
            window.open(
                partial(opening.open_file, file) if file else partial(opening.open_copy, machine)
            )
        else:
            window.start_anew()
    window.show()
    window.raise_()
    window.activateWindow()
    return window


def opening_of(session: Session, name: str) -> Opening:
    """For an installed machine, a pack, or a paytable file, which may have problems."""
    registry = session.registry
    if name not in registry.paytables and name.lower().endswith(".toml"):
        return partial(opening.open_file, Path(registry.full_name(name)))
    machine = session.look_at(name)
    if is_editable(registry, machine):
        return partial(opening.open_file, machine.paths[0])
    return partial(opening.open_copy, machine)


def kinds_of(registry: Registry) -> Kinds:
    rules, features = registry.rule_kinds.seen_by(False), registry.feature_kinds.seen_by(False)
    return Kinds(_sendable(rules), _sendable(features), (*registry.cabinets.seen_by(False),))


def _sendable(kinds: Mapping[str, T]) -> dict[str, T]:
    """One that cannot go to the worker would otherwise stop the odds of every machine."""
    sendable = {}
    for name, kind in kinds.items():
        with suppress(pickle.PicklingError, AttributeError):
            pickle.dumps(kind)
            sendable[name] = kind
    return sendable


def _dropped(event: QDropEvent) -> Path:
    return Path(next((url.toLocalFile() for url in event.mimeData().urls()), ""))


def _is_a_table(file: Path) -> bool:
    return file.suffix.lower().lstrip(".") in _TABLE_SUFFIXES
