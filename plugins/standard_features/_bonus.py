"""`kind = "bonus"`."""

from dataclasses import dataclass, field

from luckyqt import Bonus, Counted, Note, Paytable, Play, Window, tr
from luckyqt.fastforms import Count, FastFeature, Matches, Winnings

from ._checks import MAX_CREDITS, Checks
from ._matches import (
    Cells,
    Match,
    check_match,
    fitting_symbols,
    in_words,
    matching_lines,
    symbols_in,
)
from ._tables import highest_reached, possible, span

_NAME = "Prize wheel"
_MAX_DRAWS = 1_000


@dataclass(frozen=True, kw_only=True)
class PrizeWheel(Counted, FastFeature):
    """Enough of a symbol, or a matching payline, spins a wheel of prizes."""

    kind = "bonus"
    original_keys = ()

    draw: dict[int, int]
    symbol: str | list[str] = field(default_factory=list)
    awards: dict[int, int] | None = None
    match: Match | None = None

    def trigger(self, window: Window, play: Play) -> list[Bonus]:
        if not (draws := self._cells_of_each_draw(window, play)):
            return []
        wheel = tuple(possible(self.draw))
        return [Bonus(play.draw(self.draw), _NAME, cells, wheel) for cells in draws]

    def _cells_of_each_draw(self, window: Window, play: Play) -> list[Cells]:
        if self.match:
            return [*matching_lines(self.match, window, play.paytable)]
        draws = self._draws_for(self.count_in(play.landed))
        return [[*self.counted_cells(play.landed)]] * draws if draws else []

    def _draws_for(self, number: int) -> int:
        """From the number of matching paylines, or of the symbols counted."""
        awards = self.awards or {}
        return number if self.match else awards.get(highest_reached(awards, number), 0)

    def fast_form(self, paytable: Paytable) -> Winnings:
        return Winnings(
            _NAME,
            [Matches(fitting_symbols(self.match)) if self.match else Count.of(self)],
            self._draws_for,
            lambda draws: {(0, draws): 1},
            self.draw,
            at_the_end=False,
        )

    def rare_lines(self) -> list[list[list[str]]]:
        return [fitting_symbols(self.match)] if self.match else []

    def named_symbols(self) -> list[str]:
        return [*self.counted_symbols, *symbols_in(self.match or [])]

    def check(self, paytable: Paytable) -> None:
        counting = self.counting_problems(len(paytable.reels)) if self.symbol else ()
        with Checks(counting) as checks:
            checks.drawn_numbers(self.draw, 0, MAX_CREDITS)
            given = {"symbol": self.symbol != [], "awards": self.awards is not None}
            if self.match is not None:
                check_match(self.match, paytable, checks)
                given |= {"on_reels": self.on_reels is not None, "count": self.count != "cells"}
                for key in filter(given.get, given):
                    checks.add(tr("cannot be used with match."), key)
                return
            for key in given.keys() - filter(given.get, given):
                checks.add(tr("is required, unless there is a match."), key)
            if self.awards is not None:
                checks.by_count(self.awards, _MAX_DRAWS, "awards")

    def shown_names(self, paytable: Paytable) -> dict[str, str]:
        return {_NAME: tr("Prize wheel")}

    def help_notes(self, paytable: Paytable) -> list[Note]:
        if self.match:
            line = in_words(self.match, paytable)
            sentences = [tr("Each payline that shows {line} spins the prize wheel.", line=line)]
        else:
            name = paytable.label(*self.counted_symbols)
            sentences = [
                tr("Land {count} × {name} to spin the prize wheel.", count=count, name=name)
                if draws == 1
                else tr(
                    "Land {count} × {name} for {n:,} spins of the prize wheel.",
                    count=count,
                    name=name,
                    n=draws,
                )
                for count, draws in sorted((self.awards or {}).items())
                if draws
            ]
            sentences += [self.which_reels(), self.how_counted()]
        prizes = span(possible(self.draw))
        sentences.append(tr("The wheel pays {prizes} for each bet.", prizes=prizes))
        if len({*self.draw.values()} - {0}) > 1:
            sentences.append(tr("Some prizes come up more often than others."))
        return [Note(" ".join(filter(None, sentences)), tr("Prize wheel"), self.named_symbols())]
