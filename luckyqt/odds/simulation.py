"""Playing very many rounds. Each chunk has its own seed, so the number of jobs changes nothing."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.fastforms.rules import has_board_form, has_fast_form
from luckyqt.odds.arrays import BLOCK, Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.intervals import Z_95, wilson_interval
from luckyqt.odds.sampling.luck import Luck, strips_of
from luckyqt.odds.sampling.played import PlayedSampler
from luckyqt.odds.sampling.samplers import sampler_for
from luckyqt.odds.solvers.automata import AutomataSampler
from luckyqt.odds.wager import Wager

_FAST_CHUNK, _SLOW_CHUNK = 32 * BLOCK, BLOCK // 2
_BOARD_CHUNK, _PLAYED_CHUNK = 16 * BLOCK, 2_000
_BOUGHT_ROUND_IS_WORTH = 20
_USUAL_ROUNDS = 10_000_000
_USUAL_BOARD_CHUNKS, _USUAL_PLAYED_CHUNKS = 8, 100
_SECONDS_TO_BUILD_TABLES = 30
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


class Pace(NamedTuple):
    """A seed's results depend on these, so they have to stay as released."""

    chunk: int
    block: int
    """The rounds that are played at once."""
    usual_rounds: int
    """As many as take some seconds."""

    def chunks(self, rounds: int) -> int:
        return -(-rounds // self.chunk)


def play_chunk(paytable: Paytable, wager: Wager, rounds: int, seed: int, chunk: int) -> ChunkSums:
    """One share of `rounds`, which any process can play."""
    random = np.random.default_rng([abs(seed), seed < 0, 0, chunk])
    size, block, _ = pace_of(paytable, wager)
    count = min(size, rounds - chunk * size)
    total = squares = 0.0
    for start in range(0, count, block):
        wins = fair_player(paytable, wager).wins(random, min(block, count - start))
        total, squares = total + wins.sum(), squares + np.square(wins).sum()
    return ChunkSums(count, float(total) / wager.stake, float(squares) / wager.stake**2)


def summarise(
    chunks: Iterable[ChunkSums], progress: Callable[[int], object], min_variance: float = 0
) -> Simulation:
    """A short run may see no jackpot and understate its own variance: give the true one."""
    rounds, total, squares = 0, 0.0, 0.0
    for chunk in chunks:
        rounds, total, squares = rounds + chunk.rounds, total + chunk.total, squares + chunk.squares
        progress(rounds)
    mean = total / rounds
    variance = max(0.0, squares - total * mean) / max(1, rounds - 1)
    half = Z_95 * math.sqrt(max(variance, min_variance) / rounds)
    return Simulation(rounds, mean, max(0.0, mean - half), mean + half)


def play_bankrolls(
    paytable: Paytable, wager: Wager, bankroll: int, length: int, seed: int
) -> BankrollOdds:
    random, cost = np.random.default_rng([abs(seed), seed < 0, 1]), wager.stake * wager.bet
    sampler = fair_player(paytable, wager)
    rounds = min(
        pace_of(paytable, wager).usual_rounds,
        _ROUNDS_FOR_SESSIONS // (20 if sampler.is_slow else 1),
    )
    players = min(_MAX_SESSIONS, max(_FEWEST_SESSIONS, rounds // length))
    credits = np.full(players * (bankroll >= cost), float(min(bankroll, cost * (length + 1))))
    lasted = [0] * (players - len(credits))
    played, block = 0, pace_of(paytable, wager).block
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


def pace_of(paytable: Paytable, wager: Wager) -> Pace:
    if _has_tables(paytable, wager):
        is_fast = all(map(has_fast_form, paytable.rules)) and not paytable.result_patterns
        return Pace(_FAST_CHUNK if is_fast else _SLOW_CHUNK, BLOCK, _USUAL_ROUNDS)
    is_slow = fair_player(paytable, wager).is_slow
    chunk = _PLAYED_CHUNK if is_slow else _BOARD_CHUNK
    chunk //= _BOUGHT_ROUND_IS_WORTH if wager.bought else 1
    return Pace(chunk, chunk, chunk * (_USUAL_PLAYED_CHUNKS if is_slow else _USUAL_BOARD_CHUNKS))


def _has_tables(paytable: Paytable, wager: Wager) -> bool:
    """Whether the automata play it, as they do all that format 1 can say."""
    needs_boards = any(has_board_form(rule) and not has_fast_form(rule) for rule in paytable.rules)
    return not (paytable.features or paytable.max_win or wager.bought or needs_boards)


class _FairRounds:
    def __init__(self, paytable: Paytable, wager: Wager) -> None:
        self._sampler = sampler_for(paytable, wager, Budget(math.inf))
        self._strips = strips_of(paytable, tilted=False)
        self.is_slow = isinstance(self._sampler, PlayedSampler)

    def wins(self, random: np.random.Generator, count: int) -> Array:
        rounds = self._sampler.wins(Luck(self._strips, random, count))
        whole: Array = rounds.first + rounds.later
        return whole


@lru_cache(1)
def fair_player(paytable: Paytable, wager: Wager) -> AutomataSampler | _FairRounds:
    if _has_tables(paytable, wager):
        return AutomataSampler(paytable, Budget(_SECONDS_TO_BUILD_TABLES))
    return _FairRounds(paytable, wager)
