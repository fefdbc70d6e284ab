"""The window for a second screen. It has no controls, and shows nobody's warnings."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from luckyqt.bingo.cards.bundled_patterns import pattern_title
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.parts import words
from luckyqt.bingo.qt.parts.ball import BallDisplay
from luckyqt.bingo.qt.parts.board import Board, LastCalls
from luckyqt.bingo.qt.parts.card_rack import CardRack, Exhibit, winning_cards
from luckyqt.bingo.qt.parts.goal import GoalSign
from luckyqt.bingo.qt.parts.look import PALE, THEME, Backdrop, Places, draw_panel, part
from luckyqt.bingo.qt.parts.qr_code import QrCode, as_typed
from luckyqt.bingo.qt.parts.window import fill_screen
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import resize_within_screen
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee

_MAX_CARDS = 4
_MAX_RESULTS = 10


class Invitation(QLabel):
    """The QR code, beside the address to type, or else why nobody can join."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.code = QrCode()
        self.code.setParent(self)
        self._note = self._obstacle = ""

    def show_view(self, view: HostView, url: str) -> None:
        self.code.show_url(url)
        self._note = tr_count(
            "{count} player has joined", "{count} players have joined", len(view.seats)
        )
        self._obstacle = "" if view.shared else tr("Not yet open to phones")
        if view.locked:
            self._obstacle = tr("The room is locked")
        self.code.setVisible(not self._obstacle)
        self.setText(f"{self._obstacle or as_typed(url)}. {self._note}")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.code.setGeometry(part(self, 0.04, 0.05, 0.6, 0.78))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = min(self.height(), self.width() * 0.62)
        lines = [
            (tr("Scan to play"), 0.07, 0.35, 0.11, THEME.trim),
            (tr("Use the host’s Wi\u2011Fi"), 0.36, 0.56, 0.058, painting.CREAM),
            (self._note, 0.57, 0.77, 0.058, PALE),
        ]
        if self._obstacle:
            lines = [
                (self._obstacle, 0.15, 0.62, 0.14, THEME.trim),
                (self._note, 0.64, 0.82, 0.07, painting.CREAM),
            ]
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            for text, top, bottom, pixels, ink in lines:
                band = QRectF(part(self, 0.03 if self._obstacle else 0.61, top, 0.97, bottom))
                painting.draw_wrapped(painter, band, text, size * pixels, ink)
            if not self._obstacle:
                foot = QRectF(part(self, 0.04, 0.8, 0.96, 0.97))
                painting.draw_text(painter, foot, as_typed(self.code.url), size * 0.12, "white")


