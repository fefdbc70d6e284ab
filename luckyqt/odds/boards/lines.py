"""Any line rule on many windows, from a table of what its `pay` gives for every line.

Lines that start alike and can pay nothing more share one entry, so a rule with an automaton is
asked about some thousands of lines, not all.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import LineRule
from luckyqt.engine.wins import LinePay, guarded, line_pays
from luckyqt.fastforms import Automaton
from luckyqt.fastforms.rules import has_fast_form
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.boards.windows import Layout, Windows
from luckyqt.odds.budget import Budget

HEAD = 3
"""The reels that are looked up first. Most lines are lost by then, and go no further."""
_MAX_LINES_ASKED = 400_000
_Start = tuple[str, ...]


class _Ending(NamedTuple):
    pays: tuple[LinePay, ...]
    reels_read: int


_LOST = _Ending((), 0)


class LineWins(NamedTuple):
    credits: Array
    cells: Array
    """Those that a cascade removes."""
    reels_read: Array
    """Past the head: a window's later reels make no difference to it."""
    endings: list[tuple[Array, Array]]
    """Some windows, each with the ending of one of its lines."""


class LineTable:
    def __init__(
        self,
        rule: LineRule,
        paytable: Paytable,
        free: bool,
        alphabets: Sequence[Sequence[str]],
        time: Budget,
    ) -> None:
        self._layout = layout = Layout(paytable)
        ask = partial(line_pays, rule, free=free)
        automata: Sequence[Automaton[Any, Any, Any]] | None = None
        if has_fast_form(rule):
            automata = guarded(rule, lambda: rule.automata(paytable))
        tree = partial(_tree, layout, alphabets, ask, automata, time)
        if not (grown := guarded(rule, tree)):
            raise budget.OverBudgetError
        moves, self.endings = grown
        self._heads = np.zeros(1, np.intp)
        for table in moves[:HEAD]:
            self._heads = table[self._heads].ravel()
        self._is_live, self._tails = self._heads != 0, moves[HEAD:]
        self._credits = np.array([sum(p.credits for p in e.pays) for e in self.endings], float)
        self._cells = np.array([self._removed(ending) for ending in self.endings], layout.dtype)
        self._reels_read = np.array([ending.reels_read for ending in self.endings], np.uint8)
        self._by_head = defaultdict[tuple[int, ...], list[tuple[int, ...]]](list)
        for rows in sorted(paytable.paylines):
            self._by_head[rows[:HEAD]].append(rows)

    def _removed(self, ending: _Ending) -> int:
        return self._layout.on(r for pay in ending.pays for r in pay.reels if r not in pay.staying)

    def wins(self, windows: Windows, are_reads_noted: bool) -> LineWins:
        layout, count = self._layout, windows.planes.shape[1]
        symbols, size = windows.symbols, len(layout.numbers)
        read = np.zeros(count * are_reads_noted, np.uint8)
        found = LineWins(np.zeros(count), windows.of(), read, [])
        # Narrow numbers are quicker.
        shifted: dict[tuple[int, ...], Array] = {
            (): np.zeros(1, np.min_scalar_type(len(self._heads)))
        }
        for head, paylines in self._by_head.items():
            for reel in range(len(head) - 1):
                if head[: reel + 1] not in shifted:
                    own = symbols[reel * layout.rows + head[reel]]
                    shifted[head[: reel + 1]] = (shifted[head[:reel]] + own) * size
            start = shifted[head[:-1]] + symbols[(len(head) - 1) * layout.rows + head[-1]]
            live = np.flatnonzero(_at(self._is_live, start))
            if len(live):
                self._add(found, symbols, live, _at(self._heads, _at(start, live)), paylines)
        return found

    def _add(
        self,
        found: LineWins,
        symbols: list[Array],
        live: Array,
        starts: Array,
        paylines: list[tuple[int, ...]],
    ) -> None:
        """What the lines of one head pay in the `live` windows."""
        layout, size = self._layout, len(self._layout.numbers)
        credits, cells = _at(found.credits, live), _at(found.cells, live)
        reached, all_endings = {paylines[0][:HEAD]: starts}, []
        for rows in paylines:
            for reel, table in enumerate(self._tails, HEAD):
                if rows[: reel + 1] not in reached:
                    shown = _at(symbols[reel * layout.rows + rows[reel]], live)
                    reached[rows[: reel + 1]] = _at(table, reached[rows[:reel]] * size + shown)
            all_endings.append(endings := reached[rows])
            credits += _at(self._credits, endings)
            cells |= _at(self._cells, endings) & layout.of_line(rows)
        found.credits[live], found.cells[live] = credits, cells
        found.endings.extend((live, endings) for endings in all_endings)
        if len(found.reels_read):
            read = (_at(self._reels_read, endings) for endings in all_endings)
            found.reels_read[live] = reduce(np.maximum, read, _at(found.reels_read, live))


