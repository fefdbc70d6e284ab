"""The `lines` rule read one reel at a time, for the odds. A property test holds the two equal."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple


class RunPay(NamedTuple):
    """Ordered so that the better of two is the greater."""

    credits: int
    length: int
    name: str


class _Run(NamedTuple):
    symbol: str | None = None
    lead: int = 0
    length: int = 0
    has_wild: bool = False


Paid = tuple[tuple[str, int], ...]
_NOTHING = RunPay(0, 0, "")


class LineReader:
    def __init__(
        self, wild: str | None, run_pay: Callable[[str | None, int, int, bool], RunPay], last: int
    ) -> None:
        self._wild, self._run_pay, self._last_reel = wild, cache(run_pay), last

    def left(self, state: Any, symbol: str, reel: int) -> tuple[_Run | None, Paid]:
        """The state is the run so far, or None once it has ended."""
        if state is None:
            return None, ()
        run = self._extended(_Run(*state), symbol)
        if run and reel < self._last_reel:
            return run, ()
        return run, _paid(self._run_pay(*(run or state)))

    def both(self, state: Any, symbol: str, reel: int) -> tuple[Any, Paid]:
        """Also carries the run that would be seen from the right if the line ended here."""
        left, right = state or ((), _Run())
        left, paid = self.left(left, symbol, reel)
        if symbol == self._wild:
            right = _Run(right.symbol, right.lead + 1, right.length + 1, True)
        elif right.symbol in (None, symbol):
            right = _Run(symbol, 0, right.length + 1, right.has_wild)
        else:
            right = _Run(symbol, 0, right.lead + 1, right.lead > 0)
        if reel == self._last_reel and not (left and paid and self._run_pay(*left).length > reel):
            paid += _paid(self._run_pay(*right))
        return (left, right), paid

    def anywhere(self, state: Any, symbol: str, reel: int) -> tuple[Any, Paid]:
        """Carries the best pay so far, and each run that is still open."""
        best, runs = state or (_NOTHING, ())
        still_open = []
        for run in (*runs, _Run()):
            longer = self._extended(run, symbol)
            if longer is None:
                best = max(best, self._run_pay(*run))
            elif longer.symbol is not None and longer.lead:
                # The opening wilds' own pay is settled, and forgetting them merges states.
                best = max(best, self._run_pay(None, longer.lead, longer.length, True))
                still_open.append(longer._replace(lead=0))
            else:
                still_open.append(longer)
        if reel < self._last_reel:
            return (best if best.credits else _NOTHING, tuple(still_open)), ()
        return None, _paid(max(best, *(self._run_pay(*run) for run in still_open)))

    def _extended(self, run: _Run, symbol: str) -> _Run | None:
        if symbol == self._wild:
            return _Run(run.symbol, run.lead + (run.symbol is None), run.length + 1, True)
        if run.symbol in (None, symbol):
            return _Run(symbol, run.lead, run.length + 1, run.has_wild)
        return None


def _paid(pay: RunPay) -> Paid:
    return ((pay.name, pay.credits),) if pay.credits else ()
