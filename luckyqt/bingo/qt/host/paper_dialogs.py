"""The dialogs that print paper cards and check them."""

from pathlib import Path

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSpinBox, QWidget

from luckyqt.bingo.game.cards import MAX_PAPER_CARDS, new_set_code, paper_card, winning_squares
from luckyqt.bingo.game.views import HostView, Winner
from luckyqt.bingo.qt.card import CardWidget
from luckyqt.bingo.qt.display import THEME
from luckyqt.bingo.qt.host.paper_pdf import CARDS_ON_A_PAGE, write_cards
from luckyqt.language import tr, tr_count
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label
from luckyqt.widgets.information import InformationArea

_MAX_IN_A_FILE = 1_000


class PaperDialog(Dialog):
    """A form that begins with the set code."""

    code_used = Signal(str)

    def __init__(self, title: str, set_code: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.code = QLineEdit(set_code)
        letters = QRegularExpression("[A-Za-z0-9]{0,12}")
        self.code.setValidator(QRegularExpressionValidator(letters, self))
        self.form = QFormLayout()
        self.form.addRow(tr("&Set code:"), self.code)
        self.body.addLayout(self.form)
        self.setMinimumWidth(380)

    @property
    def set_code(self) -> str:
        return self.code.text().upper()

    def add_number(self, label: str, maximum: int) -> QSpinBox:
        box = QSpinBox(minimum=1, maximum=maximum)
        self.form.addRow(label, box)
        return box


class PrintDialog(PaperDialog):
    saved = Signal(str)

    def __init__(self, set_code: str, parent: QWidget) -> None:
        super().__init__(tr("Print Paper Cards"), set_code or new_set_code(), parent)
        self.first = self.add_number(tr("&First card:"), MAX_PAPER_CARDS)
        self.count = self.add_number(tr("&How many:"), _MAX_IN_A_FILE)
        self.count.setValue(10 * CARDS_ON_A_PAGE)
        self.first.valueChanged.connect(
            lambda first: self.count.setMaximum(min(_MAX_IN_A_FILE, MAX_PAPER_CARDS + 1 - first))
        )
        note = tr("The same code and number always give the same card, so cards can be used again.")
        self.body.addWidget(plain_label(note))
        self.add_button(tr("&New Set Code"), lambda: self.code.setText(new_set_code()))
        save = self.add_button(tr("Save &PDF…"), self._choose_file)
        save.setDefault(True)
        self.code.textChanged.connect(lambda text: save.setEnabled(bool(text)))
        self.count.setFocus()

    def _choose_file(self) -> None:
        name = f"bingo-{self.set_code}.pdf"
        choose_file(self, tr("Save Paper Cards"), {"pdf": tr("PDF files")}, self._save, name)

    def _save(self, path: Path) -> None:
        first = self.first.value()
        write_cards(path, self.set_code, range(first, first + self.count.value()))
        self.saved.emit(path.name)
        self.code_used.emit(self.set_code)
        self.accept()


class CheckDialog(PaperDialog):
    """Winning cards are gathered, so that all who shouted on one ball share the win."""

    def __init__(self, set_code: str, view: HostView, parent: QWidget) -> None:
        super().__init__(tr("Check a Paper Card"), set_code, parent)
        self._view = view
        self._checked: tuple[str, int] | None = None
        self.winners: dict[tuple[str, int], Winner] = {}
        self.number = self.add_number(tr("Card &number:"), MAX_PAPER_CARDS)
        self.card = CardWidget(paper_card(set_code, 1), markable=False)
        self.card.setMinimumSize(200, 240)
        policy = self.card.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.card.setSizePolicy(policy)
        self.verdict = InformationArea(THEME.trim)
        self.verdict.setFixedHeight(64)
        self.verdict.setWordWrap(True)
        self.verdict.setText(tr("Calling is paused. Type the card's number and press Enter."))
        self.body.addWidget(self.verdict)
        self.body.addWidget(self.card, 1)
        self.card.hide()
        self.add_button(tr("Chec&k"), self._check).setDefault(True)
        self._declare = self.add_button(_declare_text(1), self.accept)
        self._declare.setEnabled(False)
        self.resize_within_screen(440, 570)
        self.code.setFocus()
        if set_code:
            self._ask_for_number()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.focusWidget() is self.code and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._ask_for_number()  # Checking now would judge a card that nobody has named.
        else:
            super().keyPressEvent(event)

    def _ask_for_number(self) -> None:
        self.number.setFocus()
        self.number.selectAll()

    def show_view(self, view: HostView) -> None:
        earlier, self._view = self._view, view
        if view.game != earlier.game:
            self.reject()
        elif view.balls != earlier.balls and self._checked:  # A ball was already on its way.
            self._judge(*self._checked)

    def _check(self) -> None:
        if not self.set_code:
            self.verdict.say(tr("Type the set code, which is printed on each card."))
            return
        self._checked = (self.set_code, self.number.value())
        self._judge(*self._checked)
        self._ask_for_number()
        self.code_used.emit(self.set_code)

    def _judge(self, set_code: str, number: int) -> None:
        card, name = paper_card(set_code, number), tr("Card {number}", number=number)
        squares = winning_squares(card, self._view.balls, self._view.pattern)
        earlier, self.card = self.card, CardWidget(card, markable=False)
        self.card.setMinimumSize(earlier.minimumSize())
        self.card.show_marks(self._view.balls, squares)
        self.body.replaceWidget(earlier, self.card)
        earlier.deleteLater()
        if squares:
            self.winners[set_code, number] = Winner(name, card)
            verdict = tr("Card {number} wins!", number=number)
        else:
            verdict = tr("Card {number} has not won.", number=number)
        if self.winners:
            names = ", ".join(winner.name for winner in self.winners.values())
            verdict += " " + tr("To declare: {names}.", names=names)
            self._declare.setEnabled(True)
            self._declare.setText(_declare_text(len(self.winners)))
        self.verdict.say(verdict)


def _declare_text(winners: int) -> str:
    return tr_count("&Declare Winner", "&Declare {count} Winners", winners)
