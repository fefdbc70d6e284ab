"""The cards of the lobby: one for each machine, even if it cannot be opened."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QPushButton

from luckyqt.engine.paytable import Paytable, Theme, jackpots_of
from luckyqt.engine.paytable.translated import own_words
from luckyqt.engine.prizes import prizes_of
from luckyqt.language import number, tr
from luckyqt.registry import Loaded
from luckyqt.registry.discovery import strangers_rules
from luckyqt.storage.standings import Standing
from luckyqt.ui.session import Session
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets import painting
from luckyqt.widgets.marquee import draw_title

CARD_SIZE = QSize(280, 220)
_EDGE = 5
_MOST_SYMBOLS, _MOST_JACKPOTS = 5, 4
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
    """Its face is drawn at about `CARD_SIZE`, and magnified to fit."""

    focused = Signal()

    def __init__(self, name: str, title: str, theme: Theme) -> None:
        super().__init__()
        self.name, self.title, self._theme = name, title, theme
        self.loaded: Loaded | None = None
        self.is_selected = False
        self.more = _MoreButton(self, theme)
        self._body = painting.Layer(self._paint_body)
        self.resize(CARD_SIZE)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(title)

    def prepare(self) -> None:
        """Draw its body now, or all the cards would be drawn in one frame."""
        self._body.of(self)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.more.resize(QSize(26, 26) * self._scale)
        corner = round(10 * self._scale)
        self.more.move(self.width() - self.more.width() - corner, corner)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, trim = self._scale, self._theme.trim
        rect = painting.inset(QRectF(self.rect()), _EDGE * scale)
        with painting.smooth_painter(self) as painter:
            if self.is_selected:
                ring, width = painting.inset(rect, -2.5 * scale), 3 if self.hasFocus() else 1.2
                painting.outline_rounded(painter, ring, 18 * scale, "white", width * scale)
            painter.drawPixmap(0, 0, self._body.of(self))
            if self.underMouse():
                glow = ((0, painting.faded(trim, 0.25)), (1, painting.faded(trim, 0.05)))
                painting.fill_rounded(painter, rect, 16 * scale, painting.downward(rect, *glow))
            self._draw_figures(painter)

    def _paint_body(self, painter: QPainter, rect: QRectF) -> None:
        theme, scale = self._theme, self._scale
        rect = painting.inset(rect, _EDGE * scale)
        face = painting.darker(theme.cabinet, 0.3)
        painting.draw_plate(painter, rect, theme.trim, face, 2.5 * scale, 16 * scale)
        glow = painting.lighter(theme.cabinet, 0.05).lighter(170)
        stops = ((0, glow), (1, painting.faded(glow, 0)))
        halo = painting.outward(self._band(30, 30).center(), rect.width() * 0.5, *stops)
        painting.fill_rounded(painter, painting.inset(rect, 2.5 * scale), 14 * scale, halo)
        sign = self._band(16, 18).adjusted(24 * scale, 0, -24 * scale, 0)
        draw_title(painter, sign, self.title, theme.trim)
        self._draw_face(painter)

    def _draw_face(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _draw_figures(self, painter: QPainter) -> None:
        """What arrives later, over the face."""

    @property
    def _scale(self) -> float:
        return min(self.width() / CARD_SIZE.width(), self.height() / CARD_SIZE.height())

    def _band(self, top: float, height: float) -> QRectF:
        """As on a card of `CARD_SIZE`."""
        side, down = 15 * self._scale, self.height() / CARD_SIZE.height()
        return QRectF(side, top * down, self.width() - 2 * side, height * down)

    def _draw_words(self, painter: QPainter, box: QRectF, words: str, pixels: float) -> None:
        painter.setFont(painting.fitting_font(words, box, pixels * self._scale, bold=False))
        painter.setPen(painting.CREAM)
        painter.drawText(box, painting.Align.AlignCenter | Qt.TextFlag.TextWordWrap, words)


class MachineCard(Card):
    def __init__(self, loaded: Loaded, frozen_day: str | None) -> None:
        paytable = loaded.paytable
        super().__init__(loaded.name, paytable.name, paytable.theme)
        self.loaded = self.machine = loaded
        self.paytable = paytable
        self._sprites = Sprites({} if frozen_day else paytable.symbols)
        self._symbols = _best_symbols(paytable)
        self._words = froze_on(frozen_day) if frozen_day else paytable.description
        self.standing: Standing | str = ""
        """Or why there is none."""
        self.set_odds("")

    def set_odds(self, odds: str) -> None:
        self.odds = odds
        self._refresh()

    def set_standing(self, standing: Standing | str) -> None:
        self.standing = standing
        self._refresh()

    def _refresh(self) -> None:
        wallet = [f"{caption}: {value}." for row in self._meters() for caption, value in row]
        if isinstance(self.standing, str):
            wallet = [self.standing]
        facts = (self._words, *wallet, captions.size(self.paytable), self.odds)
        self.setAccessibleDescription(" ".join(filter(None, facts)))
        self.update()

    def _meters(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """The player's own, and the jackpots with the largest first."""
        if isinstance(standing := self.standing, str):
            return [], []
        best = "…" if standing.best_win is None else number(standing.best_win)
        jackpots = sorted(standing.jackpots.items(), key=lambda item: -item[1])
        own = [(tr("Credits"), number(standing.balance)), (tr("Best win"), best)]
        # Not `shown_name`, which would run a stranger's features.
        return own, [(own_words(self.paytable, name), number(n)) for name, n in jackpots]

    @property
    def _has_a_row_of_jackpots(self) -> bool:
        return len(jackpots_of(self.paytable)) > 1

    def _draw_face(self, painter: QPainter) -> None:
        theme, scale = self._theme, self._scale
        height = (72 if self._words else 106) - 33 * self._has_a_row_of_jackpots
        reels = self._band(41, height)
        painting.fill_rounded(painter, reels, 9 * scale, painting.metal(reels, theme.trim))
        reels = painting.inset(reels, 2 * scale)
        symbols = self._symbols[: max(3, int(reels.width() / reels.height()))]
        shade = painting.darker(theme.reel, 0.45)
        drum = painting.downward(
            reels, (0, shade), (0.3, theme.reel), (0.7, theme.reel), (1, shade)
        )
        painting.fill_rounded(painter, reels, 7 * scale, drum)
        for index, symbol in enumerate(symbols):
            width = reels.width() / len(symbols)
            box = QRectF(reels.left() + index * width, reels.top(), width, reels.height())
            if index:
                seam = QRectF(box.left() - scale / 2, box.top(), scale, box.height())
                painter.fillRect(seam, painting.faded(theme.trim, 0.55))
            self._sprites.draw(painter, symbol, painting.inset(box, 3 * scale))
        self._draw_words(painter, self._band(42 + height, 40), self._words, 12)

    def _draw_figures(self, painter: QPainter) -> None:
        own, jackpots = self._meters()
        if isinstance(self.standing, str):
            self._draw_words(painter, self._band(155, 34), self.standing, 12)
        elif self._has_a_row_of_jackpots:
            self._draw_meters(painter, self._band(122, 31), [], jackpots[:_MOST_JACKPOTS])
            self._draw_meters(painter, self._band(155, 34), own, [])
        else:
            self._draw_meters(painter, self._band(155, 34), own, jackpots)
        odds = self._band(191, 16)
        painting.draw_text(painter, odds, self.odds, 11 * self._scale, painting.CREAM, bold=False)

    def _draw_meters(
        self,
        painter: QPainter,
        row: QRectF,
        own: list[tuple[str, str]],
        jackpots: list[tuple[str, str]],
    ) -> None:
        scale, trim = self._scale, self._theme.trim
        width = (row.width() + 4 * scale) / max(1, len(own) + len(jackpots))
        for index, (caption, value) in enumerate(own + jackpots):
            box = QRectF(row.left() + index * width, row.top(), width - 4 * scale, row.height())
            if index < len(own):
                dim, bright = QColor(painting.CREAM), painting.lighter(trim, 0.25)
                well = painting.darker(self._theme.cabinet, 0.82)
                painting.draw_plate(
                    painter, box, painting.darker(trim, 0.3), well, scale, 6 * scale
                )
            else:
                dim = bright = QColor(painting.INK)
                gold = painting.downward(box, (0, "#fff3b8"), (1, "#f0b42c"))
                painting.fill_rounded(painter, box, 6 * scale, gold)
            box.adjust(2 * scale, 2 * scale, -2 * scale, -scale)
            split = box.height() * 0.4
            above, below = box.adjusted(0, 0, 0, split - box.height()), box.adjusted(0, split, 0, 0)
            painting.draw_text(painter, above, caption, 10 * scale, dim, bold=False)
            painting.draw_text(painter, below, value, 16 * scale, bright)


