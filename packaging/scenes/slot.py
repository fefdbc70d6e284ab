"""The machines, their banners and their dialogs."""

from collections.abc import Callable
from itertools import count

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from luckyqt import Round, SlotMachine, load_paytable
from luckyqt.registry import Registry
from luckyqt.storage.database import Database
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.dialogs.lobby.cards import MachineCard
from luckyqt.ui.dialogs.lobby.dialog import LobbyDialog
from luckyqt.ui.dialogs.odds.dialog import OddsDialog
from luckyqt.ui.main_window import MainWindow
from luckyqt.ui.session import Session
from luckyqt.widgets.clock import ManualClock
from scenes import Film, Scenes, Size, dialogs

IN_MID_STEP = {
    "firefly-grove": ("win", 4, 0.5),
    "copper-canyon": ("respin", 4, 0.95),
    "alchemists-book": ("bonus", 1, 2.3),
}
"""A kind of step, which of those in the round, and how many seconds into it."""
SEEDS = {
    "lucky-sevens": 3,
    "diamond-bars": 1,
    "star-trail": 1,
    "fortune-wheel": 2,
    "sunken-gold": 4,
}
DIALOGS = [
    *("machines", "odds", "statistics", "history", "plugins", "settings"),
    *("add_credits", "set_bet", "autoplay", "help", "about"),
]
_FRAME_SECONDS = 0.08


class Play:
    """A new window, on a clock that moves only when it is told to."""

    def __init__(self, name: str, seed: int | None, size: Size) -> None:
        self.clock = ManualClock()
        session = Session.of_user(self.clock, seed)
        session.change_settings(muted=True, auto_stop=True)
        self.window = MainWindow(session)
        session.begin(name)
        self.screen = session.open_screen
        self.window.resize(*size)
        self.window.show()
        self.until(self.screen.cabinet.is_ready)

    def spin(self) -> "Play":
        self.screen.controller.bet_and_spin(self.screen.machine.paytable.max_bet)
        return self

    def until(self, condition: Callable[[], object], then: float = 0) -> MainWindow:
        while not condition():
            self.clock.advance(0.02)
        self.clock.advance(then)
        QTest.qWait(50)
        return self.window


def seed_for(name: str, is_wanted: Callable[[Round], bool]) -> int:
    def first_round(seed: int) -> Round:
        machine = SlotMachine(paytable, seed=seed)
        machine.bet_max()
        return machine.spin()

    paytable = load_paytable(name)
    return next(seed for seed in count() if is_wanted(first_round(seed)))


def after_a_round(name: str, seed: int, size: Size) -> MainWindow:
    play = Play(name, seed, size).spin()
    return play.until(lambda: play.screen.machine.last_round, then=12)


def in_mid_step(name: str, kind: str, which: int, seconds: float, size: Size) -> MainWindow:
    seed = seed_for(name, lambda round: sum(s.kind == kind for s in round.spins[0].steps) >= which)
    play, started = Play(name, seed, size), list[str]()
    play.screen.step_started.connect(lambda cue: started.append(cue.step.kind))
    return play.spin().until(lambda: started.count(kind) >= which, then=seconds)


def free_spins(size: Size) -> Scenes:
    seed = seed_for("sunken-gold", lambda r: r.spins[-1].free and r.won >= 100 * r.stake)
    play = Play("sunken-gold", seed, size).spin()
    screen = play.screen
    yield "free-spins-opening", play.until(lambda: screen.presenter.poster, then=1)
    yield "free-spins", play.until(lambda: screen.round_show.won > 30 * screen.machine.stake, 0.4)
    yield "big-win", play.until(lambda: screen.machine.last_round, then=5.2)
    play.window.close()


def film_of_play() -> Film:
    def is_a_short_mega_win(round: Round) -> bool:
        falls = [step.kind for step in round.spins[0].steps].count("fall")
        return len(round.spins) == 1 and falls == 3 and 25 <= round.won / round.stake < 50

    play = Play("firefly-grove", seed_for("firefly-grove", is_a_short_mega_win), (1120, 800))
    film, screen = Film(play.window), play.screen
    film.shoot(0.8)
    play.spin()
    while screen.is_busy or screen.presenter.poster:
        play.clock.advance(_FRAME_SECONDS, step=0.02)
        film.shoot(_FRAME_SECONDS)
    play.window.close()
    return film


def play_every_machine() -> None:
    """So that the lobby, the history and the statistics have something to show."""
    registry = Registry(SettingsFile(saving=False), None, True)
    for name in registry.paytables:
        paytable = (loaded := registry.load(name)).paytable
        wallet = StoredWallet(Database.of_user(), loaded.wallet_key, paytable)
        machine = SlotMachine(paytable, seed=2, _wallet=wallet)
        for _ in range(60):
            machine.set_bet(min(1, machine.credits // paytable.cost))
            machine.spin()
            machine.stop_all()


def is_filled_in(dialog: QDialog) -> bool:
    if isinstance(dialog, LobbyDialog):
        cards = dialog.findChildren(MachineCard)
        return bool(cards) and all("%" in card.odds for card in cards)
    return not isinstance(dialog, OddsDialog) or bool(dialog.odds)


def slot_machines(size: Size) -> Scenes:
    for name, moment in IN_MID_STEP.items():
        yield name, (window := in_mid_step(name, *moment, size))
        window.close()
    for name, seed in SEEDS.items():
        yield name, (window := after_a_round(name, seed, size))
        window.close()
    yield from free_spins(size)
    play_every_machine()
    window = Play("sunken-gold", None, size).window
    for name, dialog in dialogs(window, DIALOGS, is_ready=is_filled_in):
        yield name.replace("machines", "lobby"), dialog
    window.close()
