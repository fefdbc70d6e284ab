"""The hits and the pay of each combination, from which a workbook works the return out."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.prizes import listed_name, prizes_of
from luckyqt.language import tr
from luckyqt.odds.assembly import cycle_of
from luckyqt.odds.figures import Figure, Hits, Odds
from luckyqt.reports.entries import Entry, amount, decimal, live, one_in, percent
from luckyqt.reports.sections.game import part_name, pay_key
from luckyqt.reports.sections.sums import product, total
from luckyqt.reports.tables import ReportTable

_SAMPLED_SPINS = 1_000_000
"""Sampled hits are given out of so many, as a cycle's worth would show digits that are not true."""


class HitsBook:
    """In the order of the paytable, with the combinations that never come up."""

    def __init__(self, paytable: Paytable, odds: Odds) -> None:
        self._paytable, self._odds = paytable, odds
        self.prizes = [prizes_of(paytable, part) for part in parts_of(paytable)]
        self._listed = defaultdict[tuple[int, str], list[int]](list)
        for part, prizes in enumerate(self.prizes):
            for place, prize in enumerate(prizes):
                self._listed[part, prize.name].append(place)
        self.hits = sorted(
            [*odds.hits, *self._misses()],
            key=lambda hits: (hits.free, *self.order(hits.rule, hits.name), hits.pay.value),
        )
        self._rows = defaultdict[tuple[object, ...], list[int]](list)
        for row, hits in enumerate(self.hits):
            for depth in (1, 2, 3):
                self._rows[(hits.free, hits.rule, hits.name)[:depth]].append(row)

    def order(self, part: int, name: str) -> tuple[int, float, str]:
        return part, min(self._listed.get((part, name), ()), default=math.inf), name

    def sum_of(self, free: bool, *part_and_name: int | str) -> str:
        """The formula for the return of such rows, if there are any."""
        rows = self._rows.get((free, *part_and_name))
        return f"SUM([return{rows[0]}:return{rows[-1]}])" if rows else ""

    def tables(self) -> list[ReportTable]:
        return [self._table(free) for free in (False, True) if (free,) in self._rows]

    def _misses(self) -> Iterator[Hits]:
        found = defaultdict[tuple[int, bool], list[Hits]](list)
        for hits in self._odds.hits:
            found[hits.rule, hits.free].append(hits)
        for (part, free), own in found.items():
            names = {hits.name for hits in own}
            # A part's prizes need not be its wins: those of hold and spin are its coins.
            if not all((part, name) in self._listed for name in names):
                continue
            none = Figure(0, (0, 0) if any(hits.per_spin.interval for hits in own) else None)
            for prize in self.prizes[part]:
                if prize.name not in names:
                    yield Hits(
                        part, own[0].kind, prize.name, free, Figure(prize.credits), none, none
                    )

    def _table(self, free: bool) -> ReportTable:
        paytable, odds, places = self._paytable, self._odds, self._rows[free,]
        own, sort = [self.hits[place] for place in places], "free" if free else "paid"
        is_sampled = any(hits.per_spin.interval for hits in own)
        reels = paytable.free_reels if free else paytable.reels
        spins = Figure(_SAMPLED_SPINS if is_sampled else cycle_of(paytable, reels))
        a_round = product(odds.trigger_chance, odds.mean_free_spins) if free else Figure(1)
        all_hits = amount(product(total(hits.per_spin for hits in own), spins), 1)
        all_returned = percent(odds.feature_rtp if free else odds.base_rtp)
        totals = [
            _total_row(
                tr("Total"),
                live(all_hits, f"SUM([hits{places[0]}:hits{places[-1]}])"),
                live(all_returned, self.sum_of(free), f"{sort}_return"),
            ),
            _total_row(
                tr("Spins") if is_sampled else tr("Cycle"), live(amount(spins), key=f"{sort}_cycle")
            ),
        ]
        if free:
            formula = "[mean_free_spins]" + ("" if odds.wager.bought else "/[rounds_to_trigger]")
            entry = live(decimal(a_round, 6), formula, "free_spins")
            totals.append(_total_row(tr("Spins a round"), entry))
        return ReportTable(
            tr("Free-spin hits") if free else tr("Paid-spin hits"),
            (
                *(tr("Rule"), tr("Combination"), tr("Pay"), tr("Times")),
                *(tr("Hits"), tr("1 in"), tr("Return")),
            ),
            [*(self._row(place, spins, float(a_round)) for place in places), *totals],
            note=_note(free, is_sampled),
            totals=len(totals),
        )

    def _row(self, row: int, spins: Figure, a_round: float) -> Sequence[Entry]:
        hits = self.hits[row]
        cycle = "[free_cycle]" if hits.free else "[paid_cycle]"
        formula = f"[hits{row}]/{cycle}*[pay{row}]*[times{row}]/[stake]"
        formula += "*[free_spins]" if hits.free else ""
        found = float(hits.per_spin) * float(hits.pay) * a_round / self._odds.wager.stake
        if not math.isclose(found, hits.rtp.value, rel_tol=1e-6):
            formula = ""  # The return is exact, but the sample of its hits missed it.
        pay, source, times = self._pay_and_times(hits)
        return (
            part_name(self._paytable, hits.rule),
            listed_name(self._paytable, hits.name),
            live(amount(pay), source, f"pay{row}"),
            live(amount(times), key=f"times{row}"),
            live(amount(product(hits.per_spin, spins), 1), key=f"hits{row}"),
            live(one_in(hits.per_spin), f"{cycle}/[hits{row}]"),
            live(percent(hits.rtp), formula, f"return{row}"),
        )

    def _pay_and_times(self, hits: Hits) -> tuple[Figure, str, Figure]:
        """The listed pay if it has just one, with the formula for that, and what multiplies it."""
        place, *others = self._listed.get((hits.rule, hits.name), [None])
        if place is None or others or not (listed := self.prizes[hits.rule][place].credits):
            return hits.pay, "", Figure(1)
        times = product(hits.pay, Figure(Fraction(1, listed)))
        return Figure(listed), f"[{pay_key(hits.rule, place)}]", times


def _total_row(label: str, hits: Entry, returned: Entry = "") -> Sequence[Entry]:
    return "", label, "", "", hits, "", returned


def _note(free: bool, is_sampled: bool) -> str:
    sentences = [
        tr("Return = hits ÷ spins × pay × times ÷ stake.")
        if is_sampled
        else tr("Return = hits ÷ cycle × pay × times ÷ stake."),
        tr("That is then multiplied by the free spins a round.") if free else "",
        tr(
            "Hits count every payline and window. “Times” is what wilds, ways and the free spins’ "
            "multiplier make of a pay. Where either varies, it is the mean."
        ),
    ]
    return " ".join(filter(None, sentences))
