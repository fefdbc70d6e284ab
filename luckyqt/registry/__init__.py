"""Finds plugins and asks them for what they offer: the one facade over pluggy. Private."""

from importlib.metadata import entry_points

import pluggy

from luckyqt._i18n import tr
from luckyqt.engine.errors import PaytableError, describe_exception, did_you_mean
from luckyqt.engine.paytable import Paytable
from luckyqt.registry import hooks

DEFAULT_PAYTABLE = "lucky-sevens"


class Registry:
    def __init__(self, seed: int | None = None) -> None:
        self.paytables: dict[str, Paytable] = {}
        self.errors: list[str] = []
        for entry_point in entry_points(group=hooks.PROJECT):
            manager = pluggy.PluginManager(hooks.PROJECT)
            manager.add_hookspecs(hooks)
            try:
                manager.register(entry_point.load(), entry_point.name)
                manager.check_pending()
                for offered in manager.hook.luckyqt_paytables(seed=seed):
                    self.paytables.update({paytable.id: paytable for paytable in offered})
            except Exception as error:
                self.errors.append(f"{entry_point.name}: {describe_exception(error)}")

    def load(self, name: str) -> Paytable:
        if not self.paytables:
            raise PaytableError(tr("No paytable is available."))
        if name not in self.paytables:
            raise PaytableError(
                tr("There is no paytable “{name}”.", name=name) + did_you_mean(name, self.paytables)
            )
        return self.paytables[name]


def load_paytable(name: str = DEFAULT_PAYTABLE, *, seed: int | None = None) -> Paytable:
    """The installed paytable with this id. Raises `PaytableError` if there is none."""
    return Registry(seed).load(name)
