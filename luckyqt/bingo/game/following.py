"""How each event changes what a player knows."""

from dataclasses import replace

from luckyqt.bingo.game import events
from luckyqt.bingo.game.events import Event, Result
from luckyqt.bingo.game.plans import plan_of
from luckyqt.bingo.game.refusals import in_words
from luckyqt.bingo.game.views import PlayerView


def after(view: PlayerView, event: Event) -> PlayerView:
    """Raises `ValueError` if the event does not fit the game."""
    view = _changed(view, event)
    if view.balls and not 1 <= min(view.balls) <= max(view.balls) <= view.plan.variant:
        raise ValueError("no such ball")
    return view


def _changed(view: PlayerView, event: Event) -> PlayerView:
    match event:
        case events.Queued():
            return replace(view, phase="queued", name=event.name, cards=(), reconnecting=False)
        case events.Dealt():
            if event.cards != view.cards:  # The old game's balls must not mark them.
                view = replace(view, phase="waiting", balls=(), cards=event.cards)
            return replace(view, name=event.name, warnings=event.warnings)
        case events.Status():
            return _with_status(view, event)
        case events.Ball():
            return replace(view, balls=(*view.balls, event.number), result=None)
        case events.CriedWolf():
            return replace(view, warnings=event.warnings)
        case events.StageWon():
            result = _result(view, event)
            phase = "over" if result.ends_game else view.phase
            return replace(view, phase=phase, reconnecting=False, balls=event.balls, result=result)
        case events.Refused():
            message = in_words(event.code, event.limit) or event.message
            if event.code == "closed" and view.keeps_seat and view.phase != "closed":
                return replace(view, reconnecting=True, message=message)  # It may be resumed.
            return replace(view, phase="failed", reconnecting=False, message=message)
    return view


def _with_status(view: PlayerView, status: events.Status) -> PlayerView:
    same_keys = ("phase", "game", "title", "stage", "balls", "seconds_left", "paused", "result")
    return replace(
        view,
        plan=status.plan or plan_of(status.pattern),
        max_cards=status.max_cards,
        auto_mark=status.auto_mark,
        reconnecting=False,
        message="",
        **{key: getattr(status, key) for key in same_keys},
    )


def _result(view: PlayerView, event: events.StageWon) -> Result:
    # By its name, as the player may have been away for a stage.
    patterns = {stage.pattern.name: stage.pattern for stage in view.plan.stages}
    return Result(
        game=event.game,
        game_name=view.plan.name,
        pattern=patterns.get(event.pattern, view.pattern),
        prize=event.prize,
        winners=event.winners,
        balls=event.balls,
        ends_game=isinstance(event, events.GameOver),
    )
