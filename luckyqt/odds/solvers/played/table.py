"""A machine at which very many rounds are played."""

from luckyqt.engine.chance import Draws, Outcomes
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Round, play_round
from luckyqt.engine.rules import LineRule
from luckyqt.engine.wins import LinePay, line_pays
from luckyqt.odds.wager import Wager

_LINES_REMEMBERED = 300_000


class Table:
    def __init__(self, paytable: Paytable, wager: Wager) -> None:
        self.paytable, self.wager = paytable, wager
        self._line_pays: dict[tuple[int, tuple[str, ...], bool], list[LinePay]] = {}

    def play(self, outcomes: Outcomes, draws: Draws) -> Round:
        bet, bought = self.wager.bet, self.wager.bought
        return play_round(self.paytable, bet, outcomes, draws, bought, self._ask_line)

    def _ask_line(self, rule: LineRule, line: tuple[str, ...], free: bool) -> list[LinePay]:
        pays = self._line_pays.get(key := (id(rule), line, free))
        if pays is None:
            pays = line_pays(rule, line, free)
            if len(self._line_pays) < _LINES_REMEMBERED:
                self._line_pays[key] = pays
        return pays
