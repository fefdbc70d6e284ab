"""The `lines` rule read one reel at a time, for the odds."""

from functools import cache
from typing import Any

from luckyqt.fastforms import Automaton, Paid

from ._runs import NO_PAY, Direction, Run, RunPay, Runs

_FromBothEnds = tuple[Run | None, Run]
_OpenRuns = tuple[RunPay, tuple[Run, ...]]
_NO_RUN = Run()


class LineSteps:
    def __init__(self, runs: Runs, reels: int, named: bool) -> None:
        """Names split states, so leave them out where `_line_counter` shares the return out."""
        self._last_reel, self._named = reels - 1, named
        self._price, self._opened_by = cache(runs.price), runs.opened_by
        self._followed_by = runs.followed_by
        self._contender = cache(self._as_contender)

    def automaton(self, direction: Direction) -> Automaton[str, str, Any]:
        if direction == "left":
            return Automaton(_NO_RUN, str, self._left)
        if direction == "both":
            return Automaton((_NO_RUN, _NO_RUN), str, self._both)
        return Automaton((NO_PAY, ()), str, self._anywhere)

    def _left(self, so_far: Run | None, symbol: str, reel: int) -> tuple[Run | None, Paid]:
        """The state is the run so far, or None once it has ended."""
        if so_far is None:
            return None, ()
        run = self._followed_by(so_far, symbol)
        if run and reel < self._last_reel:
            return run, ()
        return run, self._paid(self._price(run or so_far))

    def _both(self, state: _FromBothEnds, symbol: str, reel: int) -> tuple[_FromBothEnds, Paid]:
        """Also carries the run that would be seen from the right if the line ended here."""
        left, paid = self._left(state[0], symbol, reel)
        right = self._opened_by(state[1], symbol)
        if reel < self._last_reel:
            return (left, right), paid
        if not (left and paid and self._price(left).length > reel):
            paid += self._paid(self._price(right))
        return (None, _NO_RUN), paid

    def _anywhere(self, state: _OpenRuns, symbol: str, reel: int) -> tuple[_OpenRuns, Paid]:
        """Carries the best pay so far, and each run that is still open."""
        best, runs = state
        still_open = []
        for run in (*runs, _NO_RUN):
            longer = self._followed_by(run, symbol)
            if longer is None:
                best = self._better(best, run)
            elif longer.symbol is not None and longer.lead:
                # The opening wilds' own pay is settled, and forgetting them merges states.
                best = self._better(best, run)
                still_open.append(longer._replace(lead=0))
            else:
                still_open.append(longer)
        if reel < self._last_reel:
            return (best, tuple(still_open)), ()
        for run in still_open:
            best = self._better(best, run)
        return (NO_PAY, ()), self._paid(best)

    def _better(self, best: RunPay, run: Run) -> RunPay:
        """Runs of one length end in order, so the newer of two equals is the one further right."""
        pay = self._contender(run)
        return best if pay.credits < best.credits or pay.rank < best.rank else pay

    def _as_contender(self, run: Run) -> RunPay:
        pay = self._price(run)
        return pay if self._named else RunPay(pay.credits, 0, "")

    def _paid(self, pay: RunPay) -> Paid:
        return ((pay.name if self._named else "", pay.credits),) if pay.credits else ()
