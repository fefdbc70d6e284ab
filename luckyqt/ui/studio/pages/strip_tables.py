"""Three grids of the same strips: their stops, the stops' weights, and each symbol's count."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from PySide6.QtCore import Qt

from luckyqt.drafts.fields import Sort
from luckyqt.drafts.strips import (
    Strip,
    refuse_too_many_symbols,
    strips_in,
    table_of,
    with_count,
    with_strips,
)
from luckyqt.drafts.typing_in import symbol_named, text_of, value_of
from luckyqt.drafts.window_size import with_strips_across
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, LuckyQtError
from luckyqt.engine.limits import is_whole
from luckyqt.formats.keys import Keys
from luckyqt.formats.strips.spelling import fold
from luckyqt.language import number, tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.grid import EDITABLE, GridModel, Index, Place

_HEADING = re.compile(r"\s*(reel|r)[\s_]*\d+\s*", re.IGNORECASE)
_DRAGGABLE = EDITABLE | Qt.ItemFlag.ItemIsDragEnabled


class StripsModel(GridModel):
    """A column for each reel."""

    key = "reels"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.free = False
        self.strips: list[Strip] = []

    def read(self) -> tuple[int, int]:
        self.strips = strips_in(self.bench.draft.keys, self.free)[: limits.MAX_REELS]
        return max((len(strip.symbols) for strip in self.strips), default=0), len(self.strips)

    def symbol(self, row: int, column: int) -> str:
        symbols = self.strips[column].symbols if column < len(self.strips) else []
        return symbols[row] if row < len(symbols) else ""

    def pictured(self, row: int, column: int) -> str:
        return self.symbol(row, column)

    def has_old_notes(self) -> bool:
        return False

    def column_title(self, column: int) -> str:
        return tr("Reel {n}", n=column + 1)

    def place_of(self, path: KeyPath) -> Place | None:
        own = (*table_of(self.free), self.key)
        reel, stop, *_ = (*path[len(own) :], 0, 0)
        is_own = path[: len(own)] == own and len(path) > len(own)
        return (stop, reel) if is_own and isinstance(reel, int) and isinstance(stop, int) else None

    def paste(self, top: int, left: int, rows: list[list[str]]) -> None:
        """Under headings such as “Reel 1”, only those columns are taken."""
        known, first = self.bench.draft.symbols, [*rows, []][0]
        reels = [at for at, t in enumerate(first) if _HEADING.fullmatch(t) and t not in known]
        if reels:
            rows = [[row[at] if at < len(row) else "" for at in reels] for row in rows[1:]]
        super().paste(top, left, rows)

    def _by_reel(self, cells: Mapping[Place, str]) -> Iterator[tuple[int, dict[int, str]]]:
        reels: dict[int, dict[int, str]] = {}
        for (row, reel), text in cells.items():
            reels.setdefault(reel, {})[row] = text
        return iter(sorted(reels.items()))


class StopsModel(StripsModel):
    """With a row more than the longest reel has, in which to add a stop."""

    def read(self) -> tuple[int, int]:
        rows, columns = super().read()
        return rows + 1, max(1, columns)

    def text(self, row: int, column: int) -> str:
        return self.symbol(row, column)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _DRAGGABLE

    def takes_symbols(self, column: int) -> bool:
        return True

    def note(self, row: int, column: int) -> str:
        weight = self.strips[column].weights[row] if self.symbol(row, column) else 1
        return "" if weight == 1 else f"×{weight}"

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        """A blank takes its stop out. Cells below a reel lengthen it, and to the right add one."""
        draft, strips, texts = self.bench.draft, [*self.strips], dict.fromkeys(cells.values())
        refuse_too_many_symbols(len({*map(fold, texts)} - {""}))
        known = [*draft.symbols]
        for text in texts:
            known.append(symbol_named(text, known))
        names = dict(zip(texts, known[len(draft.symbols) :], strict=True))
        for reel, own in self._by_reel(cells):
            if reel >= len(strips) and not any(map(names.get, own.values())):
                continue
            strips += [Strip([], [])] * (reel + 1 - len(strips))
            old = strips[reel]
            symbols = [names[own[at]] if at in own else name for at, name in enumerate(old.symbols)]
            symbols += [names[text] for at, text in own.items() if at >= len(old.symbols)]
            longer = Strip(symbols, old.weights + [1] * (len(symbols) - len(old.symbols)))
            strips[reel] = longer.only([at for at, name in enumerate(symbols) if name])
        return with_strips_across(keys, draft.kinds, strips, self.free)


class WeightsModel(StripsModel):
    key = "weights"

    def text(self, row: int, column: int) -> str:
        has_stop = self.symbol(row, column)
        return text_of(self.strips[column].weights[row], Sort.WHOLE) if has_stop else ""

    def note(self, row: int, column: int) -> str:
        """A generated tile's label is too small to read here."""
        return self.symbol(row, column)

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        """A blank is a weight of 1."""
        strips = [Strip(strip.symbols, [*strip.weights]) for strip in self.strips]
        values = {text: value_of(text, Sort.WHOLE) for text in {*cells.values()}}
        for (row, reel), text in cells.items():
            if self.symbol(row, reel):
                strips[reel].weights[row] = 1 if values[text] is None else values[text]
            elif values[text] is not None and len(values) > 1:
                cause = tr(
                    "Reel {reel} has no stop {stop:,} to weight.", reel=reel + 1, stop=row + 1
                )
                raise LuckyQtError(cause)
        return with_strips(keys, strips, self.free)


class CountsModel(StripsModel):
    """A row for each symbol."""

    _counted: list[Strip] | None = None

    def read(self) -> tuple[int, int]:
        super().read()
        self._symbols = self.bench.draft.symbols
        if self.strips != self._counted:
            self._counted = self.strips
            self._counts = [Counter(strip.symbols) for strip in self.strips]
            self._weights = [*map(_weights_by_symbol, self.strips)]
        return len(self._symbols), len(self.strips)

    def text(self, row: int, column: int) -> str:
        return str(self._counts[column][self._symbols[row]])

    def note(self, row: int, column: int) -> str:
        weights = self._weights[column]
        return number(weights[self._symbols[row]] / (weights.total() or 1), ".1%")

    def pictured(self, row: int, column: int) -> str:
        return ""

    def row_symbol(self, row: int) -> str:
        return self._symbols[row] if row < len(self._symbols) else ""

    def place_of(self, path: KeyPath) -> Place | None:
        return None

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        strips = [*self.strips]
        for (row, reel), text in cells.items():
            count = value_of(text, Sort.WHOLE) or 0
            if not (is_whole(count) and count >= 0):
                raise LuckyQtError(tr("A count is a whole number, not “{text}”.", text=text[:40]))
            if row < self.rows and reel < self.columns:
                strips[reel] = with_count(strips[reel], self._symbols[row], count, reel)
            elif count:
                raise LuckyQtError(tr("These cells do not fit in the grid from here."))
        return with_strips(keys, strips, self.free)


def _weights_by_symbol(strip: Strip) -> Counter[str]:
    if strip.weights.count(1) == len(strip.weights):
        return Counter(strip.symbols)
    weights = Counter[str]()
    for symbol, weight in zip(*strip, strict=True):
        weights[symbol] += weight if is_whole(weight) else 0
    return weights
