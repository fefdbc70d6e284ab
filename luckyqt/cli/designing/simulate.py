"""`luckyqt simulate`."""

import os
import time
from contextlib import closing
from dataclasses import asdict
from typing import Annotated

import typer

from luckyqt.cli.designing.progress import progress_shown, with_progress
from luckyqt.cli.designing.strangers import require_sound_rules, without_hanging
from luckyqt.cli.options import AsJson, Bet, Buying, PaytableName, Seed, load, print_json, say
from luckyqt.engine.jackpots import growth_of
from luckyqt.language import tr, tr_count
from luckyqt.registry import DEFAULT_PAYTABLE

_SHORT_RUN = 1_000_000
_SECONDS_FOR_THE_VARIANCE, _SECONDS_FOR_THE_RETURN = 3, 15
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
    from luckyqt.odds.analysis import exact_return, headline
    from luckyqt.odds.budget import Progress
    from luckyqt.odds.wager import wager_on
    from luckyqt.workers import share_out

    paytable = load(name).paytable
    wager = wager_on(paytable, bet, buy)
    require_sound_rules(paytable)
    length = session or min(rounds or _USUAL_SESSION, _LONGEST_SESSION)
    pace = without_hanging(simulation.pace_of, paytable, wager)
    rounds = rounds or pace.usual_rounds
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    odds = None
    if rounds <= min(_SHORT_RUN, pace.usual_rounds // 10):
        odds = with_progress(_SECONDS_FOR_THE_VARIANCE, headline, paytable, wager)
    variance = float(odds.variance) if odds else 0
    started = time.perf_counter()
    count, jobs = pace.chunks(rounds), jobs or os.cpu_count() or 1
    chunks = share_out(count, jobs, simulation.play_chunk, paytable, wager, rounds, seed)
    with progress_shown() as show, closing(chunks):
        result = simulation.summarise(
            chunks, lambda played: show(Progress(tr("Spinning"), played / rounds)), variance
        )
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
        exact = odds.rtp.value if odds and not odds.rtp.interval else None
        if exact is None:
            exact = with_progress(_SECONDS_FOR_THE_RETURN, exact_return, paytable, wager)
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
