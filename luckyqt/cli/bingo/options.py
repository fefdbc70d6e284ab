"""What the bingo commands share: options, and the printing of events."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from luckyqt.bingo.cards.variants import VARIANTS, Variant, ball_name
from luckyqt.bingo.game.paper_names import shown_winner
from luckyqt.cli.options import print_json, say
from luckyqt.language import tr

Headless = Annotated[bool, typer.Option("--headless", help=tr("Open no window; print the events."))]
Balls = Annotated[int | None, typer.Option(metavar="75|90", help=tr("The variant."))]
SkipUnused = Annotated[
    bool | None,
    typer.Option("--skip-unused/--call-all", help=tr("Leave out balls the pattern cannot use.")),
]


def variant_from(balls: int | None) -> Variant | None:
    if balls is not None and balls not in VARIANTS:
        raise typer.BadParameter(tr("it has to be 75 or 90."), param_hint="--balls")
    return next((variant for variant in VARIANTS if variant == balls), None)


def event_printer(headless: bool, as_json: bool) -> Callable[[dict[str, Any]], None] | None:
    """None if a window is wanted."""
    if as_json and not headless:
        raise typer.BadParameter(tr("it needs --headless."), param_hint="--json")
    return (print_json if as_json else _Commentary().tell) if headless else None


class _Commentary:
    def __init__(self) -> None:
        self._variant: Variant = 75

    def tell(self, event: dict[str, Any]) -> None:
        if event["event"] == "joined" and event["cards"]:
            self._variant = 75 if len(event["cards"][0]) == 5 else 90
        elif event["event"] == "status" and event.get("plan"):
            self._variant = event["plan"]["variant"]
        if line := self._line(event):
            say(line)

    def _line(self, event: dict[str, Any]) -> str:
        match event:
            case {"event": "listening", "address": address, "urls": urls}:
                phones = tr("Phones can open {urls}", urls=", ".join(urls))
                return tr("Listening at {address}", address=address) + "\n" + phones
            case {"event": "joined", "name": name, "cards": cards}:
                return tr("{name} joined. Cards: {n}", name=name, n=len(cards))
            case {"event": "queued"}:
                return tr("A game is under way. You are in the next one.")
            case {"event": "status", "phase": "countdown", "seconds_left": float(seconds)}:
                return tr("The game starts in {seconds:.0f} s", seconds=seconds)
            case {"event": "ball", "number": ball}:
                return ball_name(ball, self._variant)
            case {"event": "warning", "name": name, "warnings": warnings}:
                return tr("{name} cried wolf: warning {n}", name=name, n=warnings)
            case {"event": "game_over", "winners": []}:
                return tr("The game is over, and nobody won.")
            case {"event": "stage_won", "winners": winners, "pattern": pattern}:
                return tr(
                    "BINGO! “{pattern}” is won by {names}. Play goes on.",
                    pattern=pattern,
                    names=_names(winners),
                )
            case {"event": "game_over", "winners": winners}:
                return tr("BINGO! Won by {names}", names=_names(winners))
        return ""


def _names(winners: list[dict[str, Any]]) -> str:
    return ", ".join(shown_winner(winner["name"]) for winner in winners)
