"""The class that a plugin extends to change how a spin is played."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar, TypeAlias

from luckyqt.engine.errors import Problem
from luckyqt.engine.features.effects import Bonus, Choice, Jackpot, Multiplier, Respin
from luckyqt.engine.features.play import Play
from luckyqt.engine.rules import HostPaytable, Note, Part, Pay, kind_of
from luckyqt.engine.window import Cell, Window

Event: TypeAlias = Pay | Bonus | Choice | Jackpot | Respin | Window
Events: TypeAlias = Event | Iterable[Event] | None
"""A `Pay` is a win like a rule's. A `Window` is only for the eye: it is shown growing."""

PHASES = (
    *("begin", "land", "hold", "expand", "trigger"),
    *("remove", "multiply_window", "pay", "multiply", "settle"),
)


class Feature(Part):
    """Override the phases that you need. They come in the order in which they stand here.

    In each phase, features take their turns in the paytable's order. None leaves all as it is.
    A feature takes all its chance from `play.draw`, and remembers only `play.state`.
    """

    one_at_a_time: ClassVar[bool] = False
    """Whether only the first feature of this class applies to a spin."""

    def begin(self, play: Play) -> Events:
        """Before the reels turn."""
        return None

    def land(self, window: Window, play: Play) -> Window | None:
        """In each window: change symbols, for good."""
        return None

    def hold(self, window: Window, play: Play) -> Iterable[Cell] | None:
        """In the first window of a free spin: the cells to keep for the rest of the round."""
        return None

    def expand(self, window: Window, play: Play) -> Window | None:
        """In each window: change symbols for this window's wins. Scatters do not see it."""
        return None

    def trigger(self, window: Window, play: Play) -> Events:
        """Whenever scatters are counted. The cells of a `Bonus` join `play.triggering`."""
        return None

    def remove(self, window: Window, play: Play) -> Iterable[Cell] | None:
        """In each window: the cells that go. The rest fall, and the strips fill the gaps."""
        return None

    def multiply_window(self, window: Window, play: Play) -> int | Multiplier | None:
        """In each window, even one with no `play.wins`: a factor for those wins."""
        return None

    def pay(self, window: Window, play: Play) -> Events:
        """In the first window: more wins, which stay in a cascade, or a jackpot."""
        return None

    def multiply(self, window: Window, play: Play) -> int | Multiplier | None:
        """In the last window of a spin that has won: a factor for all of its wins."""
        return None

    def settle(self, window: Window, play: Play) -> Events:
        """In the last window, after all else."""
        return None

    def doubts(self, paytable: HostPaytable) -> Iterable[Problem]:
        """Keys that are allowed, but are likely to be mistakes. Each gets a warning."""
        return ()

    def brought_symbols(self) -> Iterable[str]:
        """Those that it can put in the window. They count as being on a reel."""
        return ()

    def delays_scatters(self) -> bool:
        """Whether scatters and triggers wait for the window from which nothing is removed."""
        return False

    def jackpots(self) -> Iterable[Jackpot]:
        """The meters that it can pay."""
        return ()

    def rare_lines(self) -> Iterable[Sequence[Collection[str]]]:
        """Paylines that set it off, as the symbols that fit on each reel, or none if any does.

        Sampled odds look for these, and might otherwise never see it.
        """
        return ()

    def ladder(self) -> Sequence[int]:
        """Factors to keep on show. A `Multiplier` with a `rung` lights one."""
        return ()

    def badges(self, bet: int) -> Mapping[str, str]:
        """A few letters to write on some symbols, such as a coin's value at this bet."""
        return {}

    def shown_names(self, paytable: HostPaytable) -> Mapping[str, str]:
        """The player's words for the names of its pays and effects, which never change."""
        return {}

    def help_notes(self, paytable: HostPaytable) -> Iterable[Note]:
        return [Note(self.describe(), title_of(self), [*dict.fromkeys(self.named_symbols())])]


FeatureKinds = Mapping[str, type[Feature]]


def title_of(feature: Feature) -> str:
    return kind_of(feature).replace("_", " ").capitalize()
