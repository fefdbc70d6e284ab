"""Keeps a worker from outliving the Qt object that it works for."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from luckyqt.workers import Worker


class WorkerHolder:
    """Apart from its owner, as `destroyed` comes too late to call a method of that."""

    def __init__(self, owner: QObject) -> None:
        self._worker: Worker[Any] | None = None
        owner.destroyed.connect(lambda: self.end())

    @property
    def has_one(self) -> bool:
        return self._worker is not None

    @property
    def worker(self) -> Worker[Any]:
        assert self._worker
        return self._worker

    def start(self, function: Callable[..., object], subject: object, *arguments: object) -> None:
        self.end()
        self._worker = Worker(function, subject, *arguments)

    def end(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.close()
