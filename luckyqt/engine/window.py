"""The symbols on show, as a rule or a feature sees them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from luckyqt.engine.errors import RuleError
from luckyqt.engine.reel import Column
from luckyqt.language import tr

Cell = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Window:
    """The symbols on show. A cell is `(reel, row)`, from 0 at the top left."""

    columns: tuple[Column, ...]
    """For each reel, its symbols from the top."""
    cost: int = 1
    """The paytable's credits for one unit bet."""
    won: int = 0
    """What the rules listed before this one pay for each unit bet."""
    free: bool = field(default=False, compare=False, repr=False)
    """Whether it is in a free spin."""

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """For each row, its symbols from the left."""
        return tuple(zip(*self.columns, strict=True))

    def cells(self, *symbols: str) -> tuple[Cell, ...]:
        """The cells that show any of `symbols`; with none given, every cell."""
        if not symbols:
            return _every_cell(*map(len, self.columns))
        wanted = {*symbols}
        return tuple(
            [
                (reel, row)
                for reel, column in enumerate(self.columns)
                if not wanted.isdisjoint(column)
                for row, symbol in enumerate(column)
                if symbol in wanted
            ]
        )

    def at(self, cell: Cell) -> str:
        return self.columns[cell[0]][cell[1]]

    def replaced(self, symbols: Mapping[Cell, str]) -> "Window":
        """A copy, with these symbols in these cells, which have to be in the window."""
        if not symbols:
            return self
        for cell in symbols.keys() - self.cells():
            raise RuleError(tr("{cell!r} is off the window.", cell=cell))
        columns = [list(column) for column in self.columns]
        for (reel, row), symbol in symbols.items():
            columns[reel][row] = symbol
        return Window(tuple(map(tuple, columns)), self.cost, self.won, self.free)


@lru_cache
def _every_cell(*heights: int) -> tuple[Cell, ...]:
    return tuple((reel, row) for reel, height in enumerate(heights) for row in range(height))


class Line(tuple[str, ...]):
    """A payline's symbols, one for each reel from the left."""

    __slots__ = ()
    free = False
    """Whether it is in a free spin."""


class _FreeLine(Line):
    __slots__ = ()
    free = True


def line_type(free: bool) -> type[Line]:
    return _FreeLine if free else Line
