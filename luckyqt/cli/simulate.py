"""`luckyqt simulate`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import Annotated

import typer

from luckyqt.cli.options import AsJson, Bet, Buying, PaytableName, Seed, load, print_json, say
from luckyqt.cli.strangers import require_sound_rules, without_hanging
from luckyqt.engine.jackpots import growth_of
from luckyqt.language import tr, tr_count
from luckyqt.registry import DEFAULT_PAYTABLE

_SHORT_RUN = 1_000_000
_USUAL_SESSION, _LONGEST_SESSION = 1_000, 100_000


def simulate(
    name: PaytableName = DEFAULT_PAYTABLE,
    rounds: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=tr("Rounds to play; some seconds’ worth if not given.")
        ),
    ] = None,
    seed: Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, metavar="N", help=tr("Processes; one for each core if not given.")
        ),
    ] = None,
    bankroll: Annotated[
        int | None,
        typer.Option(min=0, metavar="CREDITS", help=tr("Tell how long these credits last.")),
    ] = None,
    session: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_LONGEST_SESSION,
            metavar="N",
            help=tr("Rounds that the bankroll has to last; --rounds if not given."),
        ),
    ] = None,
    bet: Bet = None,
    buy: Buying = False,
    as_json: AsJson = False,
) -> None:
    from luckyqt.odds import simulation
    from luckyqt.odds.analysis import exact_return, rough_odds
    from luckyqt.odds.wager import wager_on
    from luckyqt.workers import share_out

    paytable = load(name).paytable
    wager = wager_on(paytable, bet, buy)
    require_sound_rules(paytable)
    length = session or min(rounds or _USUAL_SESSION, _LONGEST_SESSION)
    rounds = rounds or simulation.usual_rounds(paytable, wager)
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    odds = without_hanging(rough_odds, paytable, wager) if rounds <= _SHORT_RUN else None
    variance = float(odds.variance) if odds else 0
    started = time.perf_counter()
    count, jobs = simulation.chunk_count(paytable, wager, rounds), jobs or os.cpu_count() or 1
    chunks = share_out(count, jobs, simulation.play_chunk, paytable, wager, rounds, seed)
    with _progress_bar(rounds) as advance, closing(chunks):
        result = simulation.summarise(chunks, advance, variance)
    seconds = time.perf_counter() - started
    answer = asdict(result) | {"seconds": seconds, "seed": seed, "bet": wager.bet, "bought": buy}
    answer["jackpot_growth"] = growth = growth_of(paytable)
    lines = [
        tr_count(
            "{name}: {count} round in {seconds:.2f} s, with seed {seed}",
            "{name}: {count} rounds in {seconds:.2f} s, with seed {seed}",
            rounds,
            name=paytable.name,
            seconds=seconds,
            seed=seed,
        ),
        tr("Simulated return  {rtp:.4%}", rtp=result.rtp)
        + _interval(result.rtp_low, result.rtp_high),
    ]
    if not as_json:
        exact = odds.rtp.exact if odds else without_hanging(exact_return, paytable, wager)
        if exact is not None:
            lines.append(tr("Exact return      {rtp:.4%}", rtp=float(exact)))
    if growth:
        lines.append(tr("Jackpots count at their start. Their growth adds {n:.2%}.", n=growth))
    if bankroll is not None:
        wager = wager_on(paytable, bet or 1, buy)
        fates = without_hanging(simulation.play_bankrolls, paytable, wager, bankroll, length, seed)
        answer |= {"session": length, **asdict(fates)}
        lines += [
            tr_count(
                "{players:,} players took {bankroll:,} credits and bet {cost:,} a round, "
                "for up to {count} round",
                "{players:,} players took {bankroll:,} credits and bet {cost:,} a round, "
                "for up to {count} rounds",
                length,
                players=fates.players,
                bankroll=bankroll,
                cost=wager.stake * wager.bet,
            ),
            tr("Chance of going broke: {chance:.2%}", chance=fates.broke_chance)
            + _interval(*fates.broke_interval),
            tr(
                "Rounds played: median {median:,.0f}, mean {mean:,.0f}",
                median=fates.median_rounds,
                mean=fates.mean_rounds,
            ),
        ]
    if as_json:
        print_json(answer)
    else:
        say("\n".join(lines))


def _interval(low: float, high: float) -> str:
    return "  " + tr("(95%: {low:.3%} to {high:.3%})", low=low, high=high)


@contextmanager
def _progress_bar(rounds: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(tr("Spinning"), total=rounds)
        yield lambda count: bar.advance(task, count)
