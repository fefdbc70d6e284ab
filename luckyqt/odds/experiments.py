"""Fair rounds to be watched: one long run, and many players with a bankroll.

Each experiment yields all that has happened so far, again and again. Its rounds depend only on the
seed, so a longer run begins as a shorter one did, and a richer player has the same luck.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.simulation import fair_player
from luckyqt.odds.wager import Wager, wager_on

PLAYERS = 100
_FAST_BLOCK, _SLOW_BLOCK = 320 * PLAYERS, 2 * PLAYERS
_SLOW_BLOCKS_WORTH_SHARING = 200
_MARKS_A_DECADE, _EVEN_MARKS = 40, 100
_ROUNDING = 1e-9


class Returns(NamedTuple):
    played: int
    returns: list[float]
    """At each mark that has been reached."""


class Bankroll(NamedTuple):
    credits: int
    bet: int
    stake: int
    """Credits a round. A machine with another stake has its wins scaled to this one."""

    def bet_on(self, paytable: Paytable) -> int:
        return min(self.bet, paytable.max_bet)


class Fates(NamedTuple):
    played: int
    credits: Array
    """A row for each mark that has been reached, with a column for each player."""
    broke_in: Array
    """The round after which each could not pay for another, or else infinity."""


def widening_marks(fewest: int, most: int) -> list[int]:
    """Round numbers of rounds between two powers of ten, evenly spread on a logarithmic axis."""
    first, last = (round(math.log10(end) * _MARKS_A_DECADE) for end in (fewest, most))
    exact = (10 ** (step / _MARKS_A_DECADE) for step in range(first, last + 1))
    return sorted({round(float(f"{rounds:.2g}")) for rounds in exact})


def even_marks(rounds: int) -> list[int]:
    return sorted({rounds * step // _EVEN_MARKS for step in range(_EVEN_MARKS + 1)})


def long_run(
    paytable: Paytable, marks: Sequence[int], seed: int, time: Budget
) -> Iterator[Returns]:
    """At the largest bet, as the odds are."""
    wager, played, won = wager_on(paytable), 0, 0.0
    returns: list[float] = []
    for wins in _blocks(paytable, wager, seed, marks[-1], time):
        totals = won + wins.cumsum()
        reached = (mark for mark in marks[len(returns) :] if mark <= played + len(wins))
        returns = returns + [float(totals[n - played - 1]) / (n * wager.stake) for n in reached]
        played, won = played + len(wins), totals[-1]
        yield Returns(played, returns)


def players(
    paytable: Paytable, bankroll: Bankroll, marks: Sequence[int], seed: int, time: Budget
) -> Iterator[Fates]:
    """The marks begin with 0, and the credits pay for at least one round."""
    wager, stake = wager_on(paytable, bankroll.bet_on(paytable)), bankroll.stake
    credits, broke_in = np.full(PLAYERS, float(bankroll.credits)), np.full(PLAYERS, np.inf)
    rows, played = [credits], 0
    for wins in _blocks(paytable, wager, seed, marks[-1] * PLAYERS, time):
        nets = wins.reshape(-1, PLAYERS) * (stake / wager.stake) - stake
        rounds = played + 1 + np.arange(len(nets))[:, None]
        is_short = credits + nets.cumsum(axis=0) < stake * (1 - _ROUNDING)
        broke_in = np.minimum(broke_in, np.where(is_short, rounds, np.inf).min(axis=0))
        paths = np.maximum(0, credits + (nets * (rounds <= broke_in)).cumsum(axis=0))
        reached = (mark for mark in marks[len(rows) :] if mark <= played + len(nets))
        rows += [paths[mark - played - 1] for mark in reached]
        credits, played = paths[-1], played + len(nets)
        if np.isfinite(broke_in).all():
            rows += [credits] * (len(marks) - len(rows))
            yield Fates(marks[-1], np.array(rows), broke_in)
            return
        yield Fates(played, np.array(rows), broke_in)


def _blocks(
    paytable: Paytable, wager: Wager, seed: int, rounds: int, time: Budget
) -> Iterator[Array]:
    """The wins of so many rounds, for each unit bet."""
    size = _SLOW_BLOCK if fair_player(paytable, wager).is_slow else _FAST_BLOCK
    count = -(-rounds // size)
    blocks = (_block(paytable, wager, seed, size, place) for place in range(count))
    if time.share_out and size == _SLOW_BLOCK and count > _SLOW_BLOCKS_WORTH_SHARING:
        blocks = time.share_out(count, time.cores, _block, paytable, wager, seed, size)
    for place, wins in enumerate(blocks):
        yield wins[: rounds - place * size]


def _block(paytable: Paytable, wager: Wager, seed: int, size: int, place: int) -> Array:
    return fair_player(paytable, wager).wins(np.random.default_rng([seed, 0, 2, place]), size)
