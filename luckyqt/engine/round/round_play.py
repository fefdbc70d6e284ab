"""Playing a whole round: its spins, the log of its draws, and where it has to end."""

from collections.abc import Callable, Sequence
from typing import Literal

from luckyqt.engine import limits
from luckyqt.engine.chance import Draws, FixedDraws, FixedOutcomes, Outcomes
from luckyqt.engine.errors import OutcomeError, RuleError
from luckyqt.engine.features import RoundProgress
from luckyqt.engine.paytable import Paytable, buy_of, cap_of
from luckyqt.engine.round.plain_spin import play_spin
from luckyqt.engine.round.results import Round, Spin
from luckyqt.engine.round.spin_play import Carried, SpinPlay
from luckyqt.engine.wins import AskLine, line_pays
from luckyqt.language import tr


def play_round(
    paytable: Paytable,
    bet: int,
    outcomes: Outcomes,
    draws: Draws,
    bought: bool = False,
    ask_line: AskLine = line_pays,
) -> Round:
    """Its jackpots are at their starting values. Raises `RuleError` or `OutcomeError`."""
    buy = buy_of(paytable)
    if bought and not buy:
        raise OutcomeError(tr("This machine has no free spins to buy."))
    price, owed = (buy.price, buy.spins) if bought and buy else (1, 1)
    stake = bet * paytable.cost * price
    if not paytable.features and paytable.max_win is None:
        return Round(bet, stake, _plain_spins(paytable, outcomes, owed, bought, ask_line))
    log = DrawLog(draws.draw)
    carried = Carried(RoundProgress(paytable, bet, log.draw), ask_line, cap_of(paytable))
    spins: list[Spin] = []
    work = 0
    ended_by: Literal["", "cap", "limit"] = ""
    while len(spins) < owed and not ended_by:
        free = bought or bool(spins)
        log.start_spin()
        spins.append(SpinPlay(carried, outcomes.next_stops(paytable, free), free).play())
        owed, work = owed + spins[-1].awarded, work + len(spins[-1].steps) + len(spins[-1].wins)
        is_too_long = (
            work + len(log.drawn) // limits.DRAWS_TO_A_STEP >= limits.WORK_THAT_ENDS_FREE_SPINS
        )
        if carried.under_the_cap == 0:
            ended_by = "cap"
        elif is_too_long and len(spins) < owed:
            ended_by = "limit"
    return Round(bet, stake, tuple(spins), draws=tuple(log.drawn), ended_by=ended_by)


def _plain_spins(
    paytable: Paytable, outcomes: Outcomes, owed: int, free: bool, ask_line: AskLine
) -> tuple[Spin, ...]:
    """Such free spins were shown on loading to end, so only rigged outcomes reach the limit."""
    spins: list[Spin] = []
    while len(spins) < owed:
        spins.append(play_spin(paytable, outcomes.next_stops(paytable, free), free, ask_line))
        owed, free = owed + spins[-1].awarded, True
        if owed > (maximum := limits.MAX_SPINS_IN_A_ROUND):
            raise OutcomeError(tr("The round passed {maximum:,} spins.", maximum=maximum))
    return tuple(spins)


def replay(
    paytable: Paytable,
    bet: int,
    stops: Sequence[Sequence[int]],
    draws: Sequence[int],
    bought: bool,
) -> Round:
    return play_round(paytable, bet, FixedOutcomes(stops), FixedDraws(draws), bought)


class DrawLog:
    def __init__(self, source: Callable[[Sequence[int]], int]) -> None:
        self._source = source
        self._most = 0
        self.drawn: list[int] = []

    def start_spin(self) -> None:
        self._most = len(self.drawn) + limits.MAX_DRAWS_IN_A_SPIN

    def draw(self, weights: Sequence[int]) -> int:
        if {*map(type, weights)} != {int} or min(weights) < 0 or not any(weights):
            cause = tr(
                "it drew from {weights}. Weights are whole numbers, none below 0 and one above.",
                weights=repr(weights)[:60],
            )
            raise RuleError(cause)
        if len(self.drawn) >= self._most:
            raise OutcomeError(tr("A spin passed {n:,} draws.", n=limits.MAX_DRAWS_IN_A_SPIN))
        index = self._source(weights)
        if not (limits.is_whole(index) and 0 <= index < len(weights) and weights[index]):
            raise OutcomeError(
                tr("Draw {index!r} cannot come up in a table of {n}.", index=index, n=len(weights))
            )
        self.drawn.append(index)
        return index
