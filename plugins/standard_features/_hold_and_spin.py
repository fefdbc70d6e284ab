"""`kind = "hold_and_spin"`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from luckyqt import Bonus, Note, Paytable, Play, Prize, Problem, Respin, Window, tr
from luckyqt.fastforms import Count, FastFeature, Winnings

from ._checks import MAX_CREDITS, Checks
from ._respins import respin_endings

_NAME, _FULL = "Hold and spin", "Full window"
_MAX_RESPINS = 10
_LONGEST_TYPO = 200


@dataclass(frozen=True, kw_only=True)
class HoldAndSpin(FastFeature):
    """Coins hold while the other cells are drawn again, and then all pay."""

    kind = "hold_and_spin"
    original_keys = ()

    values: dict[str, int]
    at_least: int
    draw: dict[str, int]
    respins: int = 3
    full: int = 0

    def settle(self, window: Window, play: Play) -> Iterator[Respin | Bonus]:
        coins = {cell: play.landed.at(cell) for cell in play.landed.cells(*self.values)}
        if len(coins) < self.at_least:
            return
        cells, left = window.cells(), self.respins
        yield Respin(coins, left)
        while left and len(coins) < len(cells):
            drawn = {cell: play.draw(self.draw) for cell in cells if cell not in coins}
            new = {cell: name for cell, name in drawn.items() if name in self.values}
            coins, left = coins | new, self.respins if new else left - 1
            yield Respin(coins, left)
        yield Bonus(sum(self.values[coin] for coin in coins.values()), _NAME, [*coins])
        if self.full and len(coins) == len(cells):
            yield Bonus(self.full, _FULL, cells)

    def fast_form(self, paytable: Paytable) -> Winnings:
        """A key has the value of the coins and, in its last digits, their number."""
        cells, by_value = len(paytable.reels) * paytable.rows, Counter[int]()
        for coin in self.brought_symbols():
            by_value[self.values[coin]] += self.draw[coin]
        endings = respin_endings(
            cells, self.at_least, self.respins, Fraction(by_value.total(), sum(self.draw.values()))
        )

        def outcomes(key: int) -> dict[tuple[int, int], Fraction | float]:
            value, held = divmod(key, cells + 1)
            return {
                (value + self.full * (coins == cells), coins - held): chance
                for coins, chance in endings(held).items()
            }

        return Winnings(
            _NAME,
            [Count(dict.fromkeys(self.values, 1)), Count(self.values)],
            lambda held, value: value * (cells + 1) + held if held >= self.at_least else 0,
            outcomes,
            +by_value or {0: 1},
            at_the_end=True,
        )

    def named_symbols(self) -> list[str]:
        return [*self.values]

    def brought_symbols(self) -> list[str]:
        return [name for name in self.draw if name in self.values]

    def badges(self, bet: int) -> dict[str, str]:
        return {coin: tr("{n:,}", n=value * bet) for coin, value in self.values.items()}

    def check(self, paytable: Paytable) -> None:
        with Checks() as checks:
            checks.table(self.values, 0, MAX_CREDITS, "values")
            checks.number(self.at_least, 1, len(paytable.reels) * paytable.rows, "at_least")
            checks.draw(self.draw)
            checks.number(self.respins, 0, _MAX_RESPINS, "respins")
            checks.number(self.full, 0, MAX_CREDITS, "full")

    def doubts(self, paytable: Paytable) -> Iterator[Problem]:
        from difflib import get_close_matches  # Late, as plugins load at every start.

        for name in self.draw.keys() - self.values.keys():
            if coins := get_close_matches(name[:_LONGEST_TYPO], self.values, cutoff=0.75):
                cause = tr(
                    "is no coin, and so is an empty cell. Did you mean “{coin}”?", coin=coins[0]
                )
                yield Problem(("draw", name), cause)
        if not self.brought_symbols():
            yield Problem(("draw",), tr("has no coin, so a respin can never land one."))

    def prizes(self, paytable: Paytable) -> list[Prize]:
        by_value = sorted(self.values.items(), key=lambda coin: -coin[1])
        return [Prize.run(coin, 1, value) for coin, value in by_value]

    def shown_names(self, paytable: Paytable) -> dict[str, str]:
        return {_NAME: tr("Hold and spin"), _FULL: tr("Full window")}

    def help_notes(self, paytable: Paytable) -> list[Note]:
        text = tr(
            "With {n} or more coins in view, they hold while the other places spin again. The "
            "respins count down from {respins}, and each new coin resets them. Then every coin "
            "pays its number.",
            n=self.at_least,
            respins=self.respins,
        )
        if self.full:
            text += " " + tr("A full window adds {n:,} for each bet.", n=self.full)
        return [Note(text, tr("Hold and spin"), [*self.values])]
