"""Which sampler plays a paytable."""

from contextlib import suppress
from time import perf_counter

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.boards.game import fits_boards
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.sampling.luck import Luck, strips_of
from luckyqt.odds.sampling.on_boards import BoardSampler
from luckyqt.odds.sampling.played import PlayedSampler
from luckyqt.odds.wager import Wager

_TRIAL_ROUNDS, _TRIAL_SECONDS = 200, 2


def sampler_for(paytable: Paytable, wager: Wager, time: Budget) -> BoardSampler | PlayedSampler:
    if fits_boards(paytable):
        with suppress(OverBudgetError):
            sampler = BoardSampler(paytable, wager, time)
            strips, random = strips_of(paytable, tilted=False), np.random.default_rng(0)
            ends_at = perf_counter() + max(time.left, _TRIAL_SECONDS)
            luck = Luck(strips, random, _TRIAL_ROUNDS, ends_at=ends_at)
            if not ((paytable.features or paytable.max_win) and sampler.can_run_long(luck)):
                return sampler
    return PlayedSampler(paytable, wager)
