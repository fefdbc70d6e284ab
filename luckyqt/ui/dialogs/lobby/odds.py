"""Works out the line of odds on each of the lobby's cards."""

import math
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog

from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.ui.dialogs.lobby.libraries import are_imported
from luckyqt.widgets.clock import Clock

if TYPE_CHECKING:
    from luckyqt.odds.figures import Headline

_SLOW_TO_IMPORT = ("luckyqt.odds.analysis", "luckyqt.reports.entries", "luckyqt.ui.job")
_SECONDS_OF_HEAD_START = 1.0
_SECONDS_EACH = 8
_lines_by_fingerprint: dict[str, str] = {}


def range_of_return(low: float, high: float) -> str:
    """A sampled return can be points out. Rounded outwards, the range still holds its interval."""
    low, high = math.floor(100 * low), math.ceil(100 * high) / 100
    return tr("≈ {low:.0f}–{high:.0%}", low=float(low), high=high)


class LobbyOdds(QObject):
    """Machines take turns, each in its own process, but none waits long for the one before."""

    found = Signal(str, str)
    """A paytable's fingerprint, and the line to show for it."""

    def __init__(self, clock: Clock, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._clock, self._dialog = clock, dialog
        self._waiting: dict[str, Paytable] = {}
        dialog.finished.connect(self._stop)

    def find(self, paytables: Iterable[Paytable]) -> None:
        for paytable in paytables:
            line = _lines_by_fingerprint.get(paytable.fingerprint)
            self.found.emit(paytable.fingerprint, line or tr("Working out the odds…"))
            if line is None:
                self._waiting[paytable.fingerprint] = paytable
        self._start_next_in(0)

    def _stop(self) -> None:
        self._waiting.clear()
        self._clock.cancel(self._start_next)

    def _start_next_in(self, seconds: float) -> None:
        if self._waiting:
            self._clock.after(self, seconds, self._start_next)

    def _start_next(self) -> None:
        if not are_imported(_SLOW_TO_IMPORT, self._clock):
            self._start_next_in(0)
            return
        from luckyqt.odds.analysis import headline
        from luckyqt.ui.job import Job

        fingerprint = next(iter(self._waiting))
        paytable = self._waiting.pop(fingerprint)
        self._start_next_in(_SECONDS_OF_HEAD_START)
        job = Job(self._clock, self._dialog)
        job.done.connect(partial(self._remember, fingerprint))
        job.failed.connect(lambda: self._tell(fingerprint, tr("The odds are not available")))
        job.start(headline, paytable, seconds=_SECONDS_EACH)

    def _remember(self, fingerprint: str, odds: "Headline") -> None:
        from luckyqt.reports.entries import decimal, percent

        rtp = percent(odds.rtp, 1).text
        if interval := odds.rtp.interval:
            rtp = range_of_return(*interval)
        line = _lines_by_fingerprint[fingerprint] = tr(
            "Return {rtp} · Hits {hits} · Volatility {deviation}",
            rtp=rtp,
            hits=percent(odds.hit_frequency, 1).text,
            deviation=decimal(odds.std_dev, 1).text,
        )
        self._tell(fingerprint, line)

    def _tell(self, fingerprint: str, line: str) -> None:
        self.found.emit(fingerprint, line)
        self._start_next_in(0)
