"""A round: a paid spin and its free spins, all decided at once and told as steps."""

from luckyqt.engine.round.plain_spin import play_spin
from luckyqt.engine.round.results import Round, Spin, Step, credits_of
from luckyqt.engine.round.round_play import play_round, replay

__all__ = ["Round", "Spin", "Step", "credits_of", "play_round", "play_spin", "replay"]
