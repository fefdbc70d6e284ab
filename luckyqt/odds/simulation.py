"""Playing very many rounds. Each chunk has its own seed, so the number of jobs changes nothing."""

import math
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import may_loop
from luckyqt.odds import budget
from luckyqt.odds.analysis import wilson_interval
from luckyqt.odds.figures import Z_95
from luckyqt.odds.solvers.automata.compiled_rule import AWARD_BITS, AWARD_MASK
from luckyqt.odds.solvers.automata.model import Model, models_of
from luckyqt.odds.solvers.automata.tables import Array
from luckyqt.workers import Worker

_BLOCK = 32_768  # Small enough to stay in the processor's cache.
_FAST_CHUNK, _SLOW_CHUNK = 32 * _BLOCK, _BLOCK // 2
_ROUNDS_FOR_SESSIONS = 10_000_000
_FEWEST_SESSIONS, _MAX_SESSIONS = 200, 10_000


@dataclass(frozen=True)
class Simulation:
    rounds: int
    rtp: float
    rtp_low: float
    rtp_high: float


@dataclass(frozen=True)
class BankrollOdds:
    """Players who each bet one unit a round until they cannot, or the session ends."""

    players: int
    broke_chance: float
    broke_interval: tuple[float, float]
    median_rounds: float
    mean_rounds: float


def simulate(
    paytable: Paytable,
    rounds: int,
    seed: int,
    jobs: int,
    progress: Callable[[int], object],
    min_variance: float = 0,
) -> Simulation:
    """A short run may see no jackpot and understate its own variance: give the true one."""
    total = squares = 0.0
    with closing(_chunk_sums(paytable, rounds, seed, jobs)) as chunks:
        for count, chunk_total, chunk_squares in chunks:
            total, squares = total + chunk_total, squares + chunk_squares
            progress(count)
    mean = total / rounds
    variance = max(0.0, squares - total * mean) / max(1, rounds - 1)
    half = Z_95 * math.sqrt(max(variance, min_variance) / rounds)
    return Simulation(rounds, mean, max(0.0, mean - half), mean + half)


def play_bankrolls(paytable: Paytable, bankroll: int, length: int, seed: int) -> BankrollOdds:
    random, cost = np.random.default_rng([abs(seed), seed < 0, 1]), paytable.cost
    rounds = _ROUNDS_FOR_SESSIONS // (20 if _models(paytable)[0].slow_rules else 1)
    players = min(_MAX_SESSIONS, max(_FEWEST_SESSIONS, rounds // length))
    credits = np.full(players * (bankroll >= cost), float(min(bankroll, cost * (length + 1))))
    lasted = [0] * (players - len(credits))
    played = 0
    while len(credits) and played < length:
        steps = min(length - played, _BLOCK // len(credits))
        wins = _round_wins(paytable, random, steps * len(credits)).reshape(-1, steps)
        paths = credits[:, None] + (wins - cost).cumsum(axis=1)
        short = paths < cost
        broke = short.any(axis=1)
        lasted += (played + 1 + short[broke].argmax(axis=1)).tolist()
        credits, played = paths[~broke, -1], played + steps
    everyone = lasted + [length] * len(credits)
    return BankrollOdds(
        players,
        len(lasted) / players,
        wilson_interval(len(lasted), players),
        float(np.median(everyone)),
        float(np.mean(everyone)),
    )


def _chunk_sums(
    paytable: Paytable, rounds: int, seed: int, jobs: int
) -> Generator[tuple[int, float, float], None, None]:
    """The sums of each chunk, in order."""
    calls_python = may_loop(paytable.rules)
    size = _SLOW_CHUNK if calls_python or paytable.result_patterns else _FAST_CHUNK
    chunks = range(-(-rounds // size))
    jobs = min(jobs, len(chunks))
    if jobs == 1 and not calls_python:
        yield from (_sums(paytable, rounds, seed, size, chunk) for chunk in chunks)
        return
    with ExitStack() as stack:
        workers = [
            stack.enter_context(closing(Worker(_sums, paytable, rounds, seed, size)))
            for _ in range(jobs)
        ]
        for chunk, worker in enumerate(workers):
            worker.ask(chunk)
        for chunk in chunks:
            sums = workers[chunk % jobs].answer()
            if chunk + jobs < len(chunks):
                workers[chunk % jobs].ask(chunk + jobs)
            yield sums


def _sums(
    paytable: Paytable, rounds: int, seed: int, size: int, chunk: int
) -> tuple[int, float, float]:
    random = np.random.default_rng([abs(seed), seed < 0, 0, chunk])
    count = min(size, rounds - chunk * size)
    total = squares = 0.0
    for start in range(0, count, _BLOCK):
        wins = _round_wins(paytable, random, min(_BLOCK, count - start))
        total, squares = total + wins.sum(), squares + np.square(wins).sum()
    return count, float(total) / paytable.cost, float(squares) / paytable.cost**2


@lru_cache(1)
def _models(paytable: Paytable) -> tuple[Model, Model]:
    return models_of(paytable, budget.Deadline(budget.EXACT_SECONDS))


def _round_wins(paytable: Paytable, random: np.random.Generator, count: int) -> Array:
    """The credits that each of `count` rounds wins for one unit bet, free spins included."""
    (paid, free), feature = _models(paytable), paytable.free_spins
    values = paid.values(paid.draw(random, count))
    wins: Array = (values >> AWARD_BITS).astype(float)
    if feature is None:
        return wins
    owed = (values & AWARD_MASK).astype(np.int64)
    while len(waiting := np.flatnonzero(owed)):
        # At most a block of the spins that are owed, so that memory stays flat.
        taken = np.minimum(owed[waiting], max(1, _BLOCK // len(waiting)))
        values = free.values(free.draw(random, int(taken.sum())))
        starts = taken.cumsum() - taken
        won = np.add.reduceat((values >> AWARD_BITS).astype(float), starts)
        wins[waiting] += won * feature.multiplier
        awarded = np.add.reduceat((values & AWARD_MASK).astype(np.int64), starts)
        owed[waiting] += awarded * feature.retrigger - taken
    return wins
