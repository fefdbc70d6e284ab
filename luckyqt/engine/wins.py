"""Asking rules what they pay. Their answers are checked here, as any plugin may give them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from luckyqt.engine.blame import place_of_error, place_of_function
from luckyqt.engine.errors import RuleError, describe_exception
from luckyqt.engine.limits import is_whole
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule, Pay, Prize, Rule, WindowRule, kind_of
from luckyqt.engine.window import Cell, Window
from luckyqt.language import tr

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Win:
    """One winning combination in a window."""

    rule: int
    """The index of the rule that pays it."""
    name: str
    credits: int
    """Credits for each unit bet, before any free-spin multiplier. Above 0."""
    cells: tuple[Cell, ...]
    payline: int | None = None
    """The index of its payline, if it has one."""


def find_wins(paytable: Paytable, columns: tuple[Column, ...]) -> tuple[Win, ...]:
    lines = [
        tuple(column[row] for column, row in zip(columns, payline, strict=True))
        for payline in paytable.paylines
    ]
    wins: list[Win] = []
    for index, rule in enumerate(paytable.rules):
        if isinstance(rule, LineRule):
            for number, line in enumerate(lines):
                for name, credits, reels in line_pays(rule, line):
                    cells = tuple((reel, paytable.paylines[number][reel]) for reel in reels)
                    wins.append(Win(index, name, credits, cells, number))
        else:
            window = Window(columns, paytable.cost, sum(win.credits for win in wins))
            wins += (Win(index, *pay) for pay in window_pays(rule, window))
    return tuple(wins)


def line_pays(rule: LineRule, line: tuple[str, ...]) -> list[tuple[str, int, tuple[int, ...]]]:
    """The name, credits and reels of each pay on `line`."""

    def read() -> Iterator[tuple[str, int, tuple[int, ...]]]:
        for pay in _as_pays(rule.pay(line)):
            reels = _lit(pay.reels, range(len(line)))
            yield _name(rule, pay, [line[reel] for reel in reels]), pay.credits, reels

    return guarded(rule, lambda: list(read()))


def window_pays(rule: WindowRule, window: Window) -> list[tuple[str, int, tuple[Cell, ...]]]:
    """The name, credits and cells of each pay in `window`."""

    def read() -> Iterator[tuple[str, int, tuple[Cell, ...]]]:
        for pay in _as_pays(rule.pay(window)):
            cells = _lit(pay.cells, window.cells())
            symbols = [window.columns[reel][row] for reel, row in cells]
            yield _name(rule, pay, symbols), pay.credits, cells

    return guarded(rule, lambda: list(read()))


def guarded(rule: Rule, call: Callable[[], T]) -> T:
    """Run a rule's own code, turning whatever goes wrong into a `RuleError` that names it."""
    try:
        return call()
    except (Exception, SystemExit) as error:
        # A bad answer is found only once the rule has returned.
        place = place_of_error(error) or place_of_function(getattr(rule, "pay", call))
        cause = describe_exception(error).removesuffix(place) + place
        raise RuleError(
            tr("The rule “{kind}” failed: {cause}", kind=kind_of(rule), cause=cause)
        ) from error


def _as_pays(answer: object) -> list[Pay]:
    if answer is None or (is_whole(answer) and not answer):
        return []
    items: Sequence[Any] = answer if isinstance(answer, list | tuple) else [answer]
    pays = [item if isinstance(item, Pay) else Pay(item) for item in items]
    for pay in pays:
        if not is_whole(pay.credits) or pay.credits < 0:
            raise RuleError(
                tr("it returned {value!r}, not a whole number of 0 or more.", value=pay.credits)
            )
    return [pay for pay in pays if pay.credits]


def _lit(asked: Sequence[T] | None, places: Sequence[T]) -> tuple[T, ...]:
    if asked is None:
        return tuple(places)
    for place in asked:
        if place not in places:
            raise RuleError(tr("it lights {place!r}, which is off the window.", place=place))
    return tuple(asked)


def _name(rule: Rule, pay: Pay, symbols: list[str]) -> str:
    if pay.name:
        return str(pay.name)
    if len(set(symbols)) == 1:
        return Prize.run(symbols[0], len(symbols), pay.credits).name
    return kind_of(rule)
