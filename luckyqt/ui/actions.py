"""The slot window's table of actions: its deck from left to right, its other keys, its menus."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from luckyqt.engine.paytable import buy_of
from luckyqt.language import tr
from luckyqt.ui.dialogs import openers
from luckyqt.ui.launch import launch
from luckyqt.ui.session import Session
from luckyqt.widgets.actions import Action, Button, Condition
from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.button import AMBER, BLUE, GREEN, RED, SLATE, TEAL, VIOLET

if TYPE_CHECKING:
    from luckyqt.ui.slot.screen import SlotScreen

_BUTTONS_THAT_PLAY = ("repeat", "spin", "skip", "stop")


def mount(screen: "SlotScreen", window: ActionWindow) -> None:
    """Put a machine in a window, and give it the buttons of that window's table."""
    theme = screen.machine.paytable.theme
    window.set_theme(theme)
    for action in window.table:
        if action.button:
            button = window.make_button(action.id, theme.trim)
            screen.deck.add(button, action.button.width, action.id in _BUTTONS_THAT_PLAY)
    screen.bet.clicked.connect(window.commands["set_bet"].trigger)
    screen.resize(window.size())  # It may be painted once before it is laid out.
    window.setCentralWidget(screen)
    screen.setFocus()
    screen.changed.connect(window.refresh_actions)
    window.refresh_actions()


