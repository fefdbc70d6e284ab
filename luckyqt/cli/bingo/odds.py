"""`luckyqt bingo odds`."""

from typing import Annotated

import typer

from luckyqt.bingo.errors import BingoError
from luckyqt.cli.bingo.options import Balls, SkipUnused, variant_from
from luckyqt.cli.options import AsJson, print_json, print_table, say
from luckyqt.language import number, tr, tr_count


def odds(
    balls: Balls = None,
    pattern: Annotated[
        str, typer.Option(metavar="NAME", help=tr("Such as line or coverall."))
    ] = "line",
    cards: Annotated[
        int,
        typer.Option(min=1, max=100_000, metavar="N", help=tr("For the first win among so many.")),
    ] = 1,
    skip_unused: SkipUnused = None,
    as_json: AsJson = False,
) -> None:
    from luckyqt.bingo.files.own_patterns import plan_named
    from luckyqt.bingo.game.odds import chances_within, is_exact, mean_calls

    if "," in pattern:
        raise BingoError(tr("The odds are of one pattern at a time."))
    plan = plan_named(pattern, variant_from(balls) or 75, bool(skip_unused))
    chosen = plan.stages[0].pattern
    within = chances_within(chosen, cards, len(plan.balls_in_use()))
    mean = mean_calls(within)
    if as_json:
        print_json({"within": within, "mean_calls": mean, "exact": is_exact(chosen, cards)})
        return
    rows = (
        [str(call), number(max(0.0, chance - within[call - 1]), ".4g"), number(chance, ".6g")]
        for call, chance in enumerate(within)
        if chance
    )
    print_table([tr("Call"), tr("Chance on this call"), tr("Chance by this call")], rows)
    say(
        tr_count(
            "One card needs {mean:.4f} calls on average for the pattern “{pattern}”.",
            "The first of {count} cards needs {mean:.4f} calls on average for the pattern "
            "“{pattern}”.",
            cards,
            mean=mean,
            pattern=chosen.name,
        )
    )
    if not is_exact(chosen, cards):
        say(tr("This takes the tickets as independent, which is close but not exact."))
