"""The small dialogs that ask for credits, a bet, or rounds to play."""

from functools import partial

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QGridLayout, QPushButton, QSpinBox, QWidget

from luckyqt.engine.paytable import buy_of
from luckyqt.language import number, tr, tr_count
from luckyqt.ui.slot.autoplay import AutoplayOrder
from luckyqt.ui.slot.banners.tiers import STAKES_IN_A_BIG_WIN
from luckyqt.ui.slot.controller import Controller
from luckyqt.widgets.dialogs import MAX_SPIN_BOX_VALUE, FormDialog, StandardButton, plain_label

_ROUND_BETS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)


class AddCreditsDialog(FormDialog):
    def __init__(self, suggested: int, parent: QWidget) -> None:
        super().__init__(tr("Add Credits"), parent)
        self.amount = self.add_number(tr("&Credits to add:"), suggested, 1, MAX_SPIN_BOX_VALUE)


class BetDialog(FormDialog):
    """One click on a round sum places it. Any other is typed."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(tr("Set Bet"), parent)
        self.bet = _add_bet(self, tr("&Bet, in credits:"), controller)
        sums, cost = QGridLayout(), controller.machine.paytable.cost
        for place, units in enumerate(_ROUND_BETS):
            button = QPushButton(number(units * cost), autoDefault=False)
            button.setEnabled(units <= self.bet.maximum())
            button.clicked.connect(partial(self._place, units))
            sums.addWidget(button, *divmod(place, 5))
        self.body.insertWidget(0, plain_label(tr("Credits to stake on the next round:")))
        self.body.insertLayout(1, sums)

    def _place(self, units: int, checked: bool = False) -> None:
        self.bet.setValue(units)
        self.accept()


class AutoplayDialog(FormDialog):
    def __init__(self, controller: Controller, last: AutoplayOrder, parent: QWidget) -> None:
        super().__init__(tr("Autoplay"), parent)
        paytable = controller.machine.paytable
        self.rounds = self.add_number(tr("&Rounds:"), last.rounds, 1, 10_000)
        self.bet = _add_bet(self, tr("&Credits on each:"), controller)
        self.on_bonus = self.add_switch(
            tr("Stop after &free spins or a bonus"), last.stops_on_bonus
        )
        self.form.setRowVisible(self.on_bonus, bool(paytable.free_spins or paytable.features))
        self.on_big_win = self.add_switch(
            tr("Stop after a big &win: {n} times the stake or more", n=STAKES_IN_A_BIG_WIN),
            last.stops_on_big_win,
        )
        self.loss_limit = self.add_number(
            tr("&Lose at most:"), last.loss_limit or 0, 0, MAX_SPIN_BOX_VALUE
        )
        self.loss_limit.setSpecialValueText(tr("No limit"))
        self.loss_limit.setSingleStep(paytable.cost)

    def order(self) -> AutoplayOrder:
        return AutoplayOrder(
            self.rounds.value(),
            self.bet.value(),
            self.on_bonus.isChecked(),
            self.on_big_win.isChecked(),
            self.loss_limit.value() or None,
        )


class BuyDialog(FormDialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__(tr("Buy Free Spins"), parent)
        buy = buy_of(controller.machine.paytable)
        assert buy
        self._machine, self._buy = controller.machine, buy
        self.bet = _add_bet(self, tr("&Bet, in credits:"), controller, self._buy.price)
        self.offer = plain_label()
        self.form.addRow(self.offer)
        self.buttons.button(StandardButton.Ok).setText(tr("Buy"))
        self.bet.valueChanged.connect(self._make_offer)
        self._make_offer()

    def _make_offer(self) -> None:
        machine = self._machine
        price = self.bet.value() * machine.paytable.cost * self._buy.price
        credits = machine.credits + machine.stake
        offer = tr_count(
            "{count} free spin for {price:,} of your {credits:,} credits.",
            "{count} free spins for {price:,} of your {credits:,} credits.",
            self._buy.spins,
            price=price,
            credits=credits,
        )
        if price > credits:
            offer = tr(
                "The free spins cost {price:,} credits, and you have {credits:,}. "
                "Game ▸ Add Credits gives you more.",
                price=price,
                credits=credits,
            )
        self.offer.setText(offer)
        self.buttons.button(StandardButton.Ok).setEnabled(price <= credits)


class _BetBox(QSpinBox):
    """Its value is in units, and what is read and typed is in credits, rounded down to a unit."""

    def __init__(self, cost: int) -> None:
        self._cost = cost
        super().__init__()

    def textFromValue(self, units: int) -> str:
        return str(units * self._cost)

    def valueFromText(self, text: str) -> int:
        credits = int(text) if text.isdecimal() else 0
        return max(self.minimum(), min(credits // self._cost, self.maximum()))

    def validate(self, text: str, place: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State
        if text.isdecimal():
            return state.Acceptable, text, place
        return state.Invalid if text else state.Intermediate, text, place


def _add_bet(dialog: FormDialog, label: str, controller: Controller, stakes: int = 1) -> QSpinBox:
    machine = controller.machine
    affordable = (machine.credits + machine.stake) // (machine.paytable.cost * stakes)
    box = _BetBox(machine.paytable.cost)
    box.setRange(1, max(1, min(affordable, MAX_SPIN_BOX_VALUE)))
    box.setValue(min(controller.usual_bet, box.maximum()))
    box.selectAll()
    dialog.form.addRow(label, box)
    return box
