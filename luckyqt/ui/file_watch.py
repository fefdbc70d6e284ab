"""Noticing that a paytable's files were saved."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from luckyqt.storage.files import stamp
from luckyqt.ui.slot import durations
from luckyqt.widgets.clock import Clock


class FileWatch(QObject):
    changed = Signal()

    def __init__(self, paths: Sequence[Path], clock: Clock, parent: QObject) -> None:
        super().__init__(parent)
        self._paths, self._clock = paths, clock
        self.eager = False
        """Whether any change in the folders counts, as it may bring a file that was missing."""
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._wait_for_quiet)
        self._watcher.directoryChanged.connect(self._wait_for_quiet)
        self._stamps = self._watch()

    def _watch(self) -> list[tuple[int, ...]]:
        # Editors save by renaming a new file over the old, which ends the watch on the old one.
        wanted = {str(p) for path in self._paths for p in (path, path.parent) if p.exists()}
        if new := wanted - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(list(new))
        return [stamp(path) for path in self._paths]

    def _wait_for_quiet(self) -> None:
        self._clock.after(self, durations.AFTER_A_SAVE, self._compare)

    def _compare(self) -> None:
        before, self._stamps = self._stamps, self._watch()
        if self.eager or before != self._stamps:
            self.changed.emit()
