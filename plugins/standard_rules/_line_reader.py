"""The `lines` rule read one reel at a time, for the odds. A property test holds the two equal.

Its pays have no names, which would only split states: `_line_counter` shares the return out.
"""

from typing import Any

from ._runs import Pricing, Run

Paid = tuple[tuple[str, int], ...]


class LineReader:
    def __init__(self, wild: str | None, price: Pricing, reels: int) -> None:
        self._wild, self._price, self._last_reel = wild, price, reels - 1

    def left(self, state: Any, symbol: str, reel: int) -> tuple[Run | None, Paid]:
        """The state is the run so far, or None once it has ended."""
        if state is None:
            return None, ()
        so_far = state or Run()
        run = so_far.followed_by(symbol, self._wild)
        if run and reel < self._last_reel:
            return run, ()
        return run, _paid(self._price(run or so_far).credits)

    def both(self, state: Any, symbol: str, reel: int) -> tuple[Any, Paid]:
        """Also carries the run that would be seen from the right if the line ended here."""
        left, right = state or ((), Run())
        left, paid = self.left(left, symbol, reel)
        right = right.opened_by(symbol, self._wild)
        if reel < self._last_reel:
            return (left, right), paid
        if not (left and paid and self._price(left).length > reel):
            paid += _paid(self._price(right).credits)
        return None, paid

    def anywhere(self, state: Any, symbol: str, reel: int) -> tuple[Any, Paid]:
        """Carries the best pay so far, and each run that is still open."""
        best, runs = state or (0, ())
        still_open = []
        for run in (*runs, Run()):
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
        return None, _paid(max(best, *(self._price(run).credits for run in still_open)))


def _paid(credits: int) -> Paid:
    return (("", credits),) if credits else ()
