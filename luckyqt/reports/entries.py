"""How a figure is written in a report. `str(entry)` is the text to show."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from luckyqt.language import number, tr
from luckyqt.odds.figures import Figure

ABOUT = "≈ "


@dataclass(frozen=True)
class Number:
    text: str
    value: int | float
    format: str
    """As a spreadsheet writes it."""
    interval: str = ""
    """The 95% interval of an estimate, in words."""

    def __str__(self) -> str:
        return f"{self.text} ({self.interval})" if self.interval else self.text


Entry = str | Number


def whole(value: int) -> Number:
    return Number(number(value), value, "#,##0")


def credits(value: int | Fraction) -> Number:
    return whole(value) if isinstance(value, int) else decimal(Figure(value))


def percent(figure: Figure, places: int = 4) -> Number:
    def write(value: float) -> str:
        if _would_vanish(value * 100, places):
            return number(value * 100, ".2e") + "%"
        return number(value, f",.{places}%")

    is_tiny = _would_vanish(float(figure) * 100, places)
    return _number(figure, write, "0.00E+00" if is_tiny else f"0.{'0' * places}%")


def decimal(figure: Figure, places: int = 2) -> Number:
    is_tiny = _would_vanish(float(figure), places)
    pattern = "0.00E+00" if is_tiny else f"#,##0.{'0' * places}"
    return _number(figure, lambda value: _digits(value, places), pattern)


def one_in(chance: Figure) -> Entry:
    """The N of “1 in N”."""
    if not chance.value:
        return "–"
    if chance.interval:
        low, high = chance.interval
        return decimal(Figure(1 / float(chance), (1 / high, 1 / low if low else float("inf"))), 1)
    spins = 1 / Fraction(chance.value)
    # A float would show digits that are not true.
    return whole(round(spins)) if spins > 10**12 else decimal(Figure(spins), 1)


def approximate_percent(value: float) -> Number:
    return Number(ABOUT + number(value, ",.1%"), value, f'"{ABOUT}"0.0%')


def _number(figure: Figure, write: Callable[[float], str], pattern: str) -> Number:
    value = float(figure)
    if figure.interval is None:
        return Number(write(value), value, pattern)
    low, high = (write(float(end)) for end in figure.interval)
    interval = tr("{low} to {high}", low=low, high=high)
    return Number(ABOUT + write(value), value, f'"{ABOUT}"{pattern}', interval)


def _digits(value: float, places: int) -> str:
    return number(value, ".2e" if _would_vanish(value, places) else f",.{places}f")


def _would_vanish(value: float, places: int) -> bool:
    return 0 < value < 10.0**-places
