"""What more than one window says about a game."""

from collections.abc import Sequence

from luckyqt.bingo.cards.bundled_patterns import pattern_title
from luckyqt.bingo.game.events import Result
from luckyqt.bingo.game.paper_names import shown_winner
from luckyqt.bingo.game.views import GameView
from luckyqt.language import tr, tr_count

_MAX_NAMES = 6


def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def prize(name: str) -> str:
    return tr("Prize: {prize}.", prize=name) if name else ""


def title_of(view: GameView) -> str:
    return view.title or tr("Lucky Bingo")


def game_name(view: GameView) -> str:
    if view.plan.name:
        return tr("Game {number}: {name}", number=view.game, name=view.plan.name)
    return tr("Game {number}", number=view.game)


def stage_name(view: GameView) -> str:
    stages = len(view.plan.stages)
    return tr("Stage {n} of {all}", n=view.stage + 1, all=stages) if stages > 1 else ""


def goal(view: GameView) -> str:
    return sentences(
        tr("To win: {pattern}.", pattern=pattern_title(view.pattern)), prize(view.prize)
    )


def next_stage(view: GameView) -> str:
    return tr("Play goes on, for: {pattern}.", pattern=pattern_title(view.pattern))


def newest_call(view: GameView) -> str:
    if view.plan.variant == 90:
        return tr("Number {ball} (call {count})", ball=view.balls[-1], count=len(view.balls))
    return tr("{ball} (call {count})", ball=view.ball_name(view.balls[-1]), count=len(view.balls))


def listed(names: Sequence[str]) -> str:
    more = f" (+{len(names) - _MAX_NAMES})" if len(names) > _MAX_NAMES else ""
    return ", ".join(names[:_MAX_NAMES]) + more


def winners_of(result: Result) -> str:
    return listed([shown_winner(winner.name) for winner in result.winners])


def outcome(result: Result) -> str:
    if not result.winners:
        return tr("The game is over, and nobody won.")
    text = tr_count(
        "Bingo! {names} wins after {calls} calls.",
        "Bingo! {count} winners after {calls} calls: {names}.",
        len(result.winners),
        names=winners_of(result),
        calls=len(result.balls),
    )
    return sentences(text, prize(result.prize))
