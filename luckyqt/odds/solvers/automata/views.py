"""What each reel can show once mystery symbols have turned and others have expanded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Column, view_weights
from luckyqt.fastforms import Reveal, Spread
from luckyqt.odds import budget
from luckyqt.odds.arrays import INT64_ROOM, Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.forms import SpinForms, lowest_terms, turned

_MAX_VIEWS, _MAX_CASES = 50_000, 5_000


class View(NamedTuple):
    landed: Column
    shown: Column
    changed: int = 0
    """A bit for each feature that has changed it."""


class Case(NamedTuple):
    """Spins in which the reels are independent. Its weight is `times` the product of theirs."""

    times: int
    views: Sequence[Array]
    """For each reel, the numbers of the views that it can show."""
    weights: Sequence[Array]


class ReelViews(NamedTuple):
    views: Sequence[Sequence[View]]
    cases: Sequence[Case]
    total: int


_Covers = tuple[tuple[tuple[int, int, str], ...], ...]
"""For each `Spread`, the reel, row and new symbol of each cell that one column covers."""


def is_listed(paytable: Paytable) -> bool:
    """Whether its result patterns are paid one by one. With features, each is a case instead."""
    return bool(paytable.result_patterns) and not paytable.features


def views_of(forms: SpinForms, time: Budget) -> ReelViews:
    numbers: list[dict[View, int]] = [{} for _ in forms.reels]
    cases: list[Case] = []
    for times, landed in _revealed_reels(forms):
        for reels in _expanded_reels(forms, landed):
            if cases:  # A sampler cannot do without the first.
                time.check()
            views = [
                np.array([known.setdefault(view, len(known)) for view in reel])
                for known, reel in zip(numbers, reels, strict=True)
            ]
            cases.append(Case(times, views, [np.array([*reel.values()]) for reel in reels]))
            budget.require(len(cases), _MAX_CASES)
            budget.require(max(map(len, numbers)), _MAX_VIEWS)
    total = sum(case.times * prod(int(w.sum()) for w in case.weights) for case in cases)
    return ReelViews([[*known] for known in numbers], cases, total)


def _revealed_reels(forms: SpinForms) -> Iterator[tuple[int, list[Mapping[View, int]]]]:
    """For each way that the draws of a whole spin can come up."""
    shared = {
        i: lowest_terms(form.draw) for i, form in forms.reveals.items() if form.each == "spin"
    }
    budget.require(prod(map(len, shared.values())), _MAX_CASES)
    rows, first = forms.paytable.rows, len(forms.paytable.rules)
    starts = _unturned_reels(forms)
    for reels, drawn in product(starts, product(*shared.values())):
        symbols, has_others = dict(zip(shared, drawn, strict=True)), shared or starts[1:]
        for index, form in forms.reveals.items():
            draw = {symbols[index]: 1} if index in symbols else lowest_terms(form.draw)
            # All cases have to weigh alike, whether or not an earlier draw has brought the symbol.
            draws = 1 if form.each != "cell" else rows if has_others else _most(form, reels)
            reels = [_revealed(views, form, draw, draws, 1 << index - first) for views in reels]
        yield prod(shared[index][symbol] for index, symbol in symbols.items()), [*reels]


def _unturned_reels(forms: SpinForms) -> list[list[dict[View, int]]]:
    """The whole strips, or what each result pattern shows of them."""
    paytable, rows = forms.paytable, forms.paytable.rows
    starts: list[list[Mapping[Column, int]]] = [[view_weights(r, rows) for r in forms.reels]]
    if paytable.result_patterns and not is_listed(paytable):
        starts = [
            [{reel.view(stop, rows): 1} for reel, stop in zip(forms.reels, stops, strict=True)]
            for stops in paytable.result_patterns
        ]
    return [[{View(c, c): n for c, n in reel.items()} for reel in reels] for reels in starts]


def _most(form: Reveal, reels: Iterable[Iterable[View]]) -> int:
    return max(view.landed.count(form.symbol) for views in reels for view in views)


def _revealed(
    views: Mapping[View, int], form: Reveal, draw: Mapping[str, int], draws: int, bit: int
) -> dict[View, int]:
    """Every view is weighted as if it had taken `draws`."""
    total, revealed = sum(draw.values()), Counter[View]()
    budget.require(sum(views.values()) * total**draws, INT64_ROOM)
    for (column, _, changed), weight in views.items():
        rows = [row for row, symbol in enumerate(column) if symbol == form.symbol]
        own_draws = len(rows) if form.each == "cell" else min(1, len(rows))
        budget.require(len(revealed) + len(draw) ** own_draws, _MAX_VIEWS)
        for drawn in product(draw, repeat=own_draws):
            if own_draws == 1:
                after = turned(column, form.symbol, drawn[0])
            else:
                symbols = dict(zip(rows, drawn, strict=True))
                after = tuple(symbols.get(row, symbol) for row, symbol in enumerate(column))
            share = prod(draw[symbol] for symbol in drawn) * total ** (draws - own_draws)
            revealed[View(after, after, changed | bit * (after != column))] += weight * share
    return revealed


def _expanded_reels(
    forms: SpinForms, landed: list[Mapping[View, int]]
) -> Iterator[list[Mapping[View, int]]]:
    """A case for each way in which the reels can cover each other."""
    if not forms.spreads:
        yield landed
        return
    groups = [defaultdict[_Covers, dict[View, int]](dict) for _ in landed]
    own: list[dict[View, _Covers]] = [{} for _ in landed]
    for reel, views in enumerate(landed):
        for view, weight in views.items():
            covers = tuple(
                _covers(forms, form, reel, view.landed) for form in forms.spreads.values()
            )
            sideways = tuple(tuple(cell for cell in cells if cell[0] != reel) for cells in covers)
            own[reel][view], groups[reel][sideways][view] = covers, weight
    budget.require(prod(map(len, groups)), _MAX_CASES)
    for all_covers in product(*groups):
        yield [
            {
                _shown(
                    forms,
                    reel,
                    view,
                    [*all_covers[:reel], own[reel][view], *all_covers[reel + 1 :]],
                ): weight
                for view, weight in groups[reel][covers].items()
            }
            for reel, covers in enumerate(all_covers)
        ]


def _covers(
    forms: SpinForms, spread: Spread, reel: int, column: Column
) -> tuple[tuple[int, int, str], ...]:
    reels = range(max(0, reel - spread.left), min(len(forms.reels), reel + spread.right + 1))
    covered = {
        cell: spread.becomes or column[row]
        for row in spread.cells.rows_on(reel, column)
        for cell in product(reels, range(max(0, row - spread.up), row + spread.down + 1))
        if cell[1] < len(column)
    }
    return tuple(sorted((*cell, symbol) for cell, symbol in covered.items()))


def _shown(forms: SpinForms, reel: int, view: View, by_reel: Sequence[_Covers]) -> View:
    shown, changed = [*view.landed], view.changed
    for place, (index, spread) in enumerate(forms.spreads.items()):
        before = [*shown]
        for covers in by_reel:
            for covered_reel, row, symbol in covers[place]:
                if covered_reel == reel and view.landed[row] not in spread.spares:
                    shown[row] = symbol
        changed |= (shown != before) << index - len(forms.paytable.rules)
    return View(view.landed, tuple(shown), changed)
