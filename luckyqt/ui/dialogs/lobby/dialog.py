"""The lobby: a card for each machine that is installed or was opened, and the ways on from it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.storage.files import stamp
from luckyqt.ui.dialogs.lobby.cards import (
    Card,
    ClosedCard,
    MachineCard,
    card_for,
    froze_on,
)
from luckyqt.ui.dialogs.lobby.hall import Hall
from luckyqt.ui.dialogs.lobby.libraries import are_imported
from luckyqt.ui.dialogs.lobby.odds import LobbyOdds
from luckyqt.ui.dialogs.lobby.sharing import export_machine, install_machine
from luckyqt.ui.dialogs.lobby.wallets import LobbyWallets
from luckyqt.ui.launch import launch
from luckyqt.ui.session import Session
from luckyqt.ui.slot import captions
from luckyqt.widgets.button import AMBER, BLUE, GREEN, VIOLET
from luckyqt.widgets.dialogs import confirm, plain_label, reporting
from luckyqt.widgets.dialogs.style import dress

_SECONDS_AT_A_STRETCH = 0.008
_SLOW_TO_IMPORT = ("luckyqt.formats.loading.paytable_file", "luckyqt.registry.installing")


class LobbyDialog(Hall):
    new_wanted = Signal()
    edit_wanted = Signal(object)
    copy_wanted = Signal(object)
    """Each with the selected machine's `Loaded`."""

    def __init__(self, session: Session, open_file: Callable[[], None], parent: QWidget) -> None:
        super().__init__(session.clock, parent)
        self._session, self._game = session, parent
        self.cards = self.shelf.cards
        self._filling: Iterator[None] = iter(())
        self._files: dict[str, str] = {}
        self._odds, self._wallets = LobbyOdds(session.clock, self), LobbyWallets(session, self)
        self._odds.found.connect(self._show_odds)
        self._add_the_row_for_a_machine()
        self.bingo.add(tr("&Host a Game"), VIOLET, partial(self._launch, "host"))
        self.bingo.add(tr("&Join a Game"), GREEN, partial(self._launch, "join"))
        self.bingo.add(tr("Pr&actise"), BLUE, partial(self._launch, "join", "--practice"))
        self.studio.add(tr("&New Machine"), AMBER, self.new_wanted.emit)
        self.open_button.clicked.connect(self.close)
        self.open_button.clicked.connect(lambda: open_file())
        self.shelf.chosen.connect(self._choose)
        self.shelf.selection_changed.connect(self._refresh_the_row)
        self.shelf.menu_wanted.connect(self._show_menu)
        self.finished.connect(lambda: session.clock.cancel(self._go_on_filling))
        self.setAcceptDrops(True)
        self.cover(parent)
        self._fill(session.loaded.name if session.loaded else "")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """It covers the game, and so passes on a file that is dropped."""
        self._game.dragEnterEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.close()
        self._game.dropEvent(event)

    def _add_the_row_for_a_machine(self) -> None:
        self._selected_name = plain_label()
        self._selected_name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row = QHBoxLayout(self.foot)
        row.setContentsMargins(8, 0, 4, 0)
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
        assert self.shelf.selected and self.shelf.selected.loaded
        return self.shelf.selected.loaded

    def _fill(self, wanted: str) -> None:
        """With the card of the `wanted` name selected, once it is there."""
        session, registry = self._session, self._session.registry
        self.shelf.clear()
        self._wallets.stop()
        self._files = session.settings.machine_files()
        if session.loaded and session.loaded.name not in registry.paytables:
            self._files.setdefault(session.loaded.name, session.loaded.paytable.name)
        self._filling = self._add_cards([*registry.paytables, *self._files], wanted)
        if self._go_on_filling():
            session.clock.every_frame(self, self._go_on_filling)

    def _go_on_filling(self) -> bool:
        clock = self._session.clock
        if not are_imported(_SLOW_TO_IMPORT, clock):
            return True
        until = clock.now() + _SECONDS_AT_A_STRETCH
        return any(clock.now() >= until for _ in self._filling)

    def _add_cards(self, names: list[str], wanted: str) -> Iterator[None]:
        """In small steps, as checking the art of every machine can take seconds."""
        shelf, broken = self.shelf, self._broken_installs()
        shelf.expect(len(names) + len(broken))
        for card in chain(
            map(self._card, names), (ClosedCard(id, id, broken[id]) for id in broken)
        ):
            yield
            shelf.add(card)
            card.prepare()
            self.setTabOrder(self.close_button, card)
            if isinstance(card, MachineCard):
                self._wallets.read(card)
            if card.name == wanted and not shelf.selected:
                shelf.select(card)
            yield
        if self.cards and not shelf.selected:
            shelf.select(next(iter(self.cards.values())))
        self._odds.find(card.loaded.paytable for card in self.cards.values() if card.loaded)

    def _broken_installs(self) -> dict[str, str]:
        """They are shown so that they can be uninstalled."""
        from luckyqt.registry.installing import id_in

        registry = self._session.registry
        broken = ((id_in(p.path), p.error) for p in registry.plugins if p.path and p.error)
        return {id: error for id, error in broken if id and error and id not in registry.paytables}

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
        if card := self.shelf.selected:
            self._offer_what_suits(card)
        else:
            self._selected_name.clear()
        for button in (self._edit, self._copy, self._export):
            button.setVisible(bool(card))
        for rare in (self._install, self._remove):
            rare.setVisible(bool(card) and rare.isEnabled())

    def _offer_what_suits(self, card: Card) -> None:
        from luckyqt.registry.installing import is_editable, removable

        name, loaded, registry = card.name, card.loaded, self._session.registry
        is_file = name in self._files
        is_installed = not is_file and not registry.is_bundled(name)
        size = [captions.size(loaded.paytable)] if loaded else []
        self._selected_name.setText("\n".join([self._in_words(card, is_file), *size]))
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
        dress(menu := QMenu(self), self.look)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for button in (self._edit, self._copy, self._export, self._install, self._remove):
            menu.addAction(button.text(), button.click).setEnabled(button.isEnabled())
        menu.popup(place)

    def _choose(self, name: str) -> None:
        with reporting(self):
            self._session.choose(name)
            self.accept()

    def _launch(self, *arguments: str) -> None:
        with reporting(self):
            launch("bingo", *arguments)
            self.close()

    def _install_the_selected(self) -> None:
        install_machine(self._session, self, self._loaded, self._fill)

    def _remove_the_selected(self) -> None:
        card = self.shelf.selected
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
