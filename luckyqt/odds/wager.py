"""What is staked on each round whose odds are sought."""

from dataclasses import dataclass

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable, buy_of
from luckyqt.language import tr


@dataclass(frozen=True)
class Wager:
    bet: int
    bought: bool
    stake: int
    """Credits for each unit bet: the cost, times the price of bought free spins."""


def wager_on(paytable: Paytable, bet: int | None = None, bought: bool = False) -> Wager:
    buy = buy_of(paytable)
    if bought and not buy:
        raise LuckyQtError(tr("This machine has no free spins to buy."))
    return Wager(
        bet or paytable.max_bet, bought, paytable.cost * (buy.price if buy and bought else 1)
    )
