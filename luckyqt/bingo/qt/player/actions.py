"""The player window's table of actions."""

from typing import Protocol

from luckyqt.bingo.game.evening import MAX_WARNINGS
from luckyqt.bingo.game.views import PlayerView
from luckyqt.language import tr
from luckyqt.widgets.actions import Action, Button
from luckyqt.widgets.button import AMBER, BLUE, GREEN, RED, SLATE


class Guest(Protocol):
    """What the actions need of the window."""

    view: PlayerView | None

    def join(self) -> None: ...
    def start_practice(self) -> None: ...
    def claim(self) -> None: ...
    def marks_by_itself(self) -> bool: ...
    def switch_auto_mark(self) -> None: ...
    def ask_to_leave(self) -> None: ...
    def is_practising(self) -> bool: ...
    def switch_pause(self) -> None: ...
    def show_help(self) -> None: ...


def player_actions(guest: Guest) -> list[Action]:
    def playing() -> bool:
        return guest.view is not None and guest.view.phase != "failed"

    def joining() -> bool:
        return not playing()

    def can_claim() -> bool:
        view = guest.view
        return bool(view and view.is_in_play and view.cards and view.warnings < MAX_WARNINGS)

    def may_auto_mark() -> bool:
        return playing() and guest.view is not None and guest.view.auto_mark

    def is_over() -> bool:
        return guest.view is not None and guest.view.has_ended

    return [
        Action(
            "join",
            tr("Join the Next Game"),
            guest.join,
            ["Enter"],
            joining,
            button=Button(GREEN, visible=joining),
            help=tr("Join the next game"),
        ),
        Action(
            "practice",
            tr("Practice Game"),
            guest.start_practice,
            [],
            joining,
            button=Button(BLUE, hint=tr("Against the computer"), visible=joining),
        ),
        Action(
            "claim",
            tr("BINGO! I Won! BINGO!"),
            guest.claim,
            ["B"],
            can_claim,
            button=Button(RED, visible=playing),
            help=tr("Call bingo"),
        ),
        Action(
            "auto_mark",
            tr("Auto-mark"),
            guest.switch_auto_mark,
            ["A"],
            may_auto_mark,
            button=Button(AMBER, visible=playing, lit=guest.marks_by_itself),
            help=tr("Switch auto-mark on or off"),
        ),
        Action(
            "pause",
            lambda: tr("Resume") if guest.view and guest.view.paused else tr("Pause"),
            guest.switch_pause,
            ["P"],
            lambda: guest.is_practising() and not is_over(),
            button=Button(BLUE, visible=guest.is_practising),
            help=tr("Pause or resume a practice game"),
        ),
        Action(
            "clear",
            lambda: tr("Clear") if is_over() else tr("Leave"),
            guest.ask_to_leave,
            ["Esc"],
            playing,
            button=Button(SLATE, visible=playing),
            help=tr("Leave the game, or clear a finished one"),
        ),
        Action("move", tr("Move on a card"), None, ["Left", "Right", "Up", "Down"]),
        Action("mark", tr("Mark or unmark a square"), None, ["Space"]),
        Action("focus", tr("Move between the cards and the buttons"), None, ["Tab"]),
        Action("help", tr("&How to Play"), guest.show_help, ["F1"], menu=[tr("&Help")]),
    ]
