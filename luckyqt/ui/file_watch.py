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
        # A watch ends with its file or folder, and editors save by replacing the file.
        watched: set[str] = set()
        while (wanted := self._places()) != watched:  # Folders may be appearing meanwhile.
            if old := [*self._watcher.files(), *self._watcher.directories()]:
                self._watcher.removePaths(old)
            self._watcher.addPaths(list(watched := wanted))
        return [stamp(path) for path in self._paths]

    def _places(self) -> set[str]:
        """Each file, and the nearest folder above it that is there, in which it may come back."""
        folders = [next(filter(stamp, path.parents), path) for path in self._paths]
        return {str(path) for path in (*self._paths, *folders) if stamp(path)}

    def _wait_for_quiet(self) -> None:
        self._clock.after(self, durations.AFTER_A_SAVE, self._compare)

    def _compare(self) -> None:
        before, self._stamps = self._stamps, self._watch()
        if self.eager or before != self._stamps:
            self.changed.emit()
