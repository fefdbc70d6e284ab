"""Trying features out. A round has to follow from its stops and its draws alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from luckyqt.engine.chance import RandomOutcomes
from luckyqt.engine.errors import OutcomeError, RuleError
from luckyqt.engine.paytable import Paytable, buy_of
from luckyqt.engine.round import Round, play_round, replay
from luckyqt.engine.rules import kind_of
from luckyqt.language import tr

_ROUNDS_FOR_EACH_BOUGHT = 50


class Played(NamedTuple):
    round: Round

    def is_replayed_by(self, paytable: Paytable) -> bool:
        round, stops = self.round, [spin.stops for spin in self.round.spins]
        try:
            again = replay(paytable, round.bet, stops, round.draws, round.bought)
        except OutcomeError:
            return False
        steps = [[spin.steps for spin in each.spins] for each in (round, again)]
        return steps[0] == steps[1] and round.draws == again.draws


def seeded_rounds(paytable: Paytable, spins: int) -> Iterator[Played]:
    """At several bets, and now and then bought, until they have had so many spins."""
    fair, number = RandomOutcomes(seed=0), 0
    can_buy = bool(buy_of(paytable))
    while spins > 0:
        bet, bought = (paytable.max_bet, 1, 0)[number % 3], number % _ROUNDS_FOR_EACH_BOUGHT == 1
        round = play_round(paytable, bet, fair, fair, bought and can_buy)
        spins, number = spins - len(round.spins), number + 1
        yield Played(round)


def require_same_rounds(paytable: Paytable, rounds: Iterable[Played]) -> None:
    for played in rounds:
        if not played.is_replayed_by(paytable):
            window = played.round.spins[0].window.rows
            raise impure(
                paytable, tr("a round that starts with {window} went two ways.", window=window)
            )


def impure(paytable: Paytable, cause: str) -> RuleError:
    return RuleError(
        tr(
            "A machine with the features {kinds} has no true odds: {cause} A feature has to take "
            "all its chance from play.draw, and remember only play.state.",
            kinds=", ".join(dict.fromkeys(f"“{kind_of(part)}”" for part in paytable.features)),
            cause=cause,
        )
    )
