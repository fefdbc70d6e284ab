"""How guests get in: the address, its QR code, and the switches that share and lock the room."""

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.parts.look import PALE, THEME, draw_panel, draw_sphere, part
from luckyqt.bingo.qt.parts.qr_code import QrCode, as_typed
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting
from luckyqt.widgets.button import GREEN, SLATE

_ADDRESS_STYLE = f"""
QComboBox {{ background: #111f45; color: white; border: 1px solid #111f45; padding-left: 6px }}
QComboBox:focus {{ border-color: white }}
QComboBox::drop-down {{ border: none; width: 0 }}
QComboBox QAbstractItemView {{ background: #111f45; color: white;
    selection-background-color: {THEME.trim}; selection-color: {painting.INK} }}
"""


class Switch(QCheckBox):
    def __init__(self, text: str, note: str, parent: QWidget) -> None:
        super().__init__(text, parent)
        self.setAccessibleDescription(note)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, on = min(self.height(), self.width() * 0.26), self.isChecked()
        track = QRectF(size * 0.1, self.height() / 2 - size * 0.24, size * 0.9, size * 0.48)
        knob = track.center() + QPointF(size * (0.21 if on else -0.21), 0)
        words = QRectF(self.rect()).adjusted(size * 1.14, 0, -size * 0.08, 0)
        lines = (
            (self.text(), -0.2, painting.CREAM, True),
            (self.accessibleDescription(), 0.2, THEME.trim if on else PALE, False),
        )
        with painting.smooth_painter(self) as painter:
            if self.hasFocus():
                ring = painting.inset(QRectF(self.rect()), size * 0.03)
                painting.outline_rounded(painter, ring, size * 0.2, "white", size * 0.04)
            painting.fill_rounded(painter, track, size * 0.24, QColor(GREEN if on else SLATE))
            draw_sphere(painter, knob, size * 0.2, painting.CREAM)
            for text, drop, ink, bold in lines:
                line = words.translated(0, size * drop)
                painting.draw_text(
                    painter,
                    line,
                    text,
                    size * (0.28 if bold else 0.24),
                    ink,
                    painting.Align.AlignLeft,
                    bold,
                )


class _Addresses(QComboBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip():
            event.ignore()  # Letters are the window's keys.
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.count() > 1:
            size = self.height() * 0.16
            tip = QPointF(self.width() - size * 2, self.height() / 2 + size * 0.6)
            with painting.smooth_painter(self) as painter:
                painter.setBrush(QColor(THEME.trim))
                corners = (tip + QPointF(side * size, -size * 1.2) for side in (-1, 1))
                painter.drawPolygon([tip, *corners])


class JoiningPanel(QLabel):
    def __init__(self, copy: QWidget) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._urls: tuple[str, ...] = ()
        self.addresses = _Addresses(self)
        self.addresses.setStyleSheet(_ADDRESS_STYLE)
        self.addresses.setAccessibleName(tr("Address to share"))
        self.addresses.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.code, self.copy = QrCode(), copy
        self.copy.setAccessibleName(tr("Copy the address"))
        for child in (self.code, self.copy):
            child.setParent(self)
        self.share = Switch(tr("Share on the network"), tr("It is not encrypted."), self)
        self.lock = Switch(tr("Lock the room"), tr("Nobody new can join."), self)

    @property
    def url(self) -> str:
        return self._urls[max(0, self.addresses.currentIndex())]

    def show_view(self, view: HostView) -> None:
        if view.urls != self._urls:
            self._urls = view.urls
            self.addresses.clear()
            self.addresses.addItems([*map(as_typed, view.urls)])
        self.code.show_url(self.url)
        heading = tr_count("Join at", "Join at one of {count}", len(view.urls))
        self.setText(heading if view.shared else tr("Only this computer"))
        self.share.setChecked(view.shared)
        self.lock.setChecked(view.locked)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.copy.setGeometry(part(self, 0.72, 0.035, 0.975, 0.22))
        self.addresses.setGeometry(part(self, 0.03, 0.23, 0.97, 0.41))
        self.addresses.setFont(painting.font_of(min(self.height() * 0.11, self.width() * 0.062)))
        self.code.setGeometry(part(self, 0.03, 0.44, 0.34, 0.95))
        self.share.setGeometry(part(self, 0.35, 0.44, 0.98, 0.69))
        self.lock.setGeometry(part(self, 0.35, 0.7, 0.98, 0.95))

    def paintEvent(self, event: QPaintEvent) -> None:
        heading, left = QRectF(part(self, 0.04, 0.04, 0.7, 0.21)), painting.Align.AlignLeft
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            pixels = self.height() * 0.08
            painting.draw_text(painter, heading, self.text().upper(), pixels, THEME.trim, left)
