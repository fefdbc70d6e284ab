"""How a figure is written in a report. `str(entry)` is the text to show."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

from luckyqt.language import number, tr
from luckyqt.odds.figures import Figure

ABOUT = "≈ "
NOTHING = "–"
TOO_MANY_DIGITS = 10**15
"""For a spreadsheet's numbers, and for the eye."""
_SCIENTIFIC = "0.0000E+00"
_LOPSIDED = 1.2


@dataclass(frozen=True)
class Number:
    text: str
    value: int | float
    format: str
    """As a spreadsheet writes it."""
    interval: str = ""
    """The 95% interval of an estimate, in words."""
    margin: str = ""
    """The same more briefly, as ± so much, unless it is lopsided."""
    key: str = ""
    """What formulas call it."""
    formula: str = ""
    """How a spreadsheet works it out: `[key]` is a cell, and `[first:last]` a range."""

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


Entry = str | Number


def live(entry: Entry, formula: str = "", key: str = "") -> Entry:
    """The entry as a part of a spreadsheet's sums."""
    return replace(entry, formula=formula, key=key) if isinstance(entry, Number) else entry


def text_and_interval(entry: Entry) -> tuple[str, str]:
    """For a table, in which room is short."""
    return (entry, "") if isinstance(entry, str) else (entry.text, entry.margin or entry.interval)


def whole(value: int) -> Number:
    return Number(number(value), value, "#,##0")


def credits(value: int | Fraction) -> Number:
    return amount(Figure(value))


def amount(figure: Figure, places: int = 2) -> Number:
    """With no decimals if it is whole."""
    if abs(float(figure)) >= TOO_MANY_DIGITS:
        return _number(figure, lambda value: number(value, ".4e"), _SCIENTIFIC)
    if figure.interval or not math.isclose(figure.value, round(figure.value), rel_tol=1e-14):
        return decimal(figure, places)
    return whole(round(figure.value))


def percent(figure: Figure, places: int = 4) -> Number:
    def write(value: float) -> str:
        if _would_vanish(value * 100, places):
            return number(value * 100, ".2e") + "%"
        return number(value, f",.{places}%")

    if _would_vanish(float(figure) * 100, places):
        return _number(figure, write, "0.00E+00")
    return _number(figure, write, f"0.{'0' * places}%", 1.01 * 10.0 ** -(places + 2))


def decimal(figure: Figure, places: int = 2) -> Number:
    write = partial(_digits, places=places)
    if _would_vanish(float(figure), places):
        return _number(figure, write, "0.00E+00")
    return _number(figure, write, f"#,##0.{'0' * places}".rstrip("."), 10.0**-places)


def one_in(chance: Figure) -> Entry:
    """The N of “1 in N”."""
    if not chance.value:
        return NOTHING
    spins = 1 / Fraction(chance.value)
    if spins > sys.float_info.max:
        return number(Decimal(spins.numerator) / spins.denominator, ".4e")
    figure = Figure(spins)
    if chance.interval:
        low, high = chance.interval
        figure = Figure(float(spins), (1 / high, 1 / low if low else math.inf))
    if spins >= TOO_MANY_DIGITS:
        return amount(figure)
    return decimal(figure, 2 if spins < 10 else 1 if spins < 10_000 else 0)


def approximate(entry: Entry) -> Entry:
    """For what is neither exact nor sampled."""
    if isinstance(entry, str) or entry.interval:
        return entry
    return replace(entry, text=ABOUT + entry.text, format=f'"{ABOUT}"{entry.format}')


def _number(
    figure: Figure, write: Callable[[float], str], pattern: str, last_digit: float = 0
) -> Number:
    value = float(figure)
    if figure.interval is None:
        return Number(write(value), value, pattern)
    low, high = (write(float(end)) if math.isfinite(end) else "∞" for end in figure.interval)
    interval, margin = tr("{low} to {high}", low=low, high=high), ""
    nearer, further = sorted(abs(end - value) for end in figure.interval)
    if figure.interval == (0, 0):
        interval = tr("never seen")
    elif further <= _LOPSIDED * nearer:
        margin = f"± {write(max(further, last_digit))}"
    return Number(ABOUT + write(value), value, f'"{ABOUT}"{pattern}', interval, margin)


def _digits(value: float, places: int) -> str:
    return number(value, ".2e" if _would_vanish(value, places) else f",.{places}f")


def _would_vanish(value: float, places: int) -> bool:
    return 0 < abs(value) < 10.0**-places
