"""What the host's window says about a game."""

from luckyqt.bingo.game.views import HostView, Result
from luckyqt.bingo.qt.display import ball_name, pattern_name
from luckyqt.language import tr, tr_count

_MAX_NAMES = 8
_RECENT_BALLS = 5


def describe(view: HostView) -> str:
    state = _state(view)
    return f"{outcome(view.result)} {state}" if view.result else state


def outcome(result: Result) -> str:
    names = [winner.name for winner in result.winners]
    if not names:
        return tr("The game is over, and nobody won.")
    shown = ", ".join(names[:_MAX_NAMES]) + ("…" if len(names) > _MAX_NAMES else "")
    return tr_count(
        "Bingo! {names} wins on ball {call}.",
        "Bingo! {count} winners on ball {call}: {names}.",
        len(names),
        names=shown,
        call=len(result.balls),
    )


def _state(view: HostView) -> str:
    if view.phase == "closed":
        return tr("There are no more games.")
    if view.phase == "checking":
        return tr("Bingo! Does anyone share the win?")
    if view.phase == "waiting":
        return tr("Waiting for players. To play on paper alone, press Start Now.")
    if view.balls:
        earlier = ", ".join(map(ball_name, view.balls[-2 : -2 - _RECENT_BALLS : -1]))
        text = f"{ball_name(view.balls[-1])}."
        if earlier:
            text += " " + tr("Before that: {balls}.", balls=earlier)
    elif view.phase == "countdown":
        text = tr("The game starts soon. Pattern: {name}.", name=pattern_name(view.pattern))
    else:
        text = tr("Ready for the first ball.")
    return tr("Paused.") + " " + text if view.paused else text
