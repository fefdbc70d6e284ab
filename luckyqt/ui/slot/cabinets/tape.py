"""A moving view onto a strip of any length."""

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Reel
from luckyqt.engine.round import Spin


class Tape:
    """The symbols that pass by, numbered by position. A turning reel's position falls.

    A strip may have thousands of stops, too many to scroll through. So the part of the tape that
    is not yet in sight is spliced to arrive at the right stop, and what is in sight never changes.
    """

    def __init__(self, reel: Reel, stop: int) -> None:
        """Position 0 shows `stop`."""
        self._before = self._after = (reel, stop)
        self._cut = 0

    def __getitem__(self, position: int) -> str:
        reel, offset = self._after if position < self._cut else self._before
        return reel.symbols[(position + offset) % len(reel)]

    def splice(self, cut: int, reel: Reel, stop: int, landing: int) -> None:
        """Below position `cut`, follow `reel` so that position `landing` shows `stop`."""
        self._before, self._after, self._cut = self._after, (reel, stop - landing), cut


def strips_showing(paytable: Paytable, spin: Spin) -> list[tuple[Reel, int]]:
    """Each reel's strip and stop, with the symbols of `spin.window` where features changed them."""
    strips = []
    reels = paytable.free_reels if spin.free else paytable.reels
    for reel, stop, column in zip(reels, spin.stops, spin.window.columns, strict=True):
        if reel.view(stop, paytable.rows) != column:
            below = (stop - paytable.rows // 2 + paytable.rows) % len(reel)
            rest = (reel.symbols[below:] + reel.symbols[:below])[: -paytable.rows]
            reel, stop = Reel(column + rest), paytable.rows // 2
        strips.append((reel, stop))
    return strips
