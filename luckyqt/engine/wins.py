"""Asking rules what they pay. Their answers are checked here, as any plugin may give them."""

from collections.abc import Callable, Iterable, Sequence
from operator import getitem
from typing import Any, NamedTuple, TypeVar

from luckyqt.engine.blame import place_of_error, place_of_function
from luckyqt.engine.errors import RuleError, describe_exception
from luckyqt.engine.features import Feature
from luckyqt.engine.limits import is_whole
from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.rules import LineRule, Part, Pay, Win, WindowRule, kind_of, run_name
from luckyqt.engine.window import Cell, Window, line_type
from luckyqt.language import tr

T = TypeVar("T")


class LinePay(NamedTuple):
    name: str
    credits: int
    reels: tuple[int, ...]
    staying: tuple[int, ...]


class WindowPay(NamedTuple):
    name: str
    credits: int
    cells: tuple[Cell, ...]


AskLine = Callable[[LineRule, tuple[str, ...], bool], list[LinePay]]


def line_pays(rule: LineRule, line: tuple[str, ...], free: bool = False) -> list[LinePay]:
    try:
        pays = as_pays(rule.pay(line_type(free)(line)))
        return [_placed_on(line, rule, pay) for pay in pays] if pays else []
    except (Exception, SystemExit) as error:
        raise failure(rule, rule.pay, error) from error


def window_pays(rule: WindowRule, window: Window) -> list[WindowPay]:
    try:
        return [placed_in(window, rule, pay) for pay in as_pays(rule.pay(window))]
    except (Exception, SystemExit) as error:
        raise failure(rule, rule.pay, error) from error


def find_wins(
    paytable: Paytable,
    shown: Window,
    landed: Window | None = None,
    scatters: bool | None = None,
    earlier: Iterable[Win] = (),
    ask_line: AskLine = line_pays,
) -> tuple[Win, ...]:
    """The `earlier` wins of this window, then those of the scatters, the other rules, or both.

    Scatters see `landed`: the window before anything expanded.
    """
    wins, free = [*earlier], shown.free
    for index, rule in lineup_of(paytable, free).rules:
        if scatters not in (None, rule.counts_as_scatter):
            continue
        columns = (landed if landed and rule.counts_as_scatter else shown).columns
        if isinstance(rule, LineRule):
            for number, rows in enumerate(paytable.paylines):
                for pay in ask_line(rule, tuple(map(getitem, columns, rows)), free):
                    cells = tuple([(reel, rows[reel]) for reel in pay.reels])
                    staying = tuple([(r, rows[r]) for r in pay.staying]) if pay.staying else ()
                    wins.append(Win(index, pay.name, pay.credits, cells, number, staying))
        else:
            won = sum([win.credits for win in wins if win.rule < index])
            window = Window(columns, paytable.cost, won, free)
            wins += [Win(index, *pay) for pay in window_pays(rule, window)]
    return tuple(wins)


def guarded(part: Part, call: Callable[[], T]) -> T:
    """Run a plugin's code, turning whatever goes wrong into a `RuleError` that names it."""
    try:
        return call()
    except (Exception, SystemExit) as error:
        raise failure(part, getattr(part, "pay", call), error) from error


def failure(part: Part, asked: Callable[..., object], error: BaseException) -> RuleError:
    # A bad answer is found only once the function that was asked has returned.
    place = place_of_error(error) or place_of_function(asked)
    names = {"kind": kind_of(part), "cause": describe_exception(error).removesuffix(place) + place}
    if isinstance(part, Feature):
        return RuleError(tr("The feature “{kind}” failed: {cause}", **names))
    return RuleError(tr("The rule “{kind}” failed: {cause}", **names))


def as_pays(answer: object) -> list[Pay]:
    if answer is None or (is_whole(answer) and not answer):
        return []
    if isinstance(answer, Pay):
        return [answer] if whole_answer(answer.credits) else []
    items: Sequence[Any] = answer if isinstance(answer, list | tuple) else [answer]
    pays = [item if isinstance(item, Pay) else Pay(item) for item in items]
    return [pay for pay in pays if whole_answer(pay.credits)]


def whole_answer(value: object) -> int:
    if not is_whole(value) or value < 0:
        raise RuleError(tr("it returned {value!r}, not a whole number of 0 or more.", value=value))
    return value


def placed_in(window: Window, part: Part, pay: Pay) -> WindowPay:
    cells = lit(pay.cells, window.cells())
    return WindowPay(_name(part, pay, map(window.at, cells)), pay.credits, cells)


def _placed_on(line: tuple[str, ...], rule: LineRule, pay: Pay) -> LinePay:
    reels = lit(pay.reels, range(len(line)))
    name = _name(rule, pay, map(line.__getitem__, reels))
    return LinePay(name, pay.credits, reels, lit(pay.staying, reels) if pay.staying else ())


def lit(asked: Iterable[T] | None, places: Sequence[T]) -> tuple[T, ...]:
    found = tuple(places if asked is None else asked)
    for place in found:
        if place not in places:
            raise RuleError(tr("it lights {place!r}, which is off the window.", place=place))
    return found


def _name(part: Part, pay: Pay, lit_symbols: Iterable[str]) -> str:
    if pay.name:
        return str(pay.name)
    symbols = [*lit_symbols]
    if len(set(symbols)) == 1:
        return run_name(symbols[0], len(symbols))
    return kind_of(part)
