"""The window of Try: the real slot screen, under a bar that forces wins."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QToolBar, QWidget

from luckyqt.engine.chance import ForcedOutcomes
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.odds.forcing import ForcedRound, stated_goals
from luckyqt.registry import Loaded, Registry
from luckyqt.storage.database import Database
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.actions import mount, slot_actions
from luckyqt.ui.session import Session
from luckyqt.ui.slot.screen import SlotScreen
from luckyqt.ui.studio.trying.bar import ForceBar
from luckyqt.ui.studio.trying.finder import Finder
from luckyqt.widgets.actions import Action
from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import ProblemBar, resize_within_screen
from luckyqt.widgets.dialogs.style import dress

_BETS_IN_A_REFILL = 100
_ACTIONS_OF_PLAY = {
    *("bet_one", "bet_max", "reset", "autoplay", "buy", "stop", "spin", "skip"),
    *("set_bet", "repeat", "stop_next"),
    *("stop_autoplay", "escape", "turn_page", "focus", "add_credits", "help"),
    *(f"stop_{reel}" for reel in range(1, 11)),
}


class TryWindow(ActionWindow):
    """Stores nothing, and only reads `settings`. It is deleted once it has been closed."""

    closed = Signal()

    def __init__(
        self,
        loaded: Loaded,
        registry: Registry,
        clock: Clock,
        settings: SettingsFile,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__()
        self.setParent(parent, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._clock, self._users_settings = clock, settings
        self._outcomes = outcomes = ForcedOutcomes()
        self.session = Session(
            clock,
            SettingsFile(path=None),
            Database(None),
            lambda: registry,
            outcomes=outcomes,
            draws=outcomes,
        )
        self.session.setParent(self)
        self.session.screen_opened.connect(self._show_screen)
        self.session.problems.connect(self._show_problems)
        self.session.warning.connect(self.warn, Qt.ConnectionType.QueuedConnection)
        self._next_machine: Loaded | None = None
        self._next_round: ForcedRound | None = None
        self._is_forcing = False
        self.bar, self.finder = ForceBar(), Finder(clock, self)
        self.finder.listed.connect(self.bar.offer)
        self.finder.found.connect(self._play_when_ready)
        self.finder.missed.connect(self._end_forcing)
        self.finder.failed.connect(self._search_failed)
        self.set_table(self._actions())
        self._add_bar()
        self.setMinimumSize(860, 480)  # The bar's news needs the width.
        resize_within_screen(self, 1000, 660)
        self.show_machine(loaded)

    def show_machine(self, loaded: Loaded) -> None:
        """At once or, if a round is in play, after it. The credits carry over."""
        self._next_machine = loaded
        if self._swap_at_rest():
            self._clock.every_frame(self, self._swap_at_rest)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finder.stop()
        self._clock.cancel(self._swap_at_rest)
        self._clock.cancel(self._play_forced_round)
        self.closed.emit()
        super().closeEvent(event)

    def _actions(self) -> list[Action]:
        def is_open() -> bool:
            return self.session.screen is not None

        def can_force() -> bool:
            return is_open() and not (self._is_forcing or self._next_machine)

        game = [tr("&Game")]
        return [
            Action("force", tr("&Force the Chosen Win"), self._force, ["F"], can_force, game),
            Action("choose", tr("Choose a &Win to Force"), self._choose, ["W"], is_open, game),
            Action(
                "refill",
                tr("&Refill Credits"),
                self._refill,
                ["C"],
                lambda: is_open() and not self.session.open_screen.is_busy,
                game,
                starts_group=True,
            ),
            *(
                action._replace(run=self._bet_and_spin) if action.id == "repeat" else action
                for action in slot_actions(self.session, self)
                if action.id in _ACTIONS_OF_PLAY
            ),
            Action("close", tr("&Close"), self.close, ["Ctrl+W"], menu=game, starts_group=True),
        ]

    def _add_bar(self) -> None:
        self._holder = QToolBar(movable=False)
        self._holder.setAutoFillBackground(True)
        self._holder.addWidget(self.bar)
        self.addToolBar(self._holder)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's would hide the bar.
        self.bar.force_button.clicked.connect(self.commands["force"].trigger)
        self.bar.refill_button.clicked.connect(self.commands["refill"].trigger)

    def refresh_actions(self) -> None:
        super().refresh_actions()
        self.bar.force_button.setEnabled(self.commands["force"].isEnabled())
        self.bar.refill_button.setEnabled(self.commands["refill"].isEnabled())

    def _swap_at_rest(self) -> bool:
        """Returns whether it still waits."""
        old, loaded = self.session.screen, self._next_machine
        if not loaded:
            return False
        self.finder.stop()
        self._end_forcing()
        if old:
            old.autoplay.stop()
            if old.machine.spinning:
                return True
        self._next_machine = None
        self.session.settings.current = replace(self._users_settings.current, auto_stop=True)
        try:
            goals = stated_goals(loaded.paytable)
            # With no paths, the saved file is not watched, and cannot take the edit's place.
            self.session.play(replace(loaded, paths=(), wallet_key="try"))
        except LuckyQtError as error:
            self._show_problems(str(error))
        else:
            self.bar.offer(goals)
            self.finder.list_goals(loaded.paytable)
            if old:
                self.session.open_screen.take_over_from(old)
        self.refresh_actions()
        return False

    def _show_screen(self, screen: SlotScreen) -> None:
        mount(screen, self)
        dress(self._holder, self.look)
        self.setWindowTitle(tr("Try {name} – LuckyQt", name=screen.machine.paytable.name))

    def _show_problems(self, text: str) -> None:
        self.setStatusBar(ProblemBar(text) if text else None)  # type: ignore[arg-type]

    def _choose(self) -> None:
        self.bar.chooser.setFocus()
        self.bar.chooser.showPopup()

    def _force(self) -> None:
        if goal := self.bar.goal:
            screen, self._is_forcing = self.session.open_screen, True
            screen.autoplay.stop()
            self.bar.tell(tr("Looking for “{win}”…", win=goal.title))
            self.finder.find(screen.machine.paytable, goal, screen.controller.usual_bet)
            self.refresh_actions()

    def _play_when_ready(self, round: ForcedRound) -> None:
        screen, self._next_round = self.session.open_screen, round
        screen.autoplay.stop()
        screen.round_show.skip()
        self._clock.every_frame(self, self._play_forced_round)

    def _play_forced_round(self) -> bool:
        """Returns whether it still waits, as a cabinet may take a while to be ready."""
        if round := self._next_round:
            if not self.session.open_screen.is_idle:
                return True
            self._outcomes.line_up(round.stops, round.draws)
            self._spin(round.bet)
            self._outcomes.line_up((), ())  # A spin that failed must not rig the next.
            self._end_forcing()
        return False

    def _end_forcing(self, news: str = "") -> None:
        self._is_forcing, self._next_round = False, None
        self.bar.tell(news, stands_out=bool(news))
        self.refresh_actions()

    def _search_failed(self, cause: str) -> None:
        self._end_forcing()
        self._show_problems(cause)

    def _bet_and_spin(self) -> None:
        self._spin(self.session.open_screen.controller.usual_bet)

    def _spin(self, bet: int) -> None:
        screen = self.session.open_screen
        machine = screen.machine
        if machine.credits + machine.stake < bet * machine.paytable.cost:
            self._refill(bet)
        screen.controller.bet_and_spin(bet)

    def _refill(self, bet: int = 0) -> None:
        screen = self.session.open_screen
        paytable = screen.machine.paytable
        screen.controller.add_credits(
            _BETS_IN_A_REFILL * max(bet, paytable.max_bet) * paytable.cost
        )
