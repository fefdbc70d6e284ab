"""Bingo hosts for tests: on a free port of loopback, and calling only when told to."""

from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.plans import HostSettings, plan_of


def evening(patterns="line", balls=75, origins=(), programme=None, by_hand=True, **settings):
    """The countdown never runs out by itself, unless one is given."""
    settings = {"countdown": 600, "interval": 0, "plan": plan_of(patterns, balls), **settings}
    modes = ("hand" if by_hand else "timer",)
    made = Evening(HostSettings(**settings), Door(0, origins=tuple(origins)), modes=modes)
    made.programme = programme or made.programme
    return made


def winning_squares(card, balls, pattern="line"):
    stage = plan_of(pattern, 75 if len(card) == 5 else 90).stages[0]
    return stage.pattern.winning_squares(card, balls)
