"""A large, glossy cabinet button. One that is checkable has a lamp."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QPushButton

from luckyqt.widgets import painting

RED, GREEN, BLUE, AMBER, SLATE = "#c81e33", "#168a3a", "#1f62c4", "#b85f06", "#5b5470"
VIOLET, TEAL = "#7a35b8", "#0b7f86"
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CabinetButton(QPushButton):
    def __init__(self, text: str, colour: str, trim: str, key: str = "") -> None:
        super().__init__(text)
        self._colour, self._trim, self._key = colour, trim, key
        self._looks = {on: painting.Layer(partial(self._paint, on)) for on in (False, True)}
        # A click leaves the focus on the reels, so that Space goes on working them.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleDescription(key)

    def event(self, event: QEvent) -> bool:
        # With the focus here, the keys that press a button are not the window's shortcuts.
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and cast(QKeyEvent, event).key() in (Qt.Key.Key_Space, *_ENTER_KEYS):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def picture(self, enabled: bool) -> QPixmap:
        state = (self.isDown(), self.underMouse()) if enabled else ()
        return self._looks[enabled].of(
            self, (self.text(), self.hasFocus(), self.isChecked(), state)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self.picture(self.isEnabled()))

    def _paint(self, enabled: bool, painter: QPainter, rect: QRectF) -> None:
        size = min(self.height(), self.width() * 0.6)
        rim = painting.inset(rect, size * 0.06)
        colour, trim, ink = QColor(self._colour), QColor(self._trim), QColor("white")
        if not enabled:
            colour, trim = painting.mix(colour, "#2a2428", 0.85), painting.mix(trim, "#3a3436", 0.7)
            ink = QColor("#968c90")
        elif self.isDown():
            colour = painting.darker(colour, 0.25)
        elif self.underMouse():
            colour = colour.lighter(125)
        base = painting.inset(rim, size * 0.04)
        travel = size * 0.06
        cap = base.adjusted(0, 0, 0, -travel).translated(0, travel if self.isDown() else 0)
        shine = painting.inset(cap, size * 0.04).adjusted(0, 0, 0, -cap.height() * 0.5)
        if self.hasFocus():
            ring = painting.inset(rect, size * 0.02)
            painting.outline_rounded(painter, ring, size * 0.28, "white", size * 0.04)
        painting.fill_rounded(painter, rim, size * 0.24, painting.metal(rim, trim))
        painting.fill_rounded(painter, base, size * 0.2, painting.darker(colour, 0.65))
        face = painting.downward(cap, (0, colour.lighter(115)), (1, painting.darker(colour, 0.25)))
        painting.fill_rounded(painter, cap, size * 0.2, face)
        gloss = ((0, painting.faded(ink, 0.35)), (1, painting.faded(ink, 0.03)))
        painting.fill_rounded(painter, shine, size * 0.16, painting.downward(shine, *gloss))
        words = cap.adjusted(size * 0.08, 0, -size * 0.08, 0)
        text, pixels = self.text().upper(), size * 0.27
        wraps = " " in text and painting.width_of(text, pixels * 0.7) > words.width()
        if self._key:
            hint = words.adjusted(0, words.height() * 0.66, 0, -size * 0.02)
            faint = painting.faded(ink, 0.85)
            painting.draw_text(painter, hint, self._key, max(8, size * 0.16), faint, bold=False)
            words.setBottom(hint.top() + (size * 0.02 if wraps else size * 0.07))
        if wraps:
            painting.draw_wrapped(painter, words, text.replace(" · ", " "), pixels * 0.8, ink)
        else:
            painting.draw_text(painter, words, text, pixels, ink)
        if self.isCheckable():
            on = self.isChecked()
            spot = rect.translated(-size * 0.28, size * 0.18).center()
            painting.draw_bulb(painter, spot, size * 0.07, "#7dff6b" if on else "#403830", on)
