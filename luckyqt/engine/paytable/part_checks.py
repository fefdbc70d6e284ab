"""The problems of a paytable's rules and features. Asking them runs a plugin's code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, is_dataclass
from inspect import isfunction
from typing import Any

from luckyqt.engine import limits
from luckyqt.engine.errors import (
    KeyPath,
    PaytableError,
    Problem,
    describe_exception,
    did_you_mean,
    problems_of,
    under,
)
from luckyqt.engine.features import PHASES, Feature, Jackpot
from luckyqt.engine.paytable.validation import symbol_problems
from luckyqt.engine.rules import HostPaytable, LineRule, Part, WindowRule
from luckyqt.language import tr


def brought_symbols(features: Iterable[Feature]) -> Iterator[str]:
    for feature in features:
        with suppress(Exception, SystemExit):  # `feature_problems` tells of it.
            yield from [str(name) for name in feature.brought_symbols()]


def rule_problems(paytable: HostPaytable) -> list[Problem]:
    problems = [*limits.size_problems(("rules",), paytable.rules)]
    for index, rule in enumerate(paytable.rules):
        with _noting(("rules", index), problems) as own:
            if not isinstance(rule, LineRule | WindowRule):
                raise PaytableError(tr("{rule!r} is not a LineRule or a WindowRule.", rule=rule))
            own += _symbols_on_no_reel(rule, paytable)
            rule.check(paytable)
    return problems


def feature_problems(paytable: HostPaytable) -> list[Problem]:
    if len(paytable.features) > limits.MAX_FEATURES:
        return [*limits.size_problems(("features",), paytable.features, limits.MAX_FEATURES)]
    problems: list[Problem] = []
    meters: dict[str, Jackpot] = {}
    for index, feature in enumerate(paytable.features):
        with _noting(("features", index), problems) as own:
            if not isinstance(feature, Feature):
                raise PaytableError(tr("{feature!r} is not a Feature.", feature=feature))
            if not all(isinstance(name, str) and name for name in feature.brought_symbols()):
                raise PaytableError(tr("each symbol that it brings needs a name."))
            own += _misspelt_phases(type(feature))
            own += _symbols_on_no_reel(feature, paytable)
            for meter in feature.jackpots():
                own += _meter_problems(meter, meters.setdefault(meter.name, meter))
            feature.check(paytable)
    return problems


@contextmanager
def _noting(path: KeyPath, problems: list[Problem]) -> Iterator[list[Problem]]:
    """Adds to `problems` those that the block lists, and whatever it raises."""
    own: list[Problem] = []
    try:
        yield own
    except PaytableError as error:
        own += problems_of(error)
    except (Exception, SystemExit) as error:
        own.append(Problem((), describe_exception(error)))
    problems += under(path, own)


def _misspelt_phases(kind: type[Feature]) -> Iterator[Problem]:
    if all(getattr(kind, phase) is getattr(Feature, phase) for phase in PHASES):
        for name, value in vars(kind).items():
            if isfunction(value) and not (name.startswith("_") or hasattr(Feature, name)):
                cause = tr("it overrides no phase, and “{name}” is never called.", name=name)
                yield Problem((), cause + did_you_mean(name, PHASES))


def _meter_problems(meter: Jackpot, namesake: Jackpot) -> Iterator[Problem]:
    yield from limits.size_problems(("name",), meter.name.strip())
    yield from limits.whole_problems(("credits",), meter.credits, 0, limits.MAX_AMOUNT)
    yield from limits.whole_problems(("min_bet",), meter.min_bet, 1, limits.MAX_AMOUNT)
    if not 0 <= meter.grows <= limits.MAX_JACKPOT_GROWTH:
        cause = tr("must be a percentage from 0 to {most}.", most=limits.MAX_JACKPOT_GROWTH)
        yield Problem(("grows",), cause)
    elif (meter.credits, meter.grows) != (namesake.credits, namesake.grows):
        cause = tr("jackpots of one name share a meter, and so need the same credits and growth.")
        yield Problem(("name",), cause)


def _symbols_on_no_reel(part: Part, paytable: HostPaytable) -> Iterator[Problem]:
    for symbol in dict.fromkeys(part.named_symbols()):
        if symbol not in paytable.symbols:
            yield from symbol_problems(next(_places_of(symbol, part), ()), symbol, paytable.symbols)


def _places_of(symbol: str, value: Any) -> Iterator[KeyPath]:
    """Where a part's keys name `symbol`."""
    if is_dataclass(type(value)):
        value = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    elif isinstance(value, dict) and symbol in value:
        yield (symbol,)
    if isinstance(value, str) and value == symbol:
        yield ()
    elif isinstance(value, dict | list | tuple):
        parts = (
            ((str(k), v) for k, v in value.items()) if isinstance(value, dict) else enumerate(value)
        )
        for step, part in parts:
            yield from ((step, *place) for place in _places_of(symbol, part))
