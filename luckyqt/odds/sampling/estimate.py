"""Playing batches of rounds on all cores, until they are enough or the time is up."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import lru_cache, partial
from math import inf
from time import perf_counter

import numpy as np

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.budget import Budget, OverBudgetError, require
from luckyqt.odds.facts import Facts
from luckyqt.odds.sampling.luck import Luck, Strips, strips_of
from luckyqt.odds.sampling.played import PlayedSampler
from luckyqt.odds.sampling.rounds import Rounds, Sampler
from luckyqt.odds.sampling.samplers import sampler_for
from luckyqt.odds.sampling.tally import Tally, facts_of
from luckyqt.odds.solvers.automata import AutomataSampler
from luckyqt.odds.wager import Wager

_USUAL_SECONDS, _SHARE_OF_MORE = 15.0, 1 / 6
_DETAIL_SECONDS, DETAIL_ROUNDS = 4.0, 2_000_000
"""For figures other than the return."""
_FEWEST_SECONDS = 1.0
"""Even when the time is up, as a handful of rounds would tell nothing."""
ROUNDS_A_SECOND = 2_000_000
"""Of the time allowed. More would be too many to narrow the return by much."""
_BATCHES, _FEWEST_BATCHES, _MOST_BATCHES = 32, 5, 2_000
_LARGEST_BATCH = 2**18
_SECONDS_TO_START_PROCESSES, _SECONDS_OF_GRACE = 4, 5


def _seconds_for(time: Budget, needs_return: bool) -> float:
    return max(_USUAL_SECONDS, _SHARE_OF_MORE * time.seconds) if needs_return else _DETAIL_SECONDS


def sampled_facts(
    paytable: Paytable, wager: Wager, time: Budget, needs_return: bool, most_seconds: float = inf
) -> Facts:
    seconds = _seconds_for(time, needs_return)
    rounds = int(seconds * ROUNDS_A_SECOND) if needs_return else DETAIL_ROUNDS
    whole, time = time, time.part(min(seconds, most_seconds))
    time.seconds = max(time.seconds, _FEWEST_SECONDS)
    sampler: Sampler = sampler_for(paytable, wager, time.part(time.left / 2))
    is_plain = not (needs_return or paytable.features or paytable.max_win or wager.bought)
    if is_plain and isinstance(sampler, PlayedSampler):
        tables = AutomataSampler(paytable, time.part(time.left / 4))
        sampler = sampler if tables.is_slow else _FromTables(tables)
    overtime = max(0, whole.left - time.left) + _SECONDS_OF_GRACE
    try:
        tallies = _tallies(paytable, wager, sampler, rounds, time, overtime)
    except OverBudgetError:
        cause = tr("This machine’s rounds are so long that too few could be played in the time.")
        raise LuckyQtError(cause) from None
    return facts_of(paytable, wager, tallies)


def _tallies(
    paytable: Paytable,
    wager: Wager,
    sampler: Sampler,
    most_rounds: int,
    time: Budget,
    overtime: float,
) -> list[Tally]:
    """Of batches that are of one size, and that each have their own seed.

    The fewest that give an interval may take `overtime`. After that it raises `OverBudgetError`.
    """
    time.report(doing=tr("Sampling"), done=0)
    is_played = isinstance(sampler, PlayedSampler)
    strips = strips_of(paytable, tilted=not isinstance(sampler, _FromTables))
    ends_at = perf_counter() + max(0, time.left) + overtime
    play = partial(_batch, sampler, strips, paytable, wager, ends_at)
    has_processes = is_played and time.share_out and time.left > _SECONDS_TO_START_PROCESSES
    cores = time.cores if has_processes or not is_played else 1
    # Trial batches grow until one takes about its share of the time.
    size, largest = 1 if is_played else 256, min(_LARGEST_BATCH, -(-most_rounds // _BATCHES))
    seconds_each = time.left * cores / _BATCHES

    def is_quick(number: int) -> bool:
        before = time.spent
        play(size, number)
        return (time.spent - before) * 4 <= seconds_each

    # A second try, as the first may have built tables or met a long bonus.
    while size < largest and (is_quick(0) or (time.spent < time.left and is_quick(1))):
        size *= 4
    size, found = min(size, largest), list[Tally]()
    count = min(_MOST_BATCHES, max(_FEWEST_BATCHES, most_rounds // size))
    if has_processes and time.share_out and cores > 1:
        answers = time.share_out(count, cores, _batch_elsewhere, paytable, wager, ends_at, size)
    else:
        answers = _in_threads(partial(play, size), count, cores)
    with closing(answers), suppress(OverBudgetError):
        started = time.spent
        for answer in answers:
            found.append(answer)
            time.report(done=max(len(found) / count, min(1, time.spent / max(time.seconds, 1e-9))))
            if (
                len(found) >= _FEWEST_BATCHES
                and time.left < (time.spent - started) / len(found) * cores
            ):
                break
    require(_FEWEST_BATCHES, len(found))
    return found


class _FromTables:
    """Where the automata have the return, but the windows are too large for boards."""

    def __init__(self, tables: AutomataSampler) -> None:
        self._tables = tables

    def play(self, luck: Luck) -> Rounds:
        return Rounds(luck.weights, *self._tables.rounds(luck.random, len(luck.weights)))


def _batch(
    sampler: Sampler,
    strips: Strips,
    paytable: Paytable,
    wager: Wager,
    ends_at: float,
    size: int,
    number: int,
) -> Tally:
    luck = Luck(strips, np.random.default_rng(number), size, ends_at=ends_at)
    return Tally(paytable, wager, sampler.play(luck))


def _batch_elsewhere(
    paytable: Paytable, wager: Wager, ends_at: float, size: int, number: int
) -> Tally:
    return _batch(*_own_sampler(paytable, wager), paytable, wager, ends_at, size, number)


@lru_cache(1)
def _own_sampler(paytable: Paytable, wager: Wager) -> tuple[Sampler, Strips]:
    return PlayedSampler(paytable, wager), strips_of(paytable, tilted=True)


def _in_threads(
    play: Callable[[int], Tally], count: int, cores: int
) -> Generator[Tally, None, None]:
    """NumPy lets them run side by side."""
    with ThreadPoolExecutor(cores) as pool:
        running = deque(pool.submit(play, number) for number in range(min(cores, count)))
        for number in range(cores, count + cores):
            if running:
                yield running.popleft().result()
                running += [pool.submit(play, number)] if number < count else []
