"""The machines in the lab, and choosing one to compare with."""

from contextlib import suppress
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.registry import Registry
from luckyqt.widgets.clock import Clock

OddsKey = tuple[str, int]
_NARROWEST = 80


class Machine(NamedTuple):
    name: str
    paytable: Paytable

    @property
    def odds_key(self) -> OddsKey:
        """The largest bet is no part of a fingerprint, but jackpots depend on it."""
        return self.paytable.fingerprint, self.paytable.max_bet


class MachineChoice(QComboBox):
    """Nothing, what has been offered, and then what is installed, which is read once it shows."""

    def __init__(self, registry: Registry, clock: Clock) -> None:
        super().__init__()
        self._registry, self._clock = registry, clock
        self._unread = [*registry.paytables]
        self._machines: list[Machine | None] = [None]
        self._offered: list[str] = []
        self.addItem(tr("Nothing"))
        self.setMinimumContentsLength(16)
        self.setMinimumWidth(_NARROWEST)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def machine(self) -> Machine | None:
        return self._machines[self.currentIndex()]

    def offer(self, machine: Machine) -> None:
        """It takes the place of any that was offered under its name."""
        if machine.name not in self._offered:
            self._offered.append(machine.name)
            self._machines.insert(len(self._offered), machine)
            self.insertItem(len(self._offered), machine.name)
        self._machines[1 + self._offered.index(machine.name)] = machine

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._clock.every_frame(self, self._read_next)

    def _read_next(self) -> bool:
        if self._unread:
            with suppress(LuckyQtError):  # The lobby tells why a machine cannot be read.
                paytable = self._registry.load(self._unread.pop(0)).paytable
                self._machines.append(Machine(paytable.name, paytable))
                self.addItem(paytable.name)
        return bool(self._unread)
