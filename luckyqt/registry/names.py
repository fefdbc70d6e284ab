"""Who has each name: of a kind of rule or feature, a cabinet or a paytable.

The names that release 1.0 bundled were never free for a user's plugin. Any that is bundled later
may already be one's own, and then stays so. Bundled paytables still get what they were written for.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Generic, TypeVar

from luckyqt.engine.errors import LuckyQtError

T = TypeVar("T")

# These never grow.
FIRST_RULE_KINDS = {"alike", "lines", "patterns", "scatter", "ways"}
FIRST_CABINETS = {"reels", "wheel"}
FIRST_PAYTABLES = {
    *("diamond-bars", "fortune-wheel", "lucky-sevens", "lucky-sevens-house"),
    *("star-trail", "sunken-gold"),
}


class Names(Generic[T]):
    def __init__(self, reserved: Collection[str], say_taken: Callable[[str], str]) -> None:
        self._reserved, self._say_taken = reserved, say_taken
        self.bundled: dict[str, T] = {}
        self.users: dict[str, T] = {}

    def seen_by(self, bundled: bool) -> Mapping[str, T]:
        """What each name means to a bundled paytable, or to a user's."""
        return self.users | self.bundled if bundled else self.bundled | self.users

    def require_free(self, names: Iterable[str], bundled: bool) -> None:
        taken = {*self.bundled}
        if not bundled:
            taken = taken.intersection(self._reserved).union(self.users)
        for name in names:
            if name in taken:
                raise LuckyQtError(self._say_taken(name))
            taken.add(name)

    def of(self, bundled: bool) -> dict[str, T]:
        return self.bundled if bundled else self.users
