"""The cards of the lobby: one for each machine, even if it cannot be opened."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton

from luckyqt.engine.paytable import Paytable, Theme
from luckyqt.engine.prizes import prizes_of
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.registry.discovery import strangers_rules
from luckyqt.ui.session import Session
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets import painting
from luckyqt.widgets.marquee import draw_title

CARD_SIZE = QSize(300, 250)
_GREY = Theme(cabinet="#4a4d55", trim="#b4b8c0")
_LONGEST_CAUSE = 240


def card_for(session: Session, loaded: Loaded) -> "MachineCard":
    card = MachineCard(loaded, session.frozen.days.get(loaded.name))
    if (guard := session.frozen.guard(session.registry, loaded.name)).is_on:
        with guard.opening():
            card.grab()
    return card


def froze_on(day: str) -> str:
    return tr("It froze LuckyQt on {day}. Choose it to try it again.", day=day)


class Card(QPushButton):
    focused = Signal()

    def __init__(self, name: str, title: str, theme: Theme) -> None:
        super().__init__()
        self.name, self.title, self._theme = name, title, theme
        self.loaded: Loaded | None = None
        self.is_selected = False
        self.more = _MoreButton(self, theme)
        self.setMinimumSize(CARD_SIZE)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(title)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.more.move(self.width() - self.more.width(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rect = self._theme, painting.inset(QRectF(self.rect()), 5)
        with painting.smooth_painter(self) as painter:
            if self.is_selected:
                ring, width = self.palette().highlight().color(), 4 if self.hasFocus() else 2
                painting.outline_rounded(painter, painting.inset(rect, -3), 18, ring, width)
            face = theme.cabinet if self.underMouse() else painting.darker(theme.cabinet, 0.3)
            painting.draw_plate(painter, rect, theme.trim, face, 3, 16)
            draw_title(painter, self._band(16, 22).adjusted(8, 0, -8, 0), self.title, theme.trim)
            self._draw_face(painter)

    def _draw_face(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _band(self, top: float, height: float) -> QRectF:
        return QRectF(19, 5 + top, self.width() - 38, height)

    def _draw_words(self, painter: QPainter, box: QRectF, words: str) -> None:
        painter.setFont(painting.fitting_font(words, box, 13, bold=False))
        painter.setPen(painting.CREAM)
        painter.drawText(box, painting.Align.AlignCenter | Qt.TextFlag.TextWordWrap, words)


class MachineCard(Card):
    def __init__(self, loaded: Loaded, frozen_day: str | None) -> None:
        paytable = loaded.paytable
        super().__init__(loaded.name, paytable.name, paytable.theme)
        self.loaded, self.paytable = loaded, paytable
        self._sprites = Sprites({} if frozen_day else paytable.symbols)
        self._symbols = _best_symbols(paytable)
        self._words = froze_on(frozen_day) if frozen_day else paytable.description
        self.set_odds("")

    def set_odds(self, odds: str) -> None:
        self.odds = odds
        facts = (self._words, captions.size(self.paytable), odds)
        self.setAccessibleDescription(" ".join(facts))
        self.update()

    def _draw_face(self, painter: QPainter) -> None:
        theme, reels, size = self._theme, self._band(50, 90), captions.size(self.paytable)
        painting.draw_plate(painter, reels, theme.trim, theme.reel, 2, 10)
        for index, symbol in enumerate(self._symbols):
            width = reels.width() / len(self._symbols)
            box = QRectF(reels.left() + index * width, reels.top(), width, reels.height())
            self._sprites.draw(painter, symbol, painting.inset(box, 8))
        self._draw_words(painter, self._band(144, 48), self._words)
        painting.draw_text(painter, self._band(194, 18), size, 12, painting.CREAM, bold=False)
        painting.draw_text(painter, self._band(212, 18), self.odds, 12, theme.trim)


class ClosedCard(Card):
    """For a machine that has gone or is broken. A click tries it again."""

    def __init__(self, name: str, title: str, cause: str) -> None:
        super().__init__(name, title or Path(name).stem, _GREY)
        self._cause = cause[:_LONGEST_CAUSE]
        self.setAccessibleDescription(cause)

    def _draw_face(self, painter: QPainter) -> None:
        self._draw_words(painter, self._band(50, 170), self._cause)


class _MoreButton(QAbstractButton):
    """Three dots on a card's corner: how a mouse picks a machine without playing it."""

    def __init__(self, card: Card, theme: Theme) -> None:
        super().__init__(card)
        self._theme = theme
        self.setFixedSize(28, 28)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName(tr("More for {name}", name=card.title))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, dots, face = (
            painting.inset(QRectF(self.rect()), 2),
            self._theme.trim,
            self._theme.cabinet,
        )
        if self.underMouse():
            dots, face = face, dots
        with painting.smooth_painter(self) as painter:
            painting.fill_rounded(painter, rect, 12, QColor(face))
            painting.outline_rounded(painter, rect, 12, self._theme.trim, 1.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(dots))
            for offset in (-5.5, 0, 5.5):
                painter.drawEllipse(rect.center() + QPointF(offset, 0), 1.8, 1.8)


def _best_symbols(paytable: Paytable) -> list[str]:
    """By the bundled rules alone, as a stranger's might never return."""
    strangers = strangers_rules(paytable)
    rules = [rule for index, rule in enumerate(paytable.rules) if index not in strangers]
    prizes = [prize for rule in rules for prize in prizes_of(paytable, rule)]
    prizes.sort(key=lambda prize: -prize.credits)
    ranked = [*(symbol for prize in prizes for symbol in prize.symbols), *paytable.symbols]
    return [symbol for symbol in dict.fromkeys(ranked) if symbol in paytable.symbols][:3]
