"""The `lines` rule read one reel at a time, for the odds.

Its pays have no names, which would only split states: `_line_counter` shares the return out.
"""

from typing import Any

from luckyqt.fastforms import Automaton, Paid

from ._runs import Direction, Pricing, Run

_FromBothEnds = tuple[Run | None, Run]
_OpenRuns = tuple[int, tuple[Run, ...]]
_NO_RUN = Run()


class LineSteps:
    def __init__(self, wild: str | None, price: Pricing, reels: int) -> None:
        self._wild, self._price, self._last_reel = wild, price, reels - 1

    def automaton(self, direction: Direction) -> Automaton[str, str, Any]:
        if direction == "left":
            return Automaton(_NO_RUN, str, self._left)
        if direction == "both":
            return Automaton((_NO_RUN, _NO_RUN), str, self._both)
        return Automaton((0, ()), str, self._anywhere)

    def _left(self, so_far: Run | None, symbol: str, reel: int) -> tuple[Run | None, Paid]:
        """The state is the run so far, or None once it has ended."""
        if so_far is None:
            return None, ()
        run = so_far.followed_by(symbol, self._wild)
        if run and reel < self._last_reel:
            return run, ()
        return run, _paid(self._price(run or so_far).credits)

    def _both(self, state: _FromBothEnds, symbol: str, reel: int) -> tuple[_FromBothEnds, Paid]:
        """Also carries the run that would be seen from the right if the line ended here."""
        left, paid = self._left(state[0], symbol, reel)
        right = state[1].opened_by(symbol, self._wild)
        if reel < self._last_reel:
            return (left, right), paid
        if not (left and paid and self._price(left).length > reel):
            paid += _paid(self._price(right).credits)
        return (None, _NO_RUN), paid

    def _anywhere(self, state: _OpenRuns, symbol: str, reel: int) -> tuple[_OpenRuns, Paid]:
        """Carries the best pay so far, and each run that is still open."""
        best, runs = state
        still_open = []
        for run in (*runs, _NO_RUN):
            longer = run.followed_by(symbol, self._wild)
            if longer is None:
                best = max(best, self._price(run).credits)
            elif longer.symbol is not None and longer.lead:
                # The opening wilds' own pay is settled, and forgetting them merges states.
                best = max(best, self._price(run).credits)
                still_open.append(longer._replace(lead=0))
            else:
                still_open.append(longer)
        if reel < self._last_reel:
            return (best, tuple(still_open)), ()
        return (0, ()), _paid(max(best, *(self._price(run).credits for run in still_open)))


def _paid(credits: int) -> Paid:
    return (("", credits),) if credits else ()