class RollOfHonour(QLabel):
    """The last winners of the evening."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)

    def show_view(self, view: HostView) -> None:
        won = [result for result in view.results if result.winners][-_MAX_RESULTS:]
        lines = (f"{words.winners_of(r)} · {r.prize or pattern_title(r.pattern)}" for r in won)
        self.setText("\n".join([tr("Winners").upper(), *lines] if won else [tr("Good night")]))

    def paintEvent(self, event: QPaintEvent) -> None:
        heading, *lines = self.text().splitlines() or [""]
        room = QRectF(part(self, 0.04, 0.05, 0.96, 0.95))
        step = room.height() / max(5, len(lines) + 1)
        top = room.center().y() - step * (len(lines) + 1) / 2
        row = QRectF(0, 0, room.width(), step * 0.85)
        fonts = (painting.fitting_font(line, row, step * 0.45) for line in lines)
        pixels = min((font.pixelSize() for font in fonts), default=0)
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            band = QRectF(room.left(), top, room.width(), step)
            painting.draw_text(painter, band, heading, step * 0.6, THEME.trim)
            for line in lines:
                band.translate(0, step)
                painting.draw_wrapped(painter, band, line, pixels, "white")


class AudienceWindow(Backdrop):
    def __init__(self, clock: Clock, reduced_motion: Callable[[], bool], host: QWidget) -> None:
        super().__init__()
        self._host = host
        self.setWindowTitle(tr("LuckyQt Bingo Audience"))
        self.setMinimumSize(480, 300)
        self.marquee = Marquee("", THEME, clock)
        self.ball, self.goal = BallDisplay(clock, reduced_motion), GoalSign()
        self.board, self.last_calls = Board(), LastCalls()
        self.rack, self.invitation, self.roll = CardRack(), Invitation(), RollOfHonour()
        self.information = InformationArea(THEME.trim, text_share=0.3)
        self.adopt(self.marquee, self.ball, self.goal, self.board, self.last_calls)
        self.adopt(self.rack, self.invitation, self.roll, self.information)
        resize_within_screen(self, 1024, 576)

    def open(self) -> None:
        """It fills another screen than the host's, if there is one."""
        others = [
            screen for screen in QGuiApplication.screens() if screen is not self._host.screen()
        ]
        if others and not self.isVisible():
            self.setScreen(others[0])
            self.move(others[0].geometry().topLeft())
            fill_screen(self, True)
        self.show()
        self.raise_()

    def show_view(self, view: HostView, url: str) -> None:
        self.marquee.setText(words.title_of(view))
        for widget in (self.ball, self.goal, self.board, self.last_calls, self.roll):
            widget.show_view(view)
        self.invitation.show_view(view, url)
        self.rack.exhibit(_exhibits(view))
        self.information.setText(_news(view))
        self.place(self._places_for(view))

    def _places_for(self, view: HostView) -> Places:
        card = self.rack.cards[0] if self.rack.cards else None
        top: Places = {self.marquee: (0, 0, 100, 12)}
        if not (view.is_in_play or view.phase == "over"):
            is_closed, split = view.phase == "closed", 40 if card else 34
            return {
                **top,
                self.rack if card else self.ball: (0, 12, split, 100 if is_closed else 66),
                **({} if is_closed else {self.goal: (0, 66, split, 100)}),
                self.roll if is_closed else self.invitation: (split, 12, 100, 85),
                self.information: (split, 85, 100, 100),
            }
        if card and card.aspect < 1:
            return {
                **top,
                self.rack: (0, 12, 42, 100),
                self.information: (42, 12, 100, 32),
                self.goal: (42, 32, 100, 58),
                self.board: (42, 58, 100, 100),
            }
        if card:
            return {
                **top,
                self.rack: (0, 12, 64, 64),
                self.information: (64, 12, 100, 36),
                self.goal: (64, 36, 100, 64),
                self.board: (0, 64, 100, 100),
            }
        return {
            **top,
            self.goal: (0, 12, 38, 50),
            self.ball: (38, 12, 62, 50),
            self.information if self.information.text() else self.last_calls: (62, 12, 100, 50),
            self.board: (0, 50, 100, 100),
        }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_F11, Qt.Key.Key_Escape):
            fill_screen(self, None if event.key() == Qt.Key.Key_F11 else False)
        else:  # The host cannot tell which window has the focus when it is behind them.
            self._host.keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        fill_screen(self)


def _exhibits(view: HostView) -> list[Exhibit]:
    if checked := view.checked_card:
        return [Exhibit(checked.name, checked.card, view.pattern, view.balls)]
    # A countdown needs the place.
    if not view.result or view.phase in ("countdown", "checking"):
        return []
    return winning_cards(view.result, names_alone=len(view.result.winners) > 1)[:_MAX_CARDS]


def _news(view: HostView) -> str:
    """Empty while balls are being called."""
    if checked := view.checked_card:
        if view.pattern.winning_squares(checked.card, view.balls):
            return tr("Bingo! {name} has won.", name=checked.name)
        return tr("Card {number} has not won yet.", number=checked.number)
    if view.phase == "checking":
        return tr("Bingo has been called! If you have it too, say so now.")
    if view.mode == "paper":
        return tr("The host is checking a card.")
    if view.result and (view.result.winners or view.phase != "closed"):
        return words.outcome(view.result)
    if view.paused:
        return tr("The host has paused the game.")
    if view.phase == "closed":
        return tr("There are no more games.")
    return "" if view.is_in_play else words.goal(view)
