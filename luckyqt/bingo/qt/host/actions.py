"""The host window's table of actions."""

from collections.abc import Callable
from typing import Protocol

from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.host.stage import HostStage
from luckyqt.language import tr
from luckyqt.widgets.actions import Action, Button, Condition
from luckyqt.widgets.button import AMBER, BLUE, GREEN, RED, SLATE


class Host(Protocol):
    """What the actions need of the window."""

    view: HostView
    stage: HostStage
    is_planning: bool
    """Whether the room is paused only because the programme is open."""

    def do(self, change: Callable[[BingoGame], object]) -> None: ...
    def check_card(self) -> None: ...
    def remove_player(self) -> None: ...
    def copy_address(self) -> None: ...
    def edit_settings(self) -> None: ...
    def print_cards(self) -> None: ...
    def fill_screen(self, on: bool | None = None) -> None: ...
    def end_game(self) -> None: ...
    def close_if_meant(self) -> None: ...
    def edit_programme(self) -> None: ...
    def edit_patterns(self) -> None: ...
    def show_results(self) -> None: ...
    def show_audience(self) -> None: ...
    def show_help(self) -> None: ...


def host_actions(host: Host) -> list[Action]:
    def tell(change: Callable[[BingoGame], object]) -> Callable[[], None]:
        return lambda: host.do(change)

    def during(*phases: str) -> Condition:
        return lambda: host.view.phase in phases

    def go_on() -> None:
        # What the button said, even if the result has just given way to the next game.
        host.do(BingoGame.deal_next_game if host.view.phase == "over" else BingoGame.start_now)

    def can_call() -> bool:
        view = host.view
        has_balls = not set(view.plan.balls_in_use(view.stage)) <= set(view.balls)
        return view.phase == "calling" and view.by_hand and has_balls

    def can_resume() -> bool:
        return host.view.paused and not host.is_planning

    def several_won() -> bool:
        return host.view.result is not None and len(host.view.result.winners) > 1

    menu, evening, screen = [tr("&Game")], [tr("&Evening")], [tr("&View")]
    # Switches ask the game how they stand, as a quick second press can outrun the view.
    return [
        Action(
            "start",
            lambda: tr("Next Game") if host.view.phase == "over" else tr("Start Now"),
            go_on,
            ["S"],
            during("waiting", "countdown", "over"),
            button=Button(GREEN),
            help=tr("Start the game, or deal the next one"),
        ),
        Action(
            "pause",
            lambda: tr("Resume") if can_resume() else tr("Pause"),
            tell(lambda game: game.set_paused(not game.is_held)),
            ["P"],
            lambda: host.view.phase not in ("waiting", "closed") or can_resume(),
            button=Button(AMBER),
            help=tr("Pause or resume"),
        ),
        Action(
            "by_hand",
            lambda: tr("Call by Timer") if host.view.by_hand else tr("Call by Hand"),
            tell(lambda game: game.set_by_hand(not game.view().by_hand)),
            ["H"],
            button=Button(BLUE),
            help=tr("Switch between calling by hand and by timer"),
        ),
        Action(
            "call",
            tr("Next Ball"),
            tell(BingoGame.call_ball),
            ["N"],
            can_call,
            button=Button(GREEN),
        ),
        Action(
            "check",
            tr("Check Card"),
            host.check_card,
            ["C"],
            during("calling", "checking"),
            button=Button(SLATE),
            help=tr("Check a paper card"),
        ),
        Action(
            "last",
            lambda: tr("More Games") if host.view.no_more_games else tr("No More Games"),
            tell(lambda game: game.set_no_more_games(not game.view().no_more_games)),
            ["G"],
            button=Button(RED),
            help=tr("Make this game the last, or allow more"),
        ),
        Action(
            "next_winner",
            tr("Next Winner"),
            lambda: host.stage.show_next_winner(),
            ["W"],
            several_won,
            button=Button(BLUE, visible=several_won),
            help=tr("Show the next winner’s card"),
        ),
        Action(
            "remove",
            tr("Remove"),
            host.remove_player,
            ["Del"],
            lambda: host.stage.players.selected is not None,
            button=Button(RED),
            help=tr("Remove the selected player"),
        ),
        Action("settings", tr("&Settings…"), host.edit_settings, ["Ctrl+,"], menu=menu),
        Action("print", tr("&Print Paper Cards…"), host.print_cards, ["Ctrl+P"], menu=menu),
        Action(
            "copy",
            tr("Copy &Address"),
            host.copy_address,
            ["Ctrl+Shift+C"],
            menu=menu,
            button=Button(BLUE, tr("Copy")),
        ),
        Action(
            "lock",
            tr("Lock or unlock the room"),
            tell(lambda game: game.set_locked(not game.evening.locked)),
            ["L"],
        ),
        Action(
            "end",
            tr("&End This Game…"),
            host.end_game,
            ["Ctrl+E"],
            during("calling"),
            menu,
            starts_group=True,
        ),
        Action("close", tr("&Close"), host.close_if_meant, ["Ctrl+W"], menu=menu),
        Action("programme", tr("&Programme…"), host.edit_programme, ["Ctrl+O"], menu=evening),
        Action("patterns", tr("&Own Patterns…"), host.edit_patterns, menu=evening),
        Action("results", tr("&Results…"), host.show_results, ["Ctrl+R"], menu=evening),
        Action("audience", tr("&Audience Window"), host.show_audience, ["F5"], menu=screen),
        Action("full_screen", tr("&Full Screen"), host.fill_screen, ["F11"], menu=screen),
        Action(
            "leave_full_screen", tr("Leave full screen"), lambda: host.fill_screen(False), ["Esc"]
        ),
        Action("help", tr("&How to Host"), host.show_help, ["F1"], menu=[tr("&Help")]),
    ]
