"""What a report is made of, whether in the terminal, a file or a dialog."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from luckyqt.language import tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.entries import Entry, Number, decimal, percent


@dataclass(frozen=True)
class ReportTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]
    _: KW_ONLY
    note: str = ""
    totals: int = 0
    """How many of the last rows sum the others up."""
    readable_as: Mapping[str, range] = field(default_factory=dict)
    """The keys of a paytable file that can read some of its columns back from a workbook."""

    def is_numeric(self, column: int) -> bool:
        """Whether the column belongs against the right edge."""
        return any(isinstance(row[column], Number) for row in self.rows)

    def is_total(self, row: int) -> bool:
        return row >= len(self.rows) - self.totals

    @property
    def has_intervals(self) -> bool:
        return any(isinstance(e, Number) and e.interval for row in self.rows for e in row)


@dataclass(frozen=True, kw_only=True)
class PaylineTable(ReportTable):
    """One that is better drawn."""

    paylines: Sequence[Sequence[int]]
    height: int


def headline(odds: Odds) -> dict[str, Number]:
    """The three figures by which machines are compared, under their captions."""
    return {
        tr("Return to player"): percent(odds.rtp, 2),
        tr("Hit frequency"): percent(odds.hit_frequency, 2),
        tr("Volatility (standard deviation)"): decimal(odds.std_dev),
    }


def method_note(odds: Odds) -> str:
    """How the figures were found."""
    ranges = odds.known_ranges.rounds if odds.known_ranges else ()
    figures = [odds.hit_frequency, odds.std_dev, odds.profit_chance, odds.top_win_chance]
    figures += [hits.per_spin for hits in odds.hits] + [change.per_spin for change in odds.changes]
    if not (odds.rtp.interval or any(f.interval for f in [*figures, *(r.chance for r in ranges)])):
        return tr("Worked out exactly, with no sampling. Figures marked ≈ are approximate.")
    sentences = [
        tr("There are too many outcomes to count in the time allowed, so rounds were sampled.")
        if odds.rtp.interval
        else tr("The return is exact. What could not be counted in the time allowed was sampled."),
        tr("Figures marked ≈ are estimates, given with their 95% intervals, or approximate."),
    ]
    sentences += (
        tr("The jackpot “{name}” never came up in the sample, so they leave it out.", name=name)
        for name in odds.unseen_jackpots
    )
    return " ".join(sentences)
