"""Holding a rule's fast forms equal to its `pay`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from random import Random
from typing import Any

from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.reel import Column, view_weights
from luckyqt.engine.rules import kind_of
from luckyqt.engine.window import Window
from luckyqt.engine.wins import guarded, line_pays, window_pays
from luckyqt.fastforms.rules import (
    Automaton,
    FastLineRule,
    FastWindowRule,
    LineCounter,
    has_fast_form,
)
from luckyqt.fastforms.samples import samples
from luckyqt.language import tr

_Pays = Counter[tuple[str, int]]
_Difference = tuple[object, object, object]
"""What was shown, what the fast form gave, and what `pay` gave."""


def disagreement(paytable: Paytable, views: Sequence[Sequence[Column]], tries: int) -> str | None:
    """The first difference between a fast form and its rule, on windows made of `views`.

    Every line or window is tried if there are at most `tries`, else that many.
    """
    sorts = sorted({False, bool(paytable.free_spins)})
    in_play = [(sort, rule) for sort in sorts for _, rule in lineup_of(paytable, sort).rules]
    for free, rule in in_play:
        if not has_fast_form(rule):
            continue
        if isinstance(rule, FastLineRule):
            differences = _line_differences(rule, paytable, views, tries, free)
        else:
            differences = _window_differences(rule, paytable, views, tries, free)
        if difference := guarded(rule, partial(_first, differences)):
            shown, fast, true = difference
            return tr(
                "The fast form of the rule “{kind}” disagrees with its pay on {shown}: it gives "
                "{fast}, and pay gives {true}.",
                kind=kind_of(rule),
                shown=shown,
                fast=fast,
                true=true,
            )
    return None


def thorough_disagreement(paytable: Paytable, tries: int) -> str | None:
    """On the windows of paid and free spins alike."""
    views = [
        [*view_weights(paid, paytable.rows) + view_weights(free, paytable.rows)]
        for paid, free in zip(paytable.reels, paytable.free_reels, strict=True)
    ]
    return disagreement(paytable, views, tries)


def _first(differences: Iterator[_Difference]) -> _Difference | None:
    return next(differences, None)


def _window_differences(
    rule: FastWindowRule,
    paytable: Paytable,
    views: Sequence[Sequence[Column]],
    tries: int,
    free: bool,
) -> Iterator[_Difference]:
    automata = rule.automata(paytable)
    for columns in samples(views, tries):
        fast = _run(automata, columns)
        for won in (0, 7 * paytable.cost):
            window = Window(columns, paytable.cost, won, free)
            true = _Pays(pay[:2] for pay in window_pays(rule, window))
            if fast != true:
                yield window, [*fast.elements()], [*true.elements()]


def _line_differences(
    rule: FastLineRule,
    paytable: Paytable,
    views: Sequence[Sequence[Column]],
    tries: int,
    free: bool,
) -> Iterator[_Difference]:
    def pays_of(line: tuple[str, ...]) -> _Pays:
        return _Pays(pay[:2] for pay in line_pays(rule, line, free))

    automata, counter = rule.automata(paytable), rule.line_counter(paytable)
    symbols = [[(symbol,) for symbol in sorted(set().union(*columns))] for columns in views]
    lines = [tuple(symbol for (symbol,) in sample) for sample in samples(symbols, tries)]
    for line in lines:
        fast, true = _run(automata, line), pays_of(line)
        if (_credits(fast) != _credits(true)) if counter else (fast != true):
            yield line, [*fast.elements()], [*true.elements()]
    if counter and lines:
        yield from _counter_differences(counter, pays_of, lines, tries)


def _counter_differences(
    counter: LineCounter,
    pays_of: Callable[[tuple[str, ...]], _Pays],
    lines: list[tuple[str, ...]],
    tries: int,
) -> Iterator[_Difference]:
    """Tries each line alone, then pairs of lines mixed: those make up to 2^reels lines each."""
    random = Random(0)
    paying = [line for line in lines if pays_of(line)] or lines
    pairs = [
        [random.choice(paying), random.choice(lines if n % 4 == 3 else paying)]
        for n in range(tries >> len(lines[0]))
    ]
    for mix in [[line] for line in lines] + pairs:
        reels = [{s: random.randint(1, 9) for s in symbols} for symbols in zip(*mix, strict=True)]
        true = _Pays()
        for line in product(*reels):
            for pay, times in pays_of(line).items():
                true[pay] += times * prod(reel[s] for reel, s in zip(reels, line, strict=True))
        fast = {pay: weight for pay, weight in counter(reels).items() if pay[1] and weight}
        if fast != true:
            yield reels, fast, dict(true)


def _run(automata: Iterable[Automaton[Any, Any, Any]], shown: Sequence[object]) -> _Pays:
    pays = _Pays()
    for automaton in automata:
        state = automaton.start
        for reel, item in enumerate(shown):
            token = automaton.token(item)
            state, paid = automaton.step(state, token, reel)
            hash((token, state, paid))  # The odds keep all three in dictionaries.
            pays.update(pay for pay in paid if pay[1])
    return pays


def _credits(pays: _Pays) -> int:
    return sum(credits for _, credits in pays.elements())
