"""`luckyqt simulate`."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Annotated

import typer

from luckyqt.cli.odds import without_hanging
from luckyqt.cli.options import AsJson, PaytableName, Seed, load, print_json
from luckyqt.registry import DEFAULT_PAYTABLE

_USUAL_ROUNDS, _SHORT_RUN = 10_000_000, 1_000_000
_USUAL_SESSION, _LONGEST_SESSION = 1_000, 100_000


def simulate(
    name: PaytableName = DEFAULT_PAYTABLE,
    rounds: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Rounds to play; ten million if not given."),
    ] = None,
    seed: Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, metavar="N", help="Processes; one for each core if not given."
        ),
    ] = None,
    bankroll: Annotated[
        int | None, typer.Option(min=0, metavar="CREDITS", help="Tell how long these credits last.")
    ] = None,
    session: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_LONGEST_SESSION,
            metavar="N",
            help="Rounds that the bankroll has to last; --rounds if not given.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play many rounds, and compare the return with the exact one."""
    from luckyqt.odds import simulation
    from luckyqt.odds.analysis import analyse, exact_return

    paytable = load(name).paytable
    length = session or min(rounds or _USUAL_SESSION, _LONGEST_SESSION)
    rounds = rounds or _USUAL_ROUNDS
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    odds = without_hanging(analyse, paytable) if rounds <= _SHORT_RUN else None
    variance = float(odds.variance) if odds else 0
    started = time.perf_counter()
    with _progress_bar(rounds) as advance:
        result = simulation.simulate(
            paytable, rounds, seed, jobs or os.cpu_count() or 1, advance, variance
        )
    seconds = time.perf_counter() - started
    answer = asdict(result) | {"seconds": seconds, "seed": seed}
    lines = [
        f"{paytable.name}: {rounds:,} rounds in {seconds:.2f} s, with seed {seed}",
        f"Simulated return  {result.rtp:.4%}  {_interval(result.rtp_low, result.rtp_high)}",
    ]
    if not as_json:
        exact = odds.rtp.exact if odds else without_hanging(exact_return, paytable)
        if exact is not None:
            lines.append(f"Exact return      {float(exact):.4%}")
    if bankroll is not None:
        fates = without_hanging(simulation.play_bankrolls, paytable, bankroll, length, seed)
        answer |= {"session": length, **asdict(fates)}
        lines += [
            f"{fates.players:,} players took {bankroll:,} credits and bet {paytable.cost:,} "
            f"a round, for up to {length:,} rounds",
            f"Chance of going broke: {fates.broke_chance:.2%}  {_interval(*fates.broke_interval)}",
            f"Rounds played: median {fates.median_rounds:,.0f}, mean {fates.mean_rounds:,.0f}",
        ]
    if as_json:
        print_json(answer)
    else:
        print("\n".join(lines))


def _interval(low: float, high: float) -> str:
    return f"(95%: {low:.3%} to {high:.3%})"


@contextmanager
def _progress_bar(rounds: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Spinning", total=rounds)
        yield lambda count: bar.advance(task, count)
