"""Calling one plugin's hooks, and checking what they return."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from inspect import isabstract
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from luckyqt.engine.errors import LuckyQtError, did_you_mean
from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.rules import LineRule, Part, WindowRule
from luckyqt.language import tr
from luckyqt.registry import hooks

HOOK_NAMES = [name for name in vars(hooks) if name.startswith("luckyqt_")]


class PluginError(LuckyQtError):
    """A plugin has broken the contract of a hook."""


class Offers(NamedTuple):
    paytables: list[Paytable | Path]
    rule_kinds: list[type[LineRule | WindowRule]]
    feature_kinds: list[type[Feature]]
    cabinets: dict[str, Callable[[Any], Any]]

    def serve(self, paytable: Paytable) -> bool:
        """Whether playing `paytable` runs code that was offered here."""
        return (
            paytable in self.paytables
            or paytable.cabinet in self.cabinets
            or any(
                type(part) in self.rule_kinds + self.feature_kinds for part in parts_of(paytable)
            )
        )


def collect_offers(modules: list[object], seed: int | None) -> Offers:
    # A manager for each plugin, so that an answer or a failure is always known to be its own.
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    for index, module in reversed([*enumerate(modules)]):  # pluggy calls the last first.
        manager.register(module, str(index))
    _check_hook_names(manager, modules)

    def ask(hook: str, shape: type, fits: Callable[[Any], bool], **arguments: object) -> list[Any]:
        items = []
        for answer in getattr(manager.hook, hook)(**arguments):
            if not isinstance(answer, shape) or isinstance(answer, str):
                raise _nonsense(hook, answer)
            for item in answer.items() if isinstance(answer, Mapping) else answer:  # type: ignore[attr-defined]
                if not fits(item):
                    raise _nonsense(hook, item)
                items.append(item)
        return items

    return Offers(
        ask("luckyqt_paytables", Iterable, _is_paytable, seed=seed),
        ask("luckyqt_rule_kinds", Iterable, partial(_is_kind, (LineRule, WindowRule))),
        ask("luckyqt_feature_kinds", Iterable, partial(_is_kind, (Feature,))),
        dict(ask("luckyqt_cabinets", Mapping, _is_cabinet)),
    )


def _check_hook_names(manager: pluggy.PluginManager, modules: list[object]) -> None:
    implemented = [
        call.name for module in modules for call in manager.get_hookcallers(module) or ()
    ]
    try:
        manager.check_pending()
    except pluggy.PluginValidationError as error:
        unknown = next(name for name in implemented if name not in HOOK_NAMES)
        raise PluginError(
            tr("unknown hook “{hook}”.", hook=unknown) + did_you_mean(unknown, HOOK_NAMES)
        ) from error
    if not implemented:
        raise PluginError(tr("it has no function marked with @luckyqt.hookimpl."))


def _nonsense(hook: str, value: object) -> PluginError:
    expected = {
        "luckyqt_paytables": tr("It must give a list of Paytable objects or Path objects."),
        "luckyqt_rule_kinds": tr(
            "It must give a list of LineRule or WindowRule classes, each with a kind and a pay."
        ),
        "luckyqt_feature_kinds": tr("It must give a list of Feature classes, each with a kind."),
        "luckyqt_cabinets": tr("It must give a dict of names and functions."),
    }[hook]
    given = tr("{hook} gave {value}.", hook=hook, value=repr(value)[:80])
    return PluginError(f"{given} {expected}")


def _is_paytable(item: object) -> bool:
    return isinstance(item, Paytable | Path)


def _is_kind(bases: tuple[type[Part], ...], item: object) -> bool:
    return (
        isinstance(item, type)
        and issubclass(item, bases)
        and isinstance(item.kind, str)
        and bool(item.kind)
        and not isabstract(item)
    )


def _is_cabinet(item: tuple[object, object]) -> bool:
    return isinstance(item[0], str) and callable(item[1])
