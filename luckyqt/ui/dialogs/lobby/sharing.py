"""Exporting a machine as one file, and playing or installing one that has been sent."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QMessageBox, QWidget

from luckyqt.formats.packs import PACK_SUFFIX
from luckyqt.formats.packs.names import file_stem
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.ui.dialogs.lobby.cards import card_for
from luckyqt.ui.dialogs.lobby.odds import LobbyOdds
from luckyqt.ui.dialogs.lobby.wallets import LobbyWallets
from luckyqt.ui.session import Session
from luckyqt.ui.slot import captions
from luckyqt.widgets.dialogs import (
    Dialog,
    StandardButton,
    choose_file,
    message_box,
    plain_label,
    reporting,
)


def export_machine(parent: QWidget, loaded: Loaded, tell: Callable[[str], object]) -> None:
    """Ask for a file's name, and pack the machine. Its files have to last until that is given."""
    from luckyqt.formats.packs.writing import write_pack

    def write(out: Path) -> None:
        write_pack(loaded.paytable, loaded.origin, out)
        text = tr(
            "{name} is written. Anyone with LuckyQt can open it, to play or install it.",
            name=out.name,
        )
        tell(text)

    choose_file(
        parent,
        tr("Export Machine"),
        {"luckyqt": tr("Packed machine")},
        write,
        save_as=file_stem(loaded.paytable.id) + PACK_SUFFIX,
    )


def install_machine(
    session: Session, parent: QWidget, loaded: Loaded, then: Callable[[str], object]
) -> None:
    """Asks first if another machine has its id. `then` gets the id that it is installed under."""
    from luckyqt.registry.installing import free_id, installed_folder, why_taken

    def install(id: str) -> None:
        with reporting(parent):
            session.install(loaded, id)
            then(id)

    id = loaded.paytable.id
    reason = why_taken(session.registry, id)
    if not reason and not installed_folder(id):
        install(id)
        return
    other_id = free_id(session.registry, id)
    choices = {tr("&Keep Both"): other_id}
    if not reason:
        reason = tr("“{id}” is installed already. If you replace it, its credits stay.", id=id)
        choices = {tr("&Replace"): id, **choices}
    both = tr("If you keep both, this one is installed as “{id}”.", id=other_id)
    box = message_box(parent, f"{reason} {both}", QMessageBox.Icon.Question)
    for text, chosen in choices.items():
        button = box.addButton(text, QMessageBox.ButtonRole.AcceptRole)
        button.clicked.connect(lambda _=False, chosen=chosen: install(chosen))
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


class PackDialog(Dialog):
    """Shows what a pack holds, and offers to play or install it."""

    def __init__(self, session: Session, loaded: Loaded, parent: QWidget) -> None:
        super().__init__(tr("Packed Machine"), parent, StandardButton.Cancel)
        self._session, self._loaded = session, loaded
        self.card = card_for(session, loaded)
        self.card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.card.setFixedSize(380, 280)
        self.card.more.hide()
        self.card.clicked.connect(self.accept)
        self.body.addWidget(self.card, 0, Qt.AlignmentFlag.AlignHCenter)
        size = plain_label(captions.size(loaded.paytable), "accent")
        size.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.body.addWidget(size)
        words = tr(
            "Play it from its file, or install a copy that stays when the file has gone. "
            "It is only data, and runs no code."
        )
        self.body.addWidget(plain_label(words))
        play = self.buttons.addButton(tr("&Play"), QDialogButtonBox.ButtonRole.AcceptRole)
        play.setDefault(True)
        play.setFocus()
        self.add_button(tr("&Install"), lambda: install_machine(session, self, loaded, self._play))
        LobbyWallets(session, self).read(self.card)
        odds = LobbyOdds(session.clock, self)
        odds.found.connect(self._show_odds)
        odds.find([loaded.paytable])

    def accept(self) -> None:
        self._play(self._loaded.name)

    def _play(self, name: str) -> None:
        with reporting(self):
            self._session.choose(name)
            super().accept()

    def _show_odds(self, fingerprint: str, line: str) -> None:
        self.card.set_odds(line)
