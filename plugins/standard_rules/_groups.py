"""Finding the groups of every symbol at once, with the window as bits of one long integer."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, product, repeat

from luckyqt import Window

Cell = tuple[int, int]


class Groups:
    """For windows of one size. Each symbol has a board, with a bit for each cell that shows it or
    a wild. A spare row and a spare reel stay empty, so that no group runs over an edge."""

    def __init__(
        self, symbols: Sequence[str], wilds: Collection[str], reels: int, rows: int
    ) -> None:
        self._symbols, self._stride = symbols, rows + 1
        self._board_size = size = (reels + 1) * self._stride
        bits = {symbol: 1 << board * size for board, symbol in enumerate(symbols)}
        bits |= dict.fromkeys(wilds, sum(bits.values()))
        self._cells = {
            reel * self._stride + row: (reel, row)
            for reel, row in product(range(reels), range(rows))
        }
        self._bits = [{name: bit << place for name, bit in bits.items()} for place in self._cells]

    def in_window(self, window: Window, smallest: int) -> Iterator[tuple[str, list[Cell]]]:
        """Each group of at least `smallest` cells, even one of wilds alone, with its symbol."""
        stride = self._stride
        boards = sum(map(dict.get, self._bits, chain(*window.columns), repeat(0)))
        seeds = self._seeds(boards, smallest)
        while seeds:
            group, grown = 0, seeds & -seeds
            while grown != group:
                group = grown
                grown |= (group << 1 | group >> 1 | group << stride | group >> stride) & boards
            seeds &= ~group
            if group.bit_count() >= smallest:
                yield self._described(group)

    def _seeds(self, boards: int, smallest: int) -> int:
        """Some cell of each group that is large enough, and few of the others."""
        if smallest < 3:
            return boards
        stride = self._stride
        up, down, left, right = boards << 1, boards >> 1, boards << stride, boards >> stride
        upright, level = up | down, left | right
        with_two = boards & (upright & level | up & down | left & right)
        if smallest == 3:
            return with_two
        # Of four cells, one has three neighbours, or two that have two each are side by side.
        with_three = up & down & level | left & right & upright
        return with_two & (with_three | with_two << 1 | with_two << stride)

    def _described(self, group: int) -> tuple[str, list[Cell]]:
        board = (group.bit_length() - 1) // self._board_size
        group >>= board * self._board_size
        cells = []
        while group:
            place = group.bit_length() - 1
            cells.append(self._cells[place])
            group ^= 1 << place
        return self._symbols[board], cells[::-1]
