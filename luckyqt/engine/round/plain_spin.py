"""A spin with no features and no cap: one window, its wins and its award."""

from collections.abc import Sequence

from luckyqt.engine.counted import by_count
from luckyqt.engine.errors import OutcomeError
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.free_spins import awards_in, spin_terms, trigger_of
from luckyqt.engine.round.results import Spin, Step
from luckyqt.engine.window import Cell, Window
from luckyqt.engine.wins import AskLine, find_wins, line_pays
from luckyqt.language import tr_count


def play_spin(
    paytable: Paytable, stops: Sequence[int], free: bool = False, ask_line: AskLine = line_pays
) -> Spin:
    window = window_at(paytable, stops, free)
    wins = find_wins(paytable, window, ask_line=ask_line)
    multiplier, can_award = spin_terms(paytable.free_spins, free)
    awarded, cells = free_spins_won(paytable, window) if can_award else (0, ())
    steps = [Step("land", window)]
    if wins:
        pay = multiplier * sum([win.credits for win in wins])
        steps.append(Step("win", window, (), wins, multiplier, pay))
    if awarded:
        steps.append(Step("award", window, cells, awarded=awarded))
    return Spin(tuple(stops), window, wins, free, multiplier, awarded, steps=tuple(steps))


def window_at(paytable: Paytable, stops: Sequence[int], free: bool) -> Window:
    reels, rows = paytable.free_reels if free else paytable.reels, paytable.rows
    if len(stops) != len(reels):
        raise OutcomeError(
            tr_count(
                "An outcome has {count} stop for {reels} reels.",
                "An outcome has {count} stops for {reels} reels.",
                len(stops),
                reels=len(reels),
            )
        )
    columns = tuple([reels[at].view(stop, rows) for at, stop in enumerate(stops)])
    return Window(columns, paytable.cost, 0, free)


def free_spins_won(paytable: Paytable, window: Window) -> tuple[int, tuple[Cell, ...]]:
    """How many, and by which cells."""
    free_spins = paytable.free_spins
    if not (free_spins and spin_terms(free_spins, window.free).can_award):
        return 0, ()
    trigger = trigger_of(free_spins)
    spins = by_count(awards_in(free_spins, window.free), trigger.count_in(window))
    return spins, trigger.counted_cells(window) if spins else ()
