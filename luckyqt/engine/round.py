"""A round: one paid spin and the free spins it leads to, all decided at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from luckyqt.engine.chance import Outcomes
from luckyqt.engine.errors import OutcomeError
from luckyqt.engine.limits import MAX_SPINS_IN_A_ROUND
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.free_spins import award_for, spin_terms
from luckyqt.engine.window import Window
from luckyqt.engine.wins import Win, find_wins
from luckyqt.language import tr, tr_count


@dataclass(frozen=True, slots=True)
class Spin:
    """One turn of the reels and what it pays."""

    stops: tuple[int, ...]
    window: Window
    wins: tuple[Win, ...]
    free: bool
    multiplier: int
    awarded: int
    """The free spins that this spin adds."""

    @property
    def pay(self) -> int:
        """Credits for each unit bet, with the multiplier."""
        return self.multiplier * sum(win.credits for win in self.wins)


@dataclass(frozen=True)
class Round:
    """A paid spin, `spins[0]`, followed by its free spins."""

    bet: int
    """Units bet."""
    stake: int
    """Credits staked: the bet times the paytable's cost."""
    spins: tuple[Spin, ...]

    @cached_property
    def won(self) -> int:
        """Credits won, free spins included."""
        return self.bet * sum(spin.pay for spin in self.spins)


def play_spin(paytable: Paytable, stops: Sequence[int], free: bool = False) -> Spin:
    reels = paytable.free_reels if free else paytable.reels
    if len(stops) != len(reels):
        raise OutcomeError(
            tr_count(
                "An outcome has {count} stop for {reels} reels.",
                "An outcome has {count} stops for {reels} reels.",
                len(stops),
                reels=len(reels),
            )
        )
    columns = tuple(reel.view(stop, paytable.rows) for reel, stop in zip(reels, stops, strict=True))
    window = Window(columns, paytable.cost)
    free_spins, awarded = paytable.free_spins, 0
    multiplier, can_award = spin_terms(free_spins, free)
    if free_spins and can_award:
        awarded = award_for(free_spins, len(window.cells(free_spins.symbol)))
    return Spin(tuple(stops), window, find_wins(paytable, columns), free, multiplier, awarded)


def play_round(paytable: Paytable, bet: int, outcomes: Outcomes) -> Round:
    spins: list[Spin] = []
    owed = 1
    while len(spins) < owed:
        if owed > MAX_SPINS_IN_A_ROUND:
            raise OutcomeError(
                tr("The round passed {maximum:,} spins.", maximum=MAX_SPINS_IN_A_ROUND)
            )
        free = bool(spins)
        spins.append(play_spin(paytable, outcomes.next_stops(paytable, free), free))
        owed += spins[-1].awarded
    return Round(bet, bet * paytable.cost, tuple(spins))
