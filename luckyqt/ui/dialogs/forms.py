"""The small dialogs that ask for credits, a bet, or rounds to play."""

from PySide6.QtWidgets import QSpinBox, QWidget

from luckyqt.engine.machine import SlotMachine
from luckyqt.language import tr, tr_count
from luckyqt.widgets.dialogs import MAX_SPIN_BOX_VALUE, FormDialog, StandardButton, plain_label


class AddCreditsDialog(FormDialog):
    def __init__(self, suggested: int, parent: QWidget) -> None:
        super().__init__(tr("Add Credits"), parent)
        self.amount = self.add_number(tr("&Credits to add:"), suggested, 1, MAX_SPIN_BOX_VALUE)
        self.amount.setFocus()


class AutoplayDialog(FormDialog):
    def __init__(self, machine: SlotMachine, parent: QWidget) -> None:
        super().__init__(tr("Autoplay"), parent)
        self.rounds = self.add_number(tr("&Rounds:"), 10, 1, 10_000)
        self.bet = _add_bet(self, tr("&Bet on each:"), machine)
        self.rounds.setFocus()


class BuyDialog(FormDialog):
    def __init__(self, machine: SlotMachine, parent: QWidget) -> None:
        super().__init__(tr("Buy Free Spins"), parent)
        free_spins = machine.paytable.free_spins
        assert free_spins and free_spins.buy
        self._machine, self._buy = machine, free_spins.buy
        self.bet = _add_bet(self, tr("&Bet:"), machine, self._buy.price)
        self.offer = plain_label()
        self.form.addRow(self.offer)
        self.buttons.button(StandardButton.Ok).setText(tr("Buy"))
        self.bet.valueChanged.connect(self._make_offer)
        self._make_offer()
        self.bet.setFocus()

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


def _add_bet(dialog: FormDialog, label: str, machine: SlotMachine, stakes: int = 1) -> QSpinBox:
    last, cost = machine.last_round, machine.paytable.cost
    affordable = (machine.credits + machine.stake) // (cost * stakes)
    usual = machine.bet or (last.bet if last else 0) or 1
    box = dialog.add_number(label, usual, 1, max(1, affordable))
    if cost > 1:
        box.setSuffix(" " + tr_count("× {count} credit", "× {count} credits", cost))
    return box