def _at(table: Array, places: Array) -> Array:
    return table.take(places, mode="clip")  # The quickest mode. No place is outside.


def _tree(
    layout: Layout,
    alphabets: Sequence[Sequence[str]],
    ask: Callable[[_Start], Iterable[LinePay]],
    automata: Sequence[Automaton[Any, Any, Any]] | None,
    time: Budget,
) -> tuple[list[Array], list[_Ending]] | None:
    """For each reel the next node, by node and symbol, and then the endings. None if too many.

    A node is the start of a line with the states of the automata, or an ending. Node 0 is lost.
    """
    reader = _Reader(automata, alphabets)
    nodes: dict[Any, int] = {((), reader.start): 0}
    all_moves, asked = [], 0
    for reel, alphabet in enumerate(alphabets):
        asked += len(alphabet) * sum(not isinstance(node, _Ending) for node in nodes)
        if asked > _MAX_LINES_ASKED:
            return None
        reached: dict[Any, int] = {_LOST: 0}
        moves = np.zeros((len(nodes), len(layout.numbers)), np.intp)
        for node, number in nodes.items():
            if time.left < 0:
                return None
            if isinstance(node, _Ending):
                moves[number] = reached.setdefault(node, len(reached))
                continue
            for symbol in alphabet:
                line, states = (*node[0], symbol), reader.after(node[1], symbol, reel)
                after: Hashable = line, states
                if not reader.can_pay(states, reel + 1):
                    pays = tuple(ask((*line, *(own[0] for own in alphabets[reel + 1 :]))))
                    after = _Ending(pays, reel + 1) if pays or reel >= HEAD else _LOST
                moves[number, layout.numbers[symbol]] = reached.setdefault(after, len(reached))
        all_moves.append(moves)
        nodes = reached
    return all_moves, [*nodes]


class _Reader:
    """All of a rule's automata side by side. With none, any start may still pay."""

    def __init__(
        self,
        automata: Sequence[Automaton[Any, Any, Any]] | None,
        alphabets: Sequence[Sequence[str]],
    ) -> None:
        self._automata, self._alphabets = automata, alphabets
        self.start = tuple(automaton.start for automaton in automata or ())
        self.after, self.can_pay = cache(self._after), cache(self._can_pay)

    def _steps(self, states: tuple[Any, ...], symbol: str, reel: int) -> Iterator[tuple[Any, Any]]:
        for automaton, state in zip(self._automata or (), states, strict=True):
            yield automaton.step(state, automaton.token(symbol), reel)

    def _after(self, states: tuple[Any, ...], symbol: str, reel: int) -> tuple[Any, ...]:
        return tuple(state for state, _ in self._steps(states, symbol, reel))

    def _can_pay(self, states: tuple[Any, ...], reel: int) -> bool:
        return reel < len(self._alphabets) and (
            self._automata is None
            or any(
                any(pay[1] for _, paid in self._steps(states, symbol, reel) for pay in paid)
                or self.can_pay(self.after(states, symbol, reel), reel + 1)
                for symbol in self._alphabets[reel]
            )
        )
