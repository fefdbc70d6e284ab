"""Choose Paytable: a card for each machine that is installed, or was ever opened or made."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.storage.files import stamp
from luckyqt.ui.dialogs.lobby.cards import (
    CARD_SIZE,
    Card,
    ClosedCard,
    MachineCard,
    card_for,
    froze_on,
)
from luckyqt.ui.dialogs.lobby.odds import LobbyOdds
from luckyqt.ui.dialogs.lobby.sharing import export_machine, install_machine
from luckyqt.ui.dialogs.lobby.shelf import Shelf
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import Dialog, StandardButton, confirm, plain_label, reporting

_SECONDS_AT_A_STRETCH = 0.02


class LobbyDialog(Dialog):
    new_wanted = Signal()
    edit_wanted = Signal(object)
    copy_wanted = Signal(object)
    """Each with the selected machine's `Loaded`."""

    def __init__(self, session: Session, open_file: Callable[[], None], parent: QWidget) -> None:
        super().__init__(tr("Lobby"), parent)
        self._session = session
        columns = 3 if self.screen().availableGeometry().width() >= 1024 else 2
        self._shelf = Shelf(columns)
        self.cards = self._shelf.cards
        self._waiting: deque[Callable[[], Card]] = deque()
        self._wanted = ""
        self._files: dict[str, str] = {}
        self._odds = LobbyOdds(session.clock, self)
        self._odds.found.connect(self._show_odds)
        self.body.addWidget(self._shelf, 1)
        self._add_the_row_for_a_machine()
        self.add_note(tr("Each machine keeps its own credits. You can drop a file on the game."))
        self.add_button(tr("&New…"), self.new_wanted.emit)
        self.add_button(tr("&Open a File…"), self.close).clicked.connect(lambda: open_file())
        self._shelf.chosen.connect(self._choose)
        self._shelf.selection_changed.connect(self._refresh_the_row)
        self._shelf.menu_wanted.connect(self._show_menu)
        self.finished.connect(lambda: session.clock.cancel(self._add_cards))
        self.resize_within_screen(
            max(760, columns * (CARD_SIZE.width() + 8) + 70), 2 * CARD_SIZE.height() + 170
        )
        self._fill(session.loaded.name if session.loaded else "")

    def _add_the_row_for_a_machine(self) -> None:
        self._selected_name = plain_label()
        self._selected_name.setWordWrap(False)
        self._selected_name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.body.addLayout(row := QHBoxLayout())
        row.setSpacing(6)
        row.addWidget(self._selected_name, 1)

        def button(text: str, action: Callable[[], object]) -> QPushButton:
            row.addWidget(made := QPushButton(text, autoDefault=False))
            made.clicked.connect(lambda: action())
            return made

        self._edit = button(tr("&Edit"), lambda: self.edit_wanted.emit(self._loaded))
        self._copy = button(tr("Edit a Co&py"), lambda: self.copy_wanted.emit(self._loaded))
        self._export = button(
            tr("E&xport…"), lambda: export_machine(self, self._loaded, self._selected_name.setText)
        )
        self._install = button(tr("&Install"), self._install_the_selected)
        self._remove = button("", self._remove_the_selected)

    @property
    def _loaded(self) -> Loaded:
        """Precondition: the selected machine has loaded."""
        assert self._shelf.selected and self._shelf.selected.loaded
        return self._shelf.selected.loaded

    def _fill(self, wanted: str) -> None:
        """With the card of the `wanted` name selected, once it is there."""
        session, registry = self._session, self._session.registry
        self._shelf.clear()
        self._waiting.clear()
        self._wanted, self._files = wanted, session.settings.machine_files()
        if session.loaded and session.loaded.name not in registry.paytables:
            self._files.setdefault(session.loaded.name, session.loaded.paytable.name)
        self._waiting += (partial(self._card, name) for name in registry.paytables)
        self._waiting += (partial(self._card, name) for name in self._files)
        self._waiting += (
            partial(ClosedCard, id, id, error) for id, error in self._broken_installs().items()
        )
        self._add_cards()

    def _broken_installs(self) -> dict[str, str]:
        """They are shown so that they can be uninstalled."""
        from luckyqt.registry.installing import id_in

        registry = self._session.registry
        broken = ((id_in(p.path), p.error) for p in registry.plugins if p.path and p.error)
        return {id: error for id, error in broken if id and error and id not in registry.paytables}

    def _add_cards(self) -> None:
        """A few at a time, as checking the art of every machine can take seconds."""
        clock, shelf = self._session.clock, self._shelf
        until = clock.now() + _SECONDS_AT_A_STRETCH
        while self._waiting and clock.now() < until:
            shelf.add(card := self._waiting.popleft()())
            self.setTabOrder(self.buttons.button(StandardButton.Close), card)
            if card.name == self._wanted and not shelf.selected:
                shelf.select(card)
        if self._waiting:
            clock.after(self, 0, self._add_cards)
            return
        if self.cards and not shelf.selected:
            shelf.select(next(iter(self.cards.values())))
        self._odds.find(card.loaded.paytable for card in self.cards.values() if card.loaded)

    def _card(self, name: str) -> Card:
        session, title = self._session, self._files.get(name, "")
        if name in self._files and (day := session.frozen.days.get(name)):
            return ClosedCard(name, title, froze_on(day))
        if session.loaded and session.loaded.name == name:
            return card_for(session, session.loaded)  # Its last good version.
        if name in self._files and not stamp(Path(name)):
            return ClosedCard(name, title, tr("Its file is no longer at {path}", path=name))
        try:
            return card_for(session, session.look_at(name))
        except LuckyQtError as error:
            return ClosedCard(name, title, str(error).replace(name, Path(name).name))

    def _show_odds(self, fingerprint: str, line: str) -> None:
        for card in self.cards.values():
            if isinstance(card, MachineCard) and card.paytable.fingerprint == fingerprint:
                card.set_odds(line)

    def _refresh_the_row(self) -> None:
        from luckyqt.registry.installing import is_editable, removable

        card, registry = self._shelf.selected, self._session.registry
        name, loaded = (card.name, card.loaded) if card else ("", None)
        is_file = name in self._files
        is_installed = bool(card and not is_file and not registry.is_bundled(name))
        self._selected_name.setText(self._in_words(card, is_file) if card else "")
        self._edit.setEnabled(bool(loaded and is_editable(registry, loaded)))
        self._copy.setEnabled(bool(loaded))
        self._export.setEnabled(bool(loaded))
        self._install.setEnabled(bool(loaded and is_file))
        self._remove.setText(tr("&Remove") if is_file else tr("&Uninstall…"))
        self._remove.setEnabled(is_file or bool(is_installed and removable(registry, name)))

    def _in_words(self, card: Card, is_file: bool) -> str:
        if is_file:
            return tr("{name}, from {file}", name=card.title, file=Path(card.name).name)
        if self._session.registry.is_bundled(card.name):
            return tr("{name}, bundled", name=card.title)
        return tr("{name}, installed as {id}", name=card.title, id=card.name)

    def _show_menu(self, place: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for button in (self._edit, self._copy, self._export, self._install, self._remove):
            menu.addAction(button.text(), button.click).setEnabled(button.isEnabled())
        menu.popup(place)

    def _choose(self, name: str) -> None:
        with reporting(self):
            self._session.choose(name)
            self.accept()

    def _install_the_selected(self) -> None:
        install_machine(self._session, self, self._loaded, self._fill)

    def _remove_the_selected(self) -> None:
        card = self._shelf.selected
        assert card
        if card.name in self._files:
            self._take_out(self._session.forget, card.name)
            return
        question = tr(
            "Uninstall {name}? Its credits are kept, in case you install it again.", name=card.title
        )
        uninstall = partial(self._take_out, self._session.uninstall, card.name)
        confirm(self, question, tr("&Uninstall"), uninstall)

    def _take_out(self, how: Callable[[str], None], name: str) -> None:
        names = [*self.cards]
        with reporting(self):
            how(name)
            self._fill(names[names.index(name) - 1])
