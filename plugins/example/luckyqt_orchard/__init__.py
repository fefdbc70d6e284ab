"""An example plugin: one rule kind in plain Python, and a machine that uses it."""

from dataclasses import dataclass
from pathlib import Path

from luckyqt import Pay, Rule, Window, WindowRule, hookimpl


@dataclass(frozen=True)
class FullWindow(WindowRule):
    """A window full of one fruit doubles the win."""

    kind = "full-window"

    fruits: list[str]

    def pay(self, window: Window) -> Pay | None:
        shown = {symbol for column in window.columns for symbol in column}
        if len(shown) == 1 and shown <= set(self.fruits):
            # The wins of all rules add up, so paying the win again doubles it.
            return Pay(window.won, "full window")
        return None


@hookimpl
def luckyqt_rule_kinds() -> list[type[Rule]]:
    return [FullWindow]


@hookimpl
def luckyqt_paytables() -> list[Path]:
    return [Path(__file__).with_name("orchard.toml")]