def slot_actions(session: Session, window: ActionWindow) -> list[Action]:
    def when(test: Callable[["SlotScreen"], object]) -> Condition:
        return lambda: bool(session.screen and test(session.screen))

    def opens(opener: Callable[[Session, ActionWindow], None]) -> Callable[[], None]:
        return partial(opener, session, window)

    def autoplay_text() -> str:
        left = session.screen.autoplay.rounds_left if session.screen else 0
        return tr("Stop auto · {left}", left=left) if left else tr("Autoplay")

    def toggle_autoplay() -> None:
        if session.open_screen.autoplay.rounds_left:
            session.open_screen.autoplay.stop()
        else:
            openers.autoplay(session, window)

    def repeat_text() -> str:
        controller = session.open_screen.controller
        stake = controller.usual_bet * controller.machine.paytable.cost
        if controller.usual_bet == controller.last_bet:
            return tr("Repeat · {stake:,}", stake=stake)
        return tr("Bet {stake:,} + Spin", stake=stake)

    def offers_stop() -> bool:
        return has_stop_button() or (busy() and not plays_itself())

    def at_rest() -> bool:
        return not busy()

    is_open, busy, idle = when(lambda s: s), when(lambda s: s.is_busy), when(lambda s: s.is_idle)
    by_hand = when(lambda s: s.driver.is_ready() and not s.autoplay.rounds_left)
    plays_itself = when(lambda s: s.round_show.in_free_spins or s.spin_show.is_showing_steps)
    offers_skip = when(lambda s: plays_itself() or s.round_show.is_long)
    can_skip = when(lambda s: s.controller.is_showing_a_round or s.presenter.poster)
    has_stop_button = when(lambda s: s.cabinet.has_stop_button)
    sells = when(lambda s: buy_of(s.machine.paytable))
    game, admin, help_menu = [tr("&Game")], [tr("&Admin")], [tr("&Help")]
    bingo = [*game, tr("&Bingo")]
    spin_help, autoplay_help = (
        tr("Spin, and then stop the next reel or hurry what is on show"),
        tr("Start and stop autoplay"),
    )
    skip_help = tr("Skip to the result of the round, or past its celebration")
    return [
        Action(
            "bet_one",
            tr("Bet One"),
            lambda: session.open_screen.controller.bet_one(),
            ["B"],
            by_hand,
            button=Button(BLUE, width=2, enabled=idle),
        ),
        Action(
            "bet_max",
            tr("Bet Max"),
            lambda: session.open_screen.controller.bet_max(),
            ["M"],
            by_hand,
            button=Button(BLUE, width=2, enabled=idle),
        ),
        Action(
            "reset",
            tr("Reset"),
            lambda: session.open_screen.controller.reset_bet(),
            ["R"],
            by_hand,
            button=Button(SLATE, width=2, enabled=idle),
        ),
        Action(
            "machines",
            tr("&Lobby…"),
            opens(openers.lobby),
            ["Ctrl+G", "G"],
            at_rest,
            game,
            button=Button(SLATE, tr("Lobby"), width=2, enabled=idle),
            help=tr("Choose another machine"),
        ),
        Action(
            "autoplay",
            autoplay_text,
            toggle_autoplay,
            ["A"],
            when(lambda s: s.is_idle or s.autoplay.rounds_left),
            button=Button(AMBER, width=2),
            help=autoplay_help,
        ),
        Action(
            "buy",
            tr("Buy"),
            opens(openers.buy),
            ["U"],
            when(lambda s: s.is_idle and sells()),
            button=Button(VIOLET, width=2, visible=sells),
            help=tr("Buy free spins, on a machine that sells them"),
        ),
        Action(
            "repeat",
            tr("Repeat the last bet and spin"),
            lambda: session.open_screen.controller.repeat_bet_and_spin(),
            ["Enter"],
            idle,
            button=Button(TEAL, repeat_text, width=3, visible=at_rest),
        ),
        Action(
            "spin",
            lambda: tr("Play") if has_stop_button() else tr("Spin"),
            lambda: session.open_screen.controller.spin(),
            ["Space"],
            idle,
            button=Button(GREEN, width=3, visible=at_rest),
            help=spin_help,
        ),
        Action(
            "skip",
            tr("Skip"),
            lambda: session.open_screen.skip(),
            ["S"],
            can_skip,
            button=Button(AMBER, width=6, visible=offers_skip),
            help=skip_help,
        ),
        Action(
            "stop",
            tr("Stop"),
            lambda: session.open_screen.spin_show.stop_all(),
            ["Enter"],
            busy,
            button=Button(
                RED,
                width=3,
                enabled=when(lambda s: s.driver.can_stop() or not has_stop_button()),
                visible=offers_stop,
            ),
            help=tr("Stop all reels"),
        ),
        Action("stop_next", spin_help, lambda: session.open_screen.stop_next(), ["Space"], busy),
        *(
            Action(
                f"stop_{reel + 1}",
                tr("Stop that reel"),
                partial(lambda reel: session.open_screen.spin_show.stop(reel), reel),
                [key],
                busy,
            )
            for reel, key in enumerate("1234567890")
        ),
        Action(
            "stop_autoplay",
            tr("Stop autoplay"),
            lambda: session.open_screen.autoplay.stop(),
            ["Esc"],
            when(lambda s: s.autoplay.rounds_left),
            help=autoplay_help,
        ),
        Action(
            "escape",
            skip_help,
            lambda: session.open_screen.skip(),
            ["Esc"],
            when(lambda s: can_skip() and not s.autoplay.rounds_left),
        ),
        Action(
            "turn_page",
            tr("Turn the page of the pays and features"),
            lambda: session.open_screen.pays.turn_page(),
            ["P"],
            is_open,
        ),
        Action("focus", tr("Move between the reels and the buttons"), None, ["Tab"]),
        Action(
            "open", tr("&Open Machine File…"), opens(openers.open_file), ["Ctrl+O"], at_rest, game
        ),
        Action(
            "studio",
            tr("S&tudio"),
            partial(session.studio_wanted.emit, None, False),
            ["Ctrl+E"],
            menu=game,
        ),
        Action("set_bet", tr("S&et Bet…"), opens(openers.set_bet), ["N"], idle, game, True),
        Action(
            "add_credits",
            tr("&Add Credits…"),
            opens(openers.add_credits),
            ["Ctrl+D"],
            when(lambda s: not s.is_busy),
            game,
        ),
        Action(
            "new_game",
            tr("&New Game…"),
            opens(openers.new_game),
            ["Ctrl+N"],
            when(lambda s: not s.is_busy),
            game,
        ),
        Action(
            "host_bingo",
            tr("&Host a Game"),
            partial(launch, "bingo", "host"),
            menu=bingo,
            starts_group=True,
        ),
        Action("join_bingo", tr("&Join a Game"), partial(launch, "bingo", "join"), menu=bingo),
        Action(
            "practice_bingo",
            tr("&Practice Game"),
            partial(launch, "bingo", "join", "--practice"),
            menu=bingo,
        ),
        Action(
            "settings",
            tr("&Settings…"),
            opens(openers.settings),
            ["Ctrl+,"],
            menu=game,
            starts_group=True,
        ),
        Action("quit", tr("&Quit"), window.close, ["Ctrl+Q"], menu=game),
        Action(
            "statistics", tr("&Statistics…"), opens(openers.statistics), ["Ctrl+T"], is_open, admin
        ),
        Action("history", tr("&History…"), opens(openers.history), ["Ctrl+Y"], idle, admin),
        Action("odds", tr("&Odds…"), opens(openers.odds), ["Ctrl+I"], is_open, admin),
        Action(
            "export_history",
            tr("&Export History…"),
            opens(openers.export_history),
            [],
            is_open,
            admin,
        ),
        Action("plugins", tr("&Plugins…"), opens(openers.plugins), [], at_rest, admin),
        Action("help", tr("&How to Play"), opens(openers.how_to_play), ["F1"], is_open, help_menu),
        Action("about", tr("&About LuckyQt"), opens(openers.about), menu=help_menu),
    ]
