"""Which machine is in play, with its wallet."""

from PySide6.QtCore import QObject, Signal

from luckyqt._i18n import tr
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.paytable import Paytable
from luckyqt.registry import DEFAULT_PAYTABLE, Registry
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.cabinet import CabinetContext
from luckyqt.ui.clock import Clock
from luckyqt.ui.game import Game
from luckyqt.ui.reels.cabinet import ReelCabinet
from luckyqt.ui.sound import Sounds
from luckyqt.ui.sprites import Sprites


class Session(QObject):
    game_opened = Signal(object)
    nothing_to_play = Signal(str)
    warning = Signal(str)

    def __init__(self, clock: Clock, seed: int | None = None) -> None:
        super().__init__()
        self.clock, self._seed = clock, seed
        self.settings = SettingsFile(saving=seed is None)
        self.registry = Registry(seed)
        self._database = Database.of_user() if seed is None else Database(None)
        self._sounds = Sounds(self.settings, self)
        self.game: Game | None = None

    def begin(self, name: str | None) -> None:
        """Open the first machine. One that was asked for by name has to exist."""
        self._tell(self.settings.notice)
        try:
            self._play(self.registry.load(name or DEFAULT_PAYTABLE))
        except LuckyQtError as error:
            if name:
                raise
            self.nothing_to_play.emit(str(error))

    def change_settings(self, **changes: object) -> None:
        try:
            self.settings.change(**changes)
        except StorageError as error:
            self._tell(str(error))

    def _play(self, paytable: Paytable) -> None:
        try:
            wallet, machine = self._machine(self._database, paytable)
        except StorageError as error:
            wallet, machine = self._machine(Database(None), paytable)
            self._tell(f"{error}\n\n{tr('You can play, but nothing will be saved.')}")
        self._tell(wallet.notice)
        context = CabinetContext(
            paytable,
            self.clock,
            Sprites(paytable.symbols),
            lambda: self.settings.current.reduced_motion,
        )
        self.game = Game(machine, wallet, ReelCabinet(context), self.settings, self._sounds)
        self.game.controller.failed.connect(self.warning)
        self.game_opened.emit(self.game)

    def _machine(self, database: Database, paytable: Paytable) -> tuple[StoredWallet, SlotMachine]:
        wallet = StoredWallet(database, paytable.id, paytable)
        return wallet, SlotMachine(paytable, seed=self._seed, _wallet=wallet)

    def _tell(self, text: str) -> None:
        if text:
            self.warning.emit(text)
