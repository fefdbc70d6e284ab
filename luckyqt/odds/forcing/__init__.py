"""Forcing a win: finding stops and draws that could come up in fair play, and that show it."""

from luckyqt.odds.forcing.goals import Goal, stated_goals
from luckyqt.odds.forcing.search import ForcedRound, NotFoundError, force
from luckyqt.odds.forcing.survey import all_goals

__all__ = ["ForcedRound", "Goal", "NotFoundError", "all_goals", "force", "stated_goals"]
