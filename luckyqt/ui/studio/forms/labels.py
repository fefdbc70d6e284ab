"""The Studio's few kinds of text, in colours that follow a light or a dark palette."""

from enum import Enum

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QLabel

from luckyqt.widgets import painting


class Tone(Enum):
    PLAIN = "plain"
    QUIET = "quiet"
    FADED = "faded"
    PROBLEM = "problem"
    WARNING = "warning"


_ON_LIGHT_AND_DARK = {Tone.PROBLEM: ("#b3261e", "#ff9c94"), Tone.WARNING: ("#805600", "#f0c35c")}


def colour_of(tone: Tone) -> QColor:
    palette = QApplication.palette()
    text, paper = palette.windowText().color(), palette.window().color()
    if tone in _ON_LIGHT_AND_DARK:
        return QColor(_ON_LIGHT_AND_DARK[tone][paper.lightness() < text.lightness()])
    return painting.mix(text, paper, {Tone.QUIET: 0.35, Tone.FADED: 0.68}.get(tone, 0))


class Text(QLabel):
    """Plain text, which wraps."""

    def __init__(self, text: str = "", tone: Tone = Tone.PLAIN, scale: float = 1) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.tone = tone
        self.setForegroundRole(QPalette.ColorRole.WindowText)  # Whatever it stands on.
        self.setMinimumWidth(1)  # Or one long word would widen the window.
        if scale != 1:
            font = self.font()
            font.setPointSizeF(scale * font.pointSizeF())
            font.setWeight(QFont.Weight.DemiBold)
            self.setFont(font)
        self.set_tone(tone)

    def set_tone(self, tone: Tone) -> None:
        self.tone, palette = tone, QPalette()
        palette.setColor(QPalette.ColorRole.WindowText, colour_of(tone))
        self.setPalette(palette)

    def say(self, text: str) -> None:
        """It takes no room while it has nothing to say."""
        self.setText(text)
        self.setVisible(bool(text))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._is_off_tone():
            self.set_tone(self.tone)
        super().changeEvent(event)

    def _is_off_tone(self) -> bool:
        return self.palette().windowText().color().rgb() != colour_of(self.tone).rgb()


def heading(text: str) -> Text:
    return Text(text, scale=1.15)


def sentence(text: str) -> str:
    """A problem's cause follows its key in a terminal, but stands alone under a field."""
    return text[:1].upper() + text[1:]
