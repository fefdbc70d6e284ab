"""The symbols on show, as a pay rule sees them."""

from dataclasses import dataclass

from luckyqt.engine.reel import Column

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

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """For each row, its symbols from the left."""
        return tuple(zip(*self.columns, strict=True))

    def cells(self, *symbols: str) -> tuple[Cell, ...]:
        """The cells that show any of `symbols`; with none given, every cell."""
        return tuple(
            (reel, row)
            for reel, column in enumerate(self.columns)
            for row, symbol in enumerate(column)
            if not symbols or symbol in symbols
        )
