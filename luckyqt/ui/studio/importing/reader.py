"""Reads a file in another process, as a large workbook takes seconds."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog

from luckyqt.engine.errors import LuckyQtError
from luckyqt.formats.importing.requests import OpenFile, PartRequest, SheetRequest
from luckyqt.ui.worker_holder import WorkerHolder
from luckyqt.widgets.clock import Clock
from luckyqt.workers import Worker


class FileReader(QObject):
    """Answers only the newest request, and never outlives its dialog."""

    answered = Signal(object)
    failed = Signal(str)

    def __init__(self, path: Path, clock: Clock, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._clock = clock
        self._waiting: SheetRequest | PartRequest | None = None
        self._is_working = self._is_wanted = False
        self._path = path
        self._held = WorkerHolder(self)
        dialog.finished.connect(self._end)

    @property
    def is_busy(self) -> bool:
        return self._is_wanted

    def ask(self, request: SheetRequest | PartRequest) -> None:
        self._waiting, self._is_wanted = request, True
        self._clock.every_frame(self, self._poll)

    def withdraw(self) -> None:
        self._waiting, self._is_wanted = None, False

    @property
    def _worker(self) -> Worker[object]:
        """Started a frame after the dialog is made, so that the two delays do not add up."""
        if not self._held.has_one:
            self._held.start(OpenFile.answer, OpenFile(self._path))
        return self._held.worker

    def _poll(self) -> bool:
        try:
            if self._is_working and self._worker.has_answer():
                self._is_working = False
                answer = self._worker.answer()
                if self._is_wanted and self._waiting is None:
                    self._is_wanted = False
                    self.answered.emit(answer)
            if self._waiting is not None and not self._is_working:
                self._worker.ask(self._waiting)
                self._waiting, self._is_working = None, True
        except (LuckyQtError, OSError) as error:
            self.withdraw()
            self.failed.emit(str(error))
        return self._is_working

    def _end(self) -> None:
        self._clock.cancel(self._poll)
        self._held.end()
