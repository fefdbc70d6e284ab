"""A run of one symbol and wilds on a payline, as it grows by one reel."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Direction = Literal["left", "both", "anywhere"]


class RunPay(NamedTuple):
    """Ordered so that the better of two is the greater."""

    credits: int
    length: int
    name: str

    @property
    def rank(self) -> tuple[int, str]:
        """Decides between runs that start in different places."""
        return self.credits, self.name


class Run(NamedTuple):
    """It opens with `lead` wilds. With no `symbol` it is all wilds."""

    symbol: str | None = None
    lead: int = 0
    length: int = 0
    has_wild: bool = False

    def followed_by(self, symbol: str, wild: str | None) -> "Run | None":
        """None if `symbol` ends the run."""
        if symbol == wild:
            return Run(self.symbol, self.lead + (self.symbol is None), self.length + 1, True)
        if self.symbol in (None, symbol):
            return Run(symbol, self.lead, self.length + 1, self.has_wild)
        return None

    def opened_by(self, symbol: str, wild: str | None) -> "Run":
        """The run that starts one reel earlier, at `symbol`."""
        if symbol == wild:
            return Run(self.symbol, self.lead + 1, self.length + 1, True)
        if self.symbol in (None, symbol):
            return Run(symbol, 0, self.length + 1, self.has_wild)
        return Run(symbol, 0, self.lead + 1, self.lead > 0)


Pricing = Callable[[Run], RunPay]
