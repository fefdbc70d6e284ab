"""The dialog that checks paper cards. It gathers the winners, so that all share the win."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QWidget,
)

from luckyqt.bingo.cards.paper import as_runs, cards_that_have_won, numbers_in, paper_card
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.game.evening import PaperCard
from luckyqt.bingo.game.seats import LONGEST_NAME, plain_text
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.paper.set_code import SetCodeField
from luckyqt.bingo.qt.parts import words
from luckyqt.bingo.qt.parts.card_rack import CardRack, Exhibit
from luckyqt.bingo.qt.parts.fields import ignore_double_clicks
from luckyqt.bingo.qt.parts.look import THEME
from luckyqt.language import tr, tr_count
from luckyqt.widgets.dialogs import Dialog, confirm, plain_label
from luckyqt.widgets.information import InformationArea


def paper_news(won: Sequence[int], claimed: Sequence[PaperCard]) -> str:
    if not won:
        return tr("No printed card has won.")
    taken = {card.number for card in claimed}
    listed = words.listed([str(number) for number in won if number not in taken])
    return tr("Bingo on paper, not yet claimed: {numbers}", numbers=listed) if listed else ""


class CheckDialog(Dialog):
    set_used = Signal(str, object)
    card_shown = Signal(object)
    winners_changed = Signal(object)

    def __init__(
        self,
        set_code: str,
        printed: Callable[[str], frozenset[int]],
        view: HostView,
        parent: QWidget,
    ) -> None:
        super().__init__(tr("Check a Paper Card"), parent)
        self._view, self._winners = view, view.paper_winners
        self._declared = {won.card for won in view.paper_winners if view.phase == "checking"}
        """Before this check, in the same win."""
        self._checked: PaperCard | None = None
        self.code = SetCodeField(set_code)
        self.printed = QLineEdit(as_runs(printed(set_code)), placeholderText=tr("Such as 1-40"))
        self.number = QLineEdit()
        self.number.setValidator(
            QRegularExpressionValidator(QRegularExpression("[0-9]{0,6}"), self)
        )
        self.list = QListWidget()
        self.holder = QLineEdit(maxLength=LONGEST_NAME)
        self._take_off = QPushButton(tr("&Take Off the List"), autoDefault=False)
        self.news, self.rack = plain_label(), CardRack()
        self.verdict = InformationArea(THEME.trim)
        self.verdict.setText(tr("Calling waits. Type the card’s number and press Enter."))
        self._lay_out()
        self.add_button(tr("Chec&k"), self._check).setDefault(True)
        self._declare = self.add_button("", self._declare_the_list)
        self.code.textEdited.connect(
            lambda: self.printed.setText(as_runs(printed(self.code.set_code)))
        )
        self.printed.textChanged.connect(self._show_news)
        self.list.currentRowChanged.connect(self._show_holder)
        self.holder.textEdited.connect(self._name_the_holder)
        ignore_double_clicks(self._take_off)
        self._take_off.clicked.connect(self._take_off_the_list)
        self._show_winners(0)
        self.resize_within_screen(760, 500)
        self._ask_for_what_is_missing()

    def _lay_out(self) -> None:
        form, columns = QFormLayout(), QHBoxLayout()
        form.addRow(tr("&Set code:"), self.code)
        form.addRow(tr("Cards &printed:"), self.printed)
        form.addRow(tr("Card &number:"), self.number)
        form.addRow(self.news)
        form.addRow(tr("&Winners:"), self.list)
        form.addRow(tr("Winner’s na&me:"), self.holder)
        form.addRow("", self._take_off)
        columns.addLayout(form, 1)
        columns.addWidget(self.rack, 1)
        self.verdict.setFixedHeight(64)
        self.body.addWidget(self.verdict)
        self.body.addLayout(columns, 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.focusWidget() is self.number:
            self._check()
        elif isinstance(button := self.focusWidget(), QPushButton):
            button.click()
        else:
            self._ask_for_what_is_missing()

    def _ask_for_what_is_missing(self) -> None:
        field = next((own for own in (self.code, self.printed) if not own.text()), self.number)
        field.setFocus()
        field.selectAll()

    def show_view(self, view: HostView) -> None:
        earlier, self._view = self._view, view
        if (view.game, view.stage, view.is_in_play) != (earlier.game, earlier.stage, True):
            self.done(0)  # It ended before the game heard of this check.
        elif view.balls != earlier.balls and self._checked:  # A ball was already on its way.
            self._judge(self._checked)
        self._show_news()

    def _show_news(self) -> None:
        view, lines = self._view, []
        with suppress(BingoError):
            if self.code.set_code and (printed := numbers_in(self.printed.text())):
                won = cards_that_have_won(self.code.set_code, printed, view.pattern, view.balls)
                lines.append(paper_news(won, self._winners))
        if view.claimants:
            lines.append(tr("Claimed on a device: {names}", names=words.listed(view.claimants)))
        self.news.setText("\n".join(filter(None, lines)))
        count = len(self._winners) + len(view.claimants) if self._winners else 1
        self._declare.setText(tr_count("&Declare Winner", "&Declare {count} Winners", count))

    def _declare_the_list(self) -> None:
        if self.number.isModified() and self.number.text():  # Typed, and not yet entered.
            self._check()  # The host sees its verdict before anything is final.
        else:
            self.accept()

    def _check(self) -> None:
        self.number.setModified(False)
        try:
            self._judge(self._card_asked_for())
        except BingoError as error:
            self._show_card(None)
            self.verdict.say(str(error))
        self._ask_for_what_is_missing()

    def _card_asked_for(self) -> PaperCard:
        code, printed = self.code.set_code, numbers_in(self.printed.text())
        if not code:
            raise BingoError(tr("Type the set code, which is printed on each card."))
        if not printed:
            raise BingoError(tr("Type which cards of set {code} were printed.", code=code))
        self.set_used.emit(code, printed)
        if not self.number.text():
            raise BingoError(tr("Type the card’s number."))
        if (number := int(self.number.text())) not in printed:
            raise BingoError(tr("Card {number} was never printed.", number=number))
        card = PaperCard(code, number, paper_card(code, number, self._view.plan.variant))
        return next((won for won in self._winners if won.card == card.card), card)

    def _judge(self, card: PaperCard) -> None:
        self._show_card(card)
        if not self._view.pattern.winning_squares(card.card, self._view.balls):
            self.verdict.say(tr("Card {number} has not won.", number=card.number))
            return
        winners = self._winners if card in self._winners else (*self._winners, card)
        self._set_winners(winners, winners.index(card))
        self.verdict.say(
            tr("Card {number} wins! Check any others, then declare.", number=card.number)
        )

    def _show_card(self, card: PaperCard | None) -> None:
        self._checked, view = card, self._view
        self.rack.exhibit([Exhibit(card.name, card.card, view.pattern, view.balls)] if card else [])
        self.card_shown.emit(card)

    def _set_winners(self, winners: tuple[PaperCard, ...], current: int) -> None:
        self._winners = winners
        self.winners_changed.emit(winners)
        self._show_winners(current)

    def _show_winners(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([card.name for card in self._winners])
            self.list.setCurrentRow(min(current, len(self._winners) - 1))
        self._show_holder()
        self._show_news()
        for widget in (self._declare, self._take_off, self.holder):
            widget.setEnabled(bool(self._winners))

    def _show_holder(self) -> None:
        holder = self._winners[self.list.currentRow()].holder if self._winners else ""
        if holder != plain_text(self.holder.text(), LONGEST_NAME):  # Or a typed space would go.
            self.holder.setText(holder)

    def _name_the_holder(self, text: str) -> None:
        row, winners = self.list.currentRow(), list(self._winners)
        winners[row] = replace(winners[row], holder=plain_text(text, LONGEST_NAME))
        self._set_winners(tuple(winners), row)
        self._show_card(winners[row])

    def _take_off_the_list(self) -> None:
        row, winners = self.list.currentRow(), list(self._winners)
        self.verdict.say(tr("Card {number} is off the list.", number=winners.pop(row).number))
        self._set_winners(tuple(winners), row)
        self._show_card(None)
        self._ask_for_what_is_missing()

    def reject(self) -> None:
        declared = tuple(won for won in self._winners if won.card in self._declared)

        def give_up() -> None:
            self._set_winners(declared, 0)
            self.done(0)

        if self._winners != declared:
            question = tr("Some winning cards have not been declared. Close without them?")
            confirm(self, question, tr("Close"), give_up)
        else:
            super().reject()
