"""A feature's view of the round."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from luckyqt.engine.rules import HostPaytable, Win
from luckyqt.engine.window import Cell, Window

T = TypeVar("T", bound=Hashable)


@dataclass(slots=True)
class RoundProgress:
    """Where the round has got to. The engine writes it, and each `Play` reads it."""

    paytable: HostPaytable
    bet: int
    draw: Callable[[Sequence[int]], int]
    landed: Window = Window(())  # noqa: RUF009  It is frozen.
    free: bool = False
    falls: int = 0
    new_cells: tuple[Cell, ...] = ()
    wins: tuple[Win, ...] = ()
    triggering: tuple[Cell, ...] = ()


class Play:
    """What a feature is told, its one source of chance, and its one memory."""

    state: Any = None
    """The feature's own, to set as it likes. It is None as each round starts. Keep it hashable."""

    def __init__(self, _progress: RoundProgress) -> None:
        self._progress = _progress

    @property
    def paytable(self) -> HostPaytable:
        return self._progress.paytable

    @property
    def bet(self) -> int:
        """The units bet, which may be 0."""
        return self._progress.bet

    @property
    def free(self) -> bool:
        """Whether this is a free spin."""
        return self._progress.free

    @property
    def falls(self) -> int:
        """How many times symbols have fallen in this spin: 0 in its first window."""
        return self._progress.falls

    @property
    def landed(self) -> Window:
        """This window before anything expanded."""
        return self._progress.landed

    @property
    def new_cells(self) -> tuple[Cell, ...]:
        """Those that have just come off the strips, reel by reel and from the bottom up."""
        return self._progress.new_cells

    @property
    def wins(self) -> tuple[Win, ...]:
        """What the rules pay in this window, once they have been asked."""
        return self._progress.wins

    @property
    def triggering(self) -> tuple[Cell, ...]:
        """The cells of this window that have given free spins or a bonus."""
        return self._progress.triggering

    @overload
    def draw(self, weights: Mapping[T, int]) -> T: ...
    @overload
    def draw(self, weights: Sequence[int]) -> int: ...
    def draw(self, weights: Mapping[T, int] | Sequence[int]) -> T | int:
        """A key of a table of weights, or an index of a list of them. It is stored with the round.

        Precondition: the weights are whole numbers, none below 0 and at least one above.
        """
        if isinstance(weights, Mapping):
            return [*weights][self._progress.draw([*weights.values()])]
        return self._progress.draw([*weights])