class ClosedCard(Card):
    """For a machine that has gone or is broken. A click tries it again."""

    def __init__(self, name: str, title: str, cause: str) -> None:
        super().__init__(name, title or Path(name).stem, _GREY)
        self._cause = cause[:_LONGEST_CAUSE]
        self.setAccessibleDescription(cause)

    def _draw_face(self, painter: QPainter) -> None:
        self._draw_words(painter, self._band(44, 160), self._cause, 13)


class _MoreButton(QAbstractButton):
    """Three dots on a card's corner: how a mouse picks a machine without playing it."""

    def __init__(self, card: Card, theme: Theme) -> None:
        super().__init__(card)
        self._theme = theme
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAccessibleName(tr("More for {name}", name=card.title))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, dots = QRectF(self.rect()), painting.faded(self._theme.trim, 0.8)
        with painting.smooth_painter(self) as painter:
            if self.underMouse():
                painting.fill_rounded(painter, rect, rect.width() / 2, QColor(self._theme.trim))
                dots = QColor(self._theme.cabinet)
            painter.setBrush(dots)
            for offset in (-0.22, 0, 0.22):
                radius, away = rect.width() * 0.07, QPointF(0, rect.width() * offset)
                painter.drawEllipse(rect.center() + away, radius, radius)


def _best_symbols(paytable: Paytable) -> list[str]:
    """By the bundled rules alone, as a stranger's might never return."""
    strangers = strangers_rules(paytable)
    rules = [rule for index, rule in enumerate(paytable.rules) if index not in strangers]
    prizes = [prize for rule in rules for prize in prizes_of(paytable, rule)]
    prizes.sort(key=lambda prize: -prize.credits)
    ranked = [*(symbol for prize in prizes for symbol in prize.symbols), *paytable.symbols]
    return [symbol for symbol in dict.fromkeys(ranked) if symbol in paytable.symbols][
        :_MOST_SYMBOLS
    ]
