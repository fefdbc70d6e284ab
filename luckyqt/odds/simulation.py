"""Playing very many rounds. Each chunk has its own seed, so the number of jobs changes nothing."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.fastforms import has_fast_form
from luckyqt.odds.analysis import solver_for
from luckyqt.odds.intervals import Z_95, wilson_interval
from luckyqt.odds.solvers.solver import BLOCK, RoundSampler
from luckyqt.odds.wager import Wager

_FAST_CHUNK, _SLOW_CHUNK = 32 * BLOCK, BLOCK // 2
_PLAYED_CHUNK, _BOUGHT_CHUNK = 2_000, 100
_USUAL_ROUNDS, _USUAL_PLAYED_CHUNKS = 10_000_000, 100
_ROUNDS_FOR_SESSIONS = 10_000_000
_FEWEST_SESSIONS, _MAX_SESSIONS = 200, 10_000


class ChunkSums(NamedTuple):
    """Of the wins in stakes, and of their squares."""

    rounds: int
    total: float
    squares: float


@dataclass(frozen=True)
class Simulation:
    rounds: int
    rtp: float
    rtp_low: float
    rtp_high: float


@dataclass(frozen=True)
class BankrollOdds:
    """Players who each make the same bet every round until they cannot, or the session ends."""

    players: int
    broke_chance: float
    broke_interval: tuple[float, float]
    median_rounds: float
    mean_rounds: float


def usual_rounds(paytable: Paytable, wager: Wager) -> int:
    """As many as take some seconds."""
    is_played = solver_for(paytable, wager).plays_whole_rounds
    return _USUAL_PLAYED_CHUNKS * _chunk_size(paytable, wager) if is_played else _USUAL_ROUNDS


def chunk_count(paytable: Paytable, wager: Wager, rounds: int) -> int:
    return -(-rounds // _chunk_size(paytable, wager))


def play_chunk(paytable: Paytable, wager: Wager, rounds: int, seed: int, chunk: int) -> ChunkSums:
    """One share of `rounds`, which any process can play."""
    random = np.random.default_rng([abs(seed), seed < 0, 0, chunk])
    size = _chunk_size(paytable, wager)
    count = min(size, rounds - chunk * size)
    total = squares = 0.0
    for start in range(0, count, BLOCK):
        wins = _sampler(paytable, wager).wins(random, min(BLOCK, count - start))
        total, squares = total + wins.sum(), squares + np.square(wins).sum()
    return ChunkSums(count, float(total) / wager.stake, float(squares) / wager.stake**2)


def summarise(
    chunks: Iterable[ChunkSums], progress: Callable[[int], object], min_variance: float = 0
) -> Simulation:
    """A short run may see no jackpot and understate its own variance: give the true one."""
    rounds, total, squares = 0, 0.0, 0.0
    for chunk in chunks:
        rounds, total, squares = rounds + chunk.rounds, total + chunk.total, squares + chunk.squares
        progress(chunk.rounds)
    mean = total / rounds
    variance = max(0.0, squares - total * mean) / max(1, rounds - 1)
    half = Z_95 * math.sqrt(max(variance, min_variance) / rounds)
    return Simulation(rounds, mean, max(0.0, mean - half), mean + half)


def play_bankrolls(
    paytable: Paytable, wager: Wager, bankroll: int, length: int, seed: int
) -> BankrollOdds:
    random, cost = np.random.default_rng([abs(seed), seed < 0, 1]), wager.stake * wager.bet
    sampler = _sampler(paytable, wager)
    rounds = min(
        usual_rounds(paytable, wager), _ROUNDS_FOR_SESSIONS // (20 if sampler.is_slow else 1)
    )
    players = min(_MAX_SESSIONS, max(_FEWEST_SESSIONS, rounds // length))
    credits = np.full(players * (bankroll >= cost), float(min(bankroll, cost * (length + 1))))
    lasted = [0] * (players - len(credits))
    played, block = 0, BLOCK
    if solver_for(paytable, wager).plays_whole_rounds:  # Rounds after going broke are wasted.
        block = _chunk_size(paytable, wager)
    while len(credits) and played < length:
        steps = min(length - played, max(1, block // len(credits)))
        wins = wager.bet * sampler.wins(random, steps * len(credits)).reshape(-1, steps)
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


def _chunk_size(paytable: Paytable, wager: Wager) -> int:
    """A seed's results depend on this, so it has to stay as released."""
    if solver_for(paytable, wager).plays_whole_rounds:
        return _BOUGHT_CHUNK if wager.bought else _PLAYED_CHUNK
    is_fast = all(map(has_fast_form, paytable.rules)) and not paytable.result_patterns
    return _FAST_CHUNK if is_fast else _SLOW_CHUNK


@lru_cache(1)
def _sampler(paytable: Paytable, wager: Wager) -> RoundSampler:
    return solver_for(paytable, wager).sampler(paytable, wager)
