"""The colours that a window's menus and dialogs take from its cabinet."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMainWindow, QWidget

from luckyqt.widgets.painting import CREAM, INK, Colour, darker, lighter, mix

_BRIGHTEST_BODY, _DIMMEST_TRIM = 0.035, 0.45
_STRONGEST_HUE = 0.75

# This alone is parsed before the first paint, so it is kept short.
_MENU_BAR = """
QMenuBar { background: %(well)s; color: %(text)s; border: none; padding: 1px 4px }
QMenuBar::item { background: none; padding: 3px 10px; border-radius: 4px }
QMenuBar::item:selected, QMenuBar::item:pressed { background: %(trim)s; color: %(ink)s }
"""


class Look:
    """Light on dark, in the hues of a cabinet. They may be any, so they are made readable."""

    def __init__(self, cabinet: str, trim: str) -> None:
        self.body = _within(QColor(cabinet), 0, _BRIGHTEST_BODY)
        self.trim = _within(QColor(trim), _DIMMEST_TRIM, 1)
        self.well = darker(self.body, 0.66)
        """Of fields, lists and charts."""
        self.stripe = mix(self.well, CREAM, 0.05)
        self.raised = lighter(self.body, 0.1)
        self.edge = mix(self.body, self.trim, 0.5)
        self.text, self.ink = QColor(CREAM), QColor(INK)
        self.quiet = mix(CREAM, self.body, 0.22)
        self.disabled = mix(CREAM, self.body, 0.55)

    def names(self) -> dict[str, str]:
        """Each colour as `#rrggbb`, for a style sheet."""
        return {role: colour.name() for role, colour in vars(self).items()}

    def menu_bar_sheet(self) -> str:
        return _MENU_BAR % self.names()


def look_of(widget: QWidget | None) -> Look | None:
    """That of the main window which `widget` is in, or opens over. A native tool has none."""
    while widget is not None and not isinstance(widget, QMainWindow):
        widget = widget.parentWidget()
    return getattr(widget, "look", None)


def luminance(colour: Colour) -> float:
    """From 0 to 1, as the Web Content Accessibility Guidelines define it."""
    rgb = QColor(colour)
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (rgb.redF(), rgb.greenF(), rgb.blueF())
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _within(colour: QColor, dimmest: float, brightest: float) -> QColor:
    """The nearest shade of the same hue."""
    hue, lightness = colour.hslHueF(), colour.lightnessF()
    saturation = min(colour.hslSaturationF(), _STRONGEST_HUE)
    while not dimmest <= (found := luminance(colour)) <= brightest + 1e-6:
        lightness = min(1, max(0, lightness + (0.02 if found < dimmest else -0.02)))
        colour = QColor.fromHslF(hue, saturation, lightness).toRgb()
    return colour
