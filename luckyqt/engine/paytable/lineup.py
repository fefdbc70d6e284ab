"""Which rules and features take part in a paid spin, and which in a free one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from luckyqt.engine.features import PHASES, Feature
from luckyqt.engine.rules import LineRule, Part, WindowRule

P = TypeVar("P", bound=Part, covariant=True)
When = Literal["paid", "free"]


@dataclass(frozen=True)
class During(Generic[P]):
    """Given to a `Paytable` in place of a rule or a feature that applies to one sort of spin."""

    when: When
    part: P


def unwrapped(parts: Iterable[P | During[P]]) -> tuple[P, ...]:
    return tuple(part.part if isinstance(part, During) else part for part in parts)


class Lineup:
    """Each part comes with its index, in which the features follow on after the rules."""

    def __init__(self, parts: Sequence[Part], during: Sequence[When | None], free: bool) -> None:
        now = (None, "free" if free else "paid")
        applying = [(index, part) for index, part in enumerate(parts) if during[index] in now]
        self.rules = [(i, part) for i, part in applying if isinstance(part, LineRule | WindowRule)]
        self.features: list[tuple[int, Feature]] = []
        for index, part in applying:
            if isinstance(part, Feature) and not self._has_rival(part):
                self.features.append((index, part))
        self.phases = {
            phase: [
                (index, feature)
                for index, feature in self.features
                if getattr(type(feature), phase) is not getattr(Feature, phase)
            ]
            for phase in PHASES
        }

    def _has_rival(self, feature: Feature) -> bool:
        return feature.one_at_a_time and any(type(f) is type(feature) for _, f in self.features)
