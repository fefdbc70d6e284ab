"""Which machine is in play, with its wallet."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.chance import Outcomes
from luckyqt.engine.errors import LuckyQtError, SpinningError, describe_exception
from luckyqt.engine.machine import SlotMachine
from luckyqt.language import tr
from luckyqt.registry import DEFAULT_PAYTABLE, Loaded, Registry, set_enabled
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.file_watch import FileWatch
from luckyqt.ui.slot.cabinets.cabinet import Cabinet, CabinetContext
from luckyqt.ui.slot.cabinets.reels import ReelCabinet
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.screen import SlotScreen
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.sound import Sounds


class Session(QObject):
    screen_opened = Signal(object)
    nothing_to_play = Signal(str)
    warning = Signal(str)
    file_problems = Signal(str)
    """What is wrong with the open paytable's file. Empty once nothing is."""

    def __init__(
        self,
        clock: Clock,
        settings: SettingsFile,
        database: Database,
        make_registry: Callable[[], Registry],
        seed: int | None = None,
        outcomes: Outcomes | None = None,
    ) -> None:
        super().__init__()
        self.clock, self.settings, self._database = clock, settings, database
        self._make_registry, self._seed, self._outcomes = make_registry, seed, outcomes
        self._sounds = Sounds(settings, self)
        self.screen: SlotScreen | None = None
        self.loaded: Loaded | None = None
        self._watch: FileWatch | None = None

    @classmethod
    def of_user(
        cls,
        clock: Clock,
        seed: int | None = None,
        bundled_only: bool = False,
        outcomes: Outcomes | None = None,
    ) -> "Session":
        """With the user's settings, wallets and plugins. A seeded one stores nothing."""
        settings = SettingsFile(saving=seed is None)
        database = Database.of_user() if seed is None else Database(None)
        make_registry = partial(Registry, settings, seed, bundled_only)
        return cls(clock, settings, database, make_registry, seed, outcomes)

    @cached_property
    def registry(self) -> Registry:
        return self._make_registry()

    @property
    def open_screen(self) -> SlotScreen:
        """Precondition: a machine is open."""
        assert self.screen
        return self.screen

    def begin(self, name: str | None = None) -> None:
        """Open the first machine. One that was asked for by name has to exist."""
        self._tell(self.settings.notice, *self.registry.notices)
        if name:
            self.choose(name)
        else:
            # A seed has to mean the same game on every computer.
            self._open_any(self.settings.current.paytable if self._seed is None else "")

    def choose(self, name: str) -> None:
        """Switch to an installed paytable or a file, and remember it."""
        self._require_rest()
        loaded = self.registry.load(name)
        self.play(loaded)
        if loaded.name != self.settings.current.paytable:
            self.change_settings(paytable=loaded.name)

    def switch_plugin(self, name: str, enabled: bool) -> None:
        self._require_rest()
        set_enabled(self.settings, name, enabled)
        self.find_plugins_again()
        self._open_any(self.loaded.name if self.loaded else "")

    def find_plugins_again(self) -> None:
        vars(self).pop("registry", None)

    def change_settings(self, **changes: object) -> None:
        try:
            self.settings.change(**changes)
        except StorageError as error:
            self._tell(str(error))

    def _require_rest(self) -> None:
        if self.screen and self.screen.is_busy:
            raise SpinningError(tr("Wait until the reels have stopped."))

    def _open_any(self, preferred: str) -> None:
        """Open `preferred` or, failing that, the first machine that works."""
        installed = sorted(self.registry.paytables, key=lambda name: name != DEFAULT_PAYTABLE)
        for name in dict.fromkeys(filter(None, [preferred, *installed])):
            try:
                self.play(self.registry.load(name))
                return
            except LuckyQtError as error:
                if name == preferred:
                    self._tell(tr("Your last machine cannot be opened. {cause}", cause=error))
        self.screen = self.loaded = None
        self.nothing_to_play.emit(
            tr("No paytable is available. Admin ▸ Plugins shows which plugins are enabled.")
        )

    def play(self, loaded: Loaded) -> None:
        """Put a machine on the screen, in place of any that is there."""
        try:
            wallet, machine = self._machine(self._database, loaded)
        except StorageError as error:
            wallet, machine = self._machine(Database(None), loaded)
            self._tell(str(error), tr("You can play, but nothing will be saved."))
        self._tell(wallet.notice)
        with self.registry.running_code_of(loaded.paytable):
            cabinet = self._cabinet(loaded)
            screen = SlotScreen(machine, wallet, cabinet, self.settings, self._sounds)
        screen.controller.failed.connect(self.warning)
        self.screen, self.loaded, self._watch = screen, loaded, None
        if loaded.paths:
            self._watch = FileWatch(loaded.paths, self.clock, screen)
            self._watch.changed.connect(self._reload)
        self.screen_opened.emit(screen)
        self.file_problems.emit("\n".join(loaded.warnings))

    def _machine(self, database: Database, loaded: Loaded) -> tuple[StoredWallet, SlotMachine]:
        wallet = StoredWallet(database, loaded.wallet_key, loaded.paytable)
        return wallet, SlotMachine(
            loaded.paytable, seed=self._seed, outcomes=self._outcomes, _wallet=wallet
        )

    def _cabinet(self, loaded: Loaded) -> Cabinet:
        paytable = loaded.paytable
        context = CabinetContext(
            paytable,
            self.clock,
            Sprites(paytable.symbols),
            lambda: self.settings.current.reduced_motion,
        )
        try:
            cabinet = (loaded.cabinet or ReelCabinet)(context)
            if not isinstance(cabinet, Cabinet):
                raise TypeError(f"{cabinet!r} is not a Cabinet")
        except (Exception, SystemExit) as error:
            self._tell(
                tr(
                    "The cabinet “{name}” failed, so reels are shown instead. {cause}",
                    name=paytable.cabinet,
                    cause=describe_exception(error),
                )
            )
            return ReelCabinet(context)
        return cabinet

    def _reload(self) -> None:
        old = self.screen
        if not (old and self.loaded and self._watch):
            return
        if old.machine.spinning:
            self.clock.after(old, 0, self._reload)
            return
        try:
            self.play(self.registry.load(self.loaded.name))
        except LuckyQtError as error:
            self._watch.eager = True
            self.file_problems.emit(tr("The last good version is still in play.") + f"\n{error}")
        else:
            old.autoplay.stop()
            self.open_screen.take_over_from(old)

    def _tell(self, *texts: str) -> None:
        if any(texts):
            self.warning.emit("\n\n".join(filter(None, texts)))
