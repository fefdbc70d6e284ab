"""Which machine is in play, with its wallet."""

import gc
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from luckyqt.engine.chance import Draws, Outcomes
from luckyqt.engine.errors import LuckyQtError, SpinningError
from luckyqt.engine.machine import SlotMachine
from luckyqt.language import tr
from luckyqt.registry import DEFAULT_PAYTABLE, Loaded, Registry, set_enabled
from luckyqt.registry.discovery import may_loop
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.frozen_machines import FrozenMachines
from luckyqt.ui.heartbeat import Heartbeat
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.ui.slot.cabinets.driver import CabinetDriver
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.screen import SlotScreen
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.sound import Sounds

if TYPE_CHECKING:
    from luckyqt.ui.file_watch import FileWatch


class Session(QObject):
    screen_opened = Signal(object)
    nothing_to_play = Signal(str)
    warning = Signal(str)
    problems = Signal(str)
    """What is wrong with the open machine or its file. Empty once nothing is."""
    cabinet_failed = Signal(str)
    studio_wanted = Signal(object, bool)
    """With a `Loaded` to edit, or None, and whether to edit a copy of it."""

    def __init__(
        self,
        clock: Clock,
        settings: SettingsFile,
        database: Database,
        make_registry: Callable[[], Registry],
        seed: int | None = None,
        outcomes: Outcomes | None = None,
        draws: Draws | None = None,
    ) -> None:
        super().__init__()
        self.clock, self.settings, self.database = clock, settings, database
        self._make_registry, self._seed = make_registry, seed
        self._outcomes, self._draws = outcomes, draws
        self.frozen = FrozenMachines(settings, may_store=seed is None and bool(settings.path))
        self._sounds = Sounds(settings, self)
        self.screen: SlotScreen | None = None
        self.loaded: Loaded | None = None
        self._watch: FileWatch | None = None
        self._cabinets_plugin = ""
        self._sweeper = QTimer(self, singleShot=True)
        self._sweeper.timeout.connect(lambda: gc.collect())
        self.trials: list[Session] = []
        """Those in which a Studio's machine is being tried."""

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

    def begin_early(self) -> None:
        """If the first machine is the default one, open it without looking for other plugins.

        `begin` has to follow.
        """
        if self._last_machine() in ("", DEFAULT_PAYTABLE):
            self.registry = Registry(self.settings, self._seed, default_only=True)
            with suppress(LuckyQtError):  # `begin` tries again, and tells the player.
                if self.registry.is_bundled(DEFAULT_PAYTABLE):  # Any other may have frozen.
                    self._open(DEFAULT_PAYTABLE)
            self.find_plugins_again()

    def begin(self, name: str | None = None) -> None:
        """Open the first machine. One that was asked for by name has to exist."""
        frozen = self.frozen.find_new()
        self._tell(self.settings.notice, *frozen.values(), *self.registry.notices)
        if name and self.registry.full_name(name) not in frozen:
            self.choose(name)
        elif not self.screen:
            self._open_any(self._last_machine())

    def choose(self, name: str) -> None:
        """Switch to an installed paytable or a file, and remember it."""
        self._require_rest()
        loaded = self._open(name)
        self.frozen.forgive(loaded.name)
        if loaded.name != self.settings.current.paytable:
            self.change_settings(paytable=loaded.name)

    def look_at(self, name: str) -> Loaded:
        """Load a machine without playing it. If that freezes the window, the next start knows."""
        with self.frozen.guard(self.registry, name).opening():
            return self.registry.load(name)

    def remember(self, path: Path | str, title: str = "") -> None:
        """Keep a paytable file or a pack in the lobby. `title` is for when it cannot be read."""
        name, files = os.path.realpath(path), self.settings.machine_files()
        title = title or files.get(name, "")
        if files.get(name) != title and not _is_in_the_drop_in_folder(name):
            with suppress(StorageError):  # It holds for this run all the same.
                self.settings.change(machine_files=files | {name: title})

    def remember_saved(self, path: Path, title: str) -> None:
        self.remember(path, title)
        if _is_in_the_drop_in_folder(path):  # It may be new there, or have another id.
            self.find_plugins_again()

    def forget(self, name: str) -> None:
        """Take a file out of the lobby, and out of play. The file and its wallet stay."""
        self._leave(name)
        self._unlist(name)

    def install(self, loaded: Loaded, id: str) -> None:
        from luckyqt.registry.installing import install

        self._require_rest()
        install(self.registry, loaded, id)
        self.find_plugins_again()
        in_play = self.loaded.name if self.loaded else id
        if in_play == id or (loaded.pack and in_play == loaded.name):
            self.choose(id)
        if loaded.pack:  # A paytable file stays, as its author may go on with it.
            self._unlist(loaded.name)

    def uninstall(self, id: str) -> None:
        from luckyqt.registry.installing import uninstall

        self._require_rest()
        uninstall(self.registry, id)
        self.find_plugins_again()
        self._leave(id)

    def claim(self, error: BaseException) -> bool:
        """Whether an error that nobody caught is the cabinet's, and so is dealt with."""
        if any(trial.claim(error) for trial in self.trials):
            return True
        return self.screen is not None and self.screen.driver.claim(error)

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

    def _last_machine(self) -> str:
        # A seed has to mean the same game on every computer.
        return self.settings.current.paytable if self._seed is None else ""

    def _unlist(self, name: str) -> None:
        files = self.settings.machine_files()
        if files.pop(name, None) is not None:
            self.change_settings(machine_files=files)

    def _leave(self, name: str) -> None:
        if self.loaded and self.loaded.name == name:
            self._require_rest()
            self._open_any("")
        if self.settings.current.paytable == name:
            self.change_settings(paytable="")

    def _require_rest(self) -> None:
        if self.screen and self.screen.is_busy:
            raise SpinningError(tr("Wait until the reels have stopped."))

    def _open_any(self, preferred: str) -> None:
        """Open `preferred` or, failing that, the first machine that works."""
        installed = sorted(self.registry.paytables, key=lambda name: name != DEFAULT_PAYTABLE)
        for name in dict.fromkeys(filter(None, [preferred, *installed])):
            if name in self.frozen.days:
                continue
            try:
                self._open(name)
                return
            except LuckyQtError as error:
                if name == preferred:
                    self._tell(tr("Your last machine cannot be opened. {cause}", cause=error))
        self._let_go_of_the_screen()
        self.screen = self.loaded = None
        self.nothing_to_play.emit(
            tr("No machine is available. Admin ▸ Plugins shows which plugins are enabled.")
        )

    def _open(self, name: str) -> Loaded:
        guard = self.frozen.guard(self.registry, name)
        with guard.opening():
            loaded = self.registry.load(name)
            with self.registry.running_code_of(loaded.paytable):
                self.play(loaded)
            if not self.registry.is_bundled(name):
                self.open_screen.grab()  # So that its first painting is guarded too.
        if guard.is_on and (loaded.cabinet or may_loop(loaded.paytable)):
            Heartbeat(guard, self.open_screen)
        if loaded.name not in self.registry.paytables:
            self.remember(loaded.name, loaded.paytable.name)
        return loaded

    def play(self, loaded: Loaded) -> None:
        """Put a machine on the screen, in place of any that is there."""
        try:
            wallet, machine = self._machine(self.database, loaded)
        except StorageError as error:
            wallet, machine = self._machine(Database(None), loaded)
            self._tell(str(error), tr("You can play, but nothing will be saved."))
        self._tell(wallet.notice)
        driver = CabinetDriver(loaded.cabinet, self._context(loaded))
        screen = SlotScreen(machine, wallet, driver, self.settings, self._sounds)
        screen.controller.failed.connect(self.warning)
        self._let_go_of_the_screen()
        self.screen, self.loaded, self._watch = screen, loaded, None
        if loaded.paths:
            from luckyqt.ui.file_watch import FileWatch

            self._watch = FileWatch(loaded.sources, self.clock, screen)
            self._watch.changed.connect(self._reload)
        self.screen_opened.emit(screen)
        self._cabinets_plugin = self.registry.plugin_with(loaded.cabinet) if loaded.cabinet else ""
        driver.replaced.connect(self._show_problems)
        self._show_problems()

    def _let_go_of_the_screen(self) -> None:
        if not self.screen:
            return
        if heartbeat := self.screen.findChild(Heartbeat):
            heartbeat.end()
        # Its pictures take tens of megabytes, in cycles that Python would be slow to look for.
        self.screen.destroyed.connect(self._sweeper.start)

    def _machine(self, database: Database, loaded: Loaded) -> tuple[StoredWallet, SlotMachine]:
        wallet = StoredWallet(database, loaded.wallet_key, loaded.paytable)
        return wallet, SlotMachine(
            loaded.paytable,
            seed=self._seed,
            outcomes=self._outcomes,
            draws=self._draws,
            _wallet=wallet,
        )

    def _context(self, loaded: Loaded) -> CabinetContext:
        return CabinetContext(
            loaded.paytable,
            self.clock,
            Sprites(loaded.paytable.symbols),
            lambda: self.settings.current.reduced_motion,
        )

    def _show_problems(self) -> None:
        assert self.loaded
        failure, lines = self.open_screen.driver.failure, [*self.loaded.warnings]
        if failure:
            text = tr(
                "The cabinet “{name}” of the plugin “{plugin}” failed, so plain reels are shown "
                "instead. {cause}",
                name=self.loaded.paytable.cabinet,
                plugin=self._cabinets_plugin,
                cause=failure,
            )
            lines.insert(0, text)
            self.cabinet_failed.emit(text)
        self.problems.emit("\n".join(lines))

    def _reload(self) -> None:
        old = self.screen
        if not (old and self.loaded and self._watch):
            return
        if old.controller.is_showing_a_round:
            self.clock.after(old, 0, self._reload)
            return
        try:
            self._open(self.loaded.name)
        except LuckyQtError as error:
            self._watch.eager = True
            self.problems.emit(tr("The last good version is still in play.") + f"\n{error}")
        else:
            old.autoplay.stop()
            self.open_screen.take_over_from(old)

    def _tell(self, *texts: str) -> None:
        if any(texts):
            self.warning.emit("\n\n".join(filter(None, texts)))


def _is_in_the_drop_in_folder(path: Path | str) -> bool:
    from luckyqt.registry.drop_in_imports import drop_in_folder

    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(drop_in_folder()))
