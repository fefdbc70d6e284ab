"""Choose Paytable: a card for each machine."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import prizes_of
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.registry.discovery import strangers_rules
from luckyqt.ui.dialogs.gallery_odds import GalleryOdds
from luckyqt.ui.session import Session
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets import painting
from luckyqt.widgets.dialogs import Dialog, plain_label, warn
from luckyqt.widgets.marquee import draw_title

_CARD = QSize(300, 250)


class GalleryDialog(Dialog):
    def __init__(self, session: Session, open_file: Callable[[], None], parent: QWidget) -> None:
        super().__init__(tr("Choose Paytable"), parent)
        self._session = session
        columns = 3 if self.screen().availableGeometry().width() >= 1024 else 2
        machines, problems = self._machines()
        shelf = QWidget()
        grid = QGridLayout(shelf)
        grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.cards: dict[str, MachineCard] = {}
        for index, loaded in enumerate(machines):
            card = self.cards[loaded.name] = self._card(loaded)
            card.clicked.connect(partial(self._choose, loaded.name))
            grid.addWidget(card, *divmod(index, columns))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setWidget(shelf)
        self.body.addWidget(scroller, 1)
        hint = tr("Each machine keeps its own credits. You can also drop a .toml file on the game.")
        self.body.addWidget(plain_label("\n".join([*problems, hint])))
        self.add_button(tr("&Open a File…"), self.close).clicked.connect(lambda: open_file())
        if session.loaded:
            self.cards.get(session.loaded.name, scroller).setFocus()
        self.resize_within_screen(columns * (_CARD.width() + 8) + 70, 2 * _CARD.height() + 150)
        odds = GalleryOdds(session.clock, self)
        odds.found.connect(self._show_odds)
        odds.find(loaded.paytable for loaded in machines)

    def _card(self, loaded: Loaded) -> "MachineCard":
        frozen, registry = self._session.frozen, self._session.registry
        card = MachineCard(loaded.paytable, frozen.days.get(loaded.name))
        if (guard := frozen.guard(registry, loaded.name)).is_on:
            with guard.opening():
                card.grab()
        return card

    def _show_odds(self, fingerprint: str, line: str) -> None:
        for card in self.cards.values():
            if card.paytable.fingerprint == fingerprint:
                card.set_odds(line)

    def _machines(self) -> tuple[list[Loaded], list[str]]:
        session, machines, problems = self._session, [], []
        for name in session.registry.paytables:
            try:
                machines.append(session.registry.load(name))
            except LuckyQtError as error:
                problems.append(str(error))
        if session.loaded and session.loaded.name not in session.registry.paytables:
            machines.append(session.loaded)
        return machines, problems

    def _choose(self, name: str) -> None:
        try:
            self._session.choose(name)
        except LuckyQtError as error:
            warn(self, str(error))
        else:
            self.accept()


class MachineCard(QPushButton):
    def __init__(self, paytable: Paytable, froze_on: str | None) -> None:
        super().__init__()
        self.paytable = paytable
        self._sprites = Sprites({} if froze_on else paytable.symbols)
        self._symbols, self._words = _best_symbols(paytable), paytable.description
        if froze_on:
            self._words = tr("It froze LuckyQt on {day}. Choose it to try it again.", day=froze_on)
        self.setMinimumSize(_CARD)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(paytable.name)
        self.set_odds("")

    def set_odds(self, odds: str) -> None:
        self.odds = odds
        facts = (self._words, captions.size(self.paytable), odds)
        self.setAccessibleDescription(" ".join(facts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        paytable, theme = self.paytable, self.paytable.theme
        rect = painting.inset(QRectF(self.rect()), 5)

        def band(top: float, height: float) -> QRectF:
            return QRectF(rect.left() + 14, rect.top() + top, rect.width() - 28, height)

        with painting.smooth_painter(self) as painter:
            if self.hasFocus():
                ring = self.palette().highlight().color()
                painting.outline_rounded(painter, painting.inset(rect, -3), 18, ring, 4)
            face = theme.cabinet if self.underMouse() else painting.darker(theme.cabinet, 0.3)
            painting.draw_plate(painter, rect, theme.trim, face, 3, 16)
            draw_title(painter, band(16, 22), paytable.name, theme.trim)
            reels = band(50, 90)
            painting.draw_plate(painter, reels, theme.trim, theme.reel, 2, 10)
            for index, symbol in enumerate(self._symbols):
                width = reels.width() / len(self._symbols)
                box = QRectF(reels.left() + index * width, reels.top(), width, reels.height())
                self._sprites.draw(painter, symbol, painting.inset(box, 8))
            words = band(144, 48)
            painter.setFont(painting.fitting_font(self._words, words, 13, bold=False))
            painter.setPen(painting.CREAM)
            painter.drawText(
                words, painting.Align.AlignCenter | Qt.TextFlag.TextWordWrap, self._words
            )
            painting.draw_text(
                painter, band(194, 18), captions.size(paytable), 12, painting.CREAM, bold=False
            )
            painting.draw_text(painter, band(212, 18), self.odds, 12, theme.trim)


def _best_symbols(paytable: Paytable) -> list[str]:
    """By the bundled rules alone, as a stranger's might never return."""
    strangers = strangers_rules(paytable)
    rules = [rule for index, rule in enumerate(paytable.rules) if index not in strangers]
    prizes = [prize for rule in rules for prize in prizes_of(paytable, rule)]
    prizes.sort(key=lambda prize: -prize.credits)
    ranked = [*(symbol for prize in prizes for symbol in prize.symbols), *paytable.symbols]
    return [symbol for symbol in dict.fromkeys(ranked) if symbol in paytable.symbols][:3]
