"""Checking what a feature returns, as any plugin may give it. Each raises `RuleError`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from luckyqt.engine.errors import RuleError
from luckyqt.engine.features import Bonus, Choice, Feature, Jackpot, Multiplier, Respin
from luckyqt.engine.features.feature import title_of
from luckyqt.engine.limits import MAX_STEPS_IN_A_SPIN
from luckyqt.engine.paytable import Paytable, jackpots_of
from luckyqt.engine.rules import Pay
from luckyqt.engine.window import Cell, Window
from luckyqt.engine.wins import WindowPay, lit, placed_in, whole_answer
from luckyqt.language import tr

CheckedEvent = WindowPay | Bonus | Choice | Jackpot | Respin | Window


class Answers:
    """Each method takes an answer that is not None, and the window that it was about."""

    def __init__(self, paytable: Paytable, feature: Feature) -> None:
        self._paytable, self._feature = paytable, feature
        self._wheel: tuple[int, ...] = ()

    def window(self, answer: object, before: Window) -> Window:
        if answer is before:
            return before
        if not isinstance(answer, Window):
            raise _wrong(answer, "a Window")
        columns = tuple(map(tuple, answer.columns))
        if [*map(len, columns)] != [*map(len, before.columns)]:
            raise RuleError(tr("it returned a window of another size."))
        self._require_known(set().union(*columns))
        return Window(columns, before.cost, 0, before.free)

    def cells(self, answer: Any, window: Window) -> tuple[Cell, ...]:
        if not isinstance(answer, Iterable) or isinstance(answer, str):
            raise _wrong(answer, "a list of cells")
        cells = [*islice(answer, MAX_STEPS_IN_A_SPIN)]
        return tuple(sorted({*lit(cells, window.cells())})) if cells else ()

    def multiplier(self, answer: object, window: Window) -> Multiplier:
        given = answer if isinstance(answer, Multiplier) else Multiplier(whole_answer(answer))
        if not whole_answer(given.factor):
            raise RuleError(tr("it returned a factor of 0. To leave a win as it is, return 1."))
        rung = None if given.rung is None else whole_answer(given.rung)
        cells = self.cells(given.cells, window)
        return Multiplier(given.factor, self._name(given.name), cells, rung)

    def events(self, answer: object, window: Window) -> list[CheckedEvent]:
        is_several = isinstance(answer, Iterable) and not isinstance(answer, str)
        events = islice(answer, MAX_STEPS_IN_A_SPIN + 1) if is_several else [answer]  # type: ignore[call-overload]
        return [self._event(event, window) for event in events]

    def _event(self, event: object, window: Window) -> CheckedEvent:
        match event:
            case Window():
                return self.window(event, window)
            case Pay():
                whole_answer(event.credits)
                return placed_in(window, self._feature, event)
            case Bonus(credits, name, cells, wheel):
                prizes = self._prizes(wheel)
                if prizes and credits not in prizes:
                    raise RuleError(tr("its prize of {n!r} is not on its wheel.", n=credits))
                cells = self.cells(cells, window)
                return Bonus(whole_answer(credits), self._name(name), cells, prizes)
            case Choice(symbol, among, name):
                self._require_known({symbol, *among})
                return Choice(symbol, tuple(among), self._name(name))
            case Respin(coins, left):
                self._require_known({*coins.values()})
                return Respin({c: coins[c] for c in self.cells(coins, window)}, whole_answer(left))
            case Jackpot(name):
                if name not in jackpots_of(self._paytable):
                    raise RuleError(tr("its jackpots() do not have “{name}”.", name=name))
                meter = jackpots_of(self._paytable)[name]
                cells, min_bet = self.cells(event.cells, window), whole_answer(event.min_bet)
                return replace(meter, cells=cells, min_bet=max(1, min_bet))
        raise _wrong(event, "a Pay, Bonus, Choice, Respin, Jackpot or Window")

    def _prizes(self, wheel: Iterable[int]) -> tuple[int, ...]:
        """One wheel may be spun a thousand times, and is then checked and kept once."""
        if (prizes := tuple(wheel)) != self._wheel:
            self._wheel = tuple(map(whole_answer, prizes))
        return self._wheel

    def _name(self, name: object) -> str:
        return str(name or title_of(self._feature))

    def _require_known(self, symbols: set[str]) -> None:
        if unknown := symbols - self._paytable.symbols.keys():
            raise RuleError(
                tr(
                    "it shows “{symbol}”, which is on no reel. List it in brought_symbols().",
                    symbol=min(unknown, key=str),
                )
            )


def _wrong(answer: object, expected: str) -> RuleError:
    return RuleError(
        tr("it returned {value}, not {expected}.", value=repr(answer)[:60], expected=expected)
    )
