"""`kind = "jackpot"`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from luckyqt import Jackpot, Note, Paytable, Play, Problem, Window, tr
from luckyqt.fastforms import FastFeature, Matches, Meter

from ._checks import Checks
from ._matches import Match, check_match, fitting_symbols, in_words, matching_lines, symbols_in


@dataclass(frozen=True, kw_only=True)
class LineJackpot(FastFeature):
    """A matching payline wins a meter."""

    kind = "jackpot"
    original_keys = ()

    name: str
    match: Match
    credits: int
    min_bet: int = 1
    grows: float = 0.0

    def pay(self, window: Window, play: Play) -> Jackpot | None:
        cells = next(matching_lines(self.match, window, play.paytable), None)
        return None if cells is None else replace(self.jackpots()[0], cells=cells)

    def fast_form(self, paytable: Paytable) -> Meter:
        return Meter(self.name, Matches(fitting_symbols(self.match)), self.credits, self.min_bet)

    def jackpots(self) -> list[Jackpot]:
        return [Jackpot(self.name, self.credits, self.grows, min_bet=self.min_bet)]

    def rare_lines(self) -> list[list[list[str]]]:
        return [fitting_symbols(self.match)]

    def named_symbols(self) -> list[str]:
        return symbols_in(self.match)

    def check(self, paytable: Paytable) -> None:
        with Checks() as checks:
            check_match(self.match, paytable, checks)

    def doubts(self, paytable: Paytable) -> Iterator[Problem]:
        if self.min_bet > paytable.max_bet:
            cause = tr(
                "is over max_bet, so Bet Max cannot win it, and the usual odds leave it out."
            )
            yield Problem(("min_bet",), cause)

    def help_notes(self, paytable: Paytable) -> list[Note]:
        line = in_words(self.match, paytable)
        sentences = [tr("A payline that shows {line} wins the jackpot, at any bet.", line=line)]
        if self.min_bet > 1:
            sentences[0] = tr(
                "A payline that shows {line} wins the jackpot, at a bet of {bet:,} or more.",
                line=line,
                bet=self.min_bet,
            )
        sentences.append(
            tr(
                "It starts at {n:,} credits, and gains {percent:g}% of every stake.",
                n=self.credits,
                percent=self.grows,
            )
            if self.grows
            else tr("It pays {n:,} credits.", n=self.credits)
        )
        return [Note(" ".join(sentences), self.name, self.named_symbols())]
