"""The row of buttons."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from luckyqt.language import tr
from luckyqt.widgets.button import AMBER, BLUE, GREEN, RED, SLATE, CabinetButton


class Deck(QWidget):
    def __init__(self, trim: str, has_stop_button: bool) -> None:
        super().__init__()
        self.bet_one = CabinetButton(tr("Bet One"), BLUE, trim, "B")
        self.bet_max = CabinetButton(tr("Bet Max"), BLUE, trim, "M")
        self.reset = CabinetButton(tr("Reset"), SLATE, trim, "R")
        self.autoplay = CabinetButton(tr("Autoplay"), AMBER, trim, "A")
        self.skip = CabinetButton(tr("Skip"), AMBER, trim, "S")
        self.stop = CabinetButton(tr("Stop"), RED, trim, tr("Space"))
        spin_text = tr("Play") if has_stop_button else tr("Spin")
        self.spin = CabinetButton(spin_text, GREEN, trim, tr("Space"))
        self.machines = CabinetButton(tr("Machines"), SLATE, trim, "G")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        small = (self.bet_one, self.bet_max, self.reset, self.machines, self.autoplay, self.stop)
        for button in small:
            row.addWidget(button, 2)
        for button in (self.spin, self.skip):
            row.addWidget(button, 3)
        for button in self.findChildren(CabinetButton):
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.stop.setVisible(has_stop_button)
        self.skip.hide()
