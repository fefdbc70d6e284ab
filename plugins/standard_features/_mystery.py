"""`kind = "mystery"`."""

from dataclasses import dataclass
from typing import Literal

from luckyqt import Note, Paytable, Play, Window, tr
from luckyqt.fastforms import FastFeature, Reveal

from ._checks import Checks
from ._tables import possible

_MOST_NAMED = 4


@dataclass(frozen=True, kw_only=True)
class Mystery(FastFeature):
    """A symbol turns into a drawn one as it lands."""

    kind = "mystery"
    original_keys = ()

    symbol: str
    draw: dict[str, int]
    each: Literal["spin", "reel", "cell"] = "spin"

    def land(self, window: Window, play: Play) -> Window:
        # Those that fall in later become what the spin, or their reel, has drawn already.
        drawn = dict(play.state) if play.falls else {}
        turned = {}
        for cell in play.new_cells if window.cells(self.symbol) else ():
            if window.at(cell) == self.symbol:
                group = cell[0] if self.each == "reel" else 0
                if self.each == "cell" or group not in drawn:
                    drawn[group] = play.draw(self.draw)
                turned[cell] = drawn[group]
        play.state = tuple(drawn.items())
        return window.replaced(turned)

    def settle(self, window: Window, play: Play) -> None:
        play.state = None  # So the odds can see that the next spin does not depend on this one.

    def fast_form(self, paytable: Paytable) -> Reveal:
        return Reveal(self.symbol, self.draw, self.each)

    def named_symbols(self) -> list[str]:
        return [self.symbol, *self.draw]

    def brought_symbols(self) -> list[str]:
        return [*self.draw]

    def check(self, paytable: Paytable) -> None:
        with Checks() as checks:
            checks.draw(self.draw)

    def help_notes(self, paytable: Paytable) -> list[Note]:
        name, others = paytable.label(self.symbol), possible(self.draw)
        text = tr("{name} turns into another symbol as it lands.", name=name)
        if len(others) <= _MOST_NAMED:
            others_named = paytable.label(*others)
            text = tr("{name} turns into {others} as it lands.", name=name, others=others_named)
        alike = {
            "spin": tr("All those in a spin become the same one."),
            "reel": tr("All those on a reel become the same one."),
            "cell": tr("Each is drawn by itself."),
        }[self.each]
        return [Note(f"{text} {alike}" if others[1:] else text, tr("Mystery"), [self.symbol])]
