"""The odds as tables: the one source for the terminal, the PAR sheets and the Odds dialog."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from luckyqt.engine.paytable import Paytable, jackpots_of
from luckyqt.engine.reel import Reel
from luckyqt.language import tr
from luckyqt.odds.bands import band
from luckyqt.odds.figures import BAND_ROUNDS, Figure, Odds, RuleShare, Share
from luckyqt.reports.entries import (
    Entry,
    Number,
    approximate_percent,
    credits,
    decimal,
    one_in,
    percent,
    whole,
)


@dataclass(frozen=True)
class ReportTable:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]]

    def is_numeric(self, column: int) -> bool:
        """Whether the column belongs against the right edge."""
        return any(isinstance(row[column], Number) for row in self.rows)


def all_tables(paytable: Paytable, odds: Odds) -> list[ReportTable]:
    makers = (
        summary_table,
        rules_table,
        combinations_table,
        bands_table,
        distribution_table,
        strips_table,
    )
    return [make(paytable, odds) for make in makers]


def headline(odds: Odds) -> dict[str, Number]:
    """The three figures by which machines are compared, under their captions."""
    return {
        tr("Return to player"): percent(odds.rtp, 2),
        tr("Hit frequency"): percent(odds.hit_frequency, 2),
        tr("Volatility (standard deviation)"): decimal(odds.std_dev),
    }


def method_note(odds: Odds) -> str:
    if odds.summary()["method"] == "exact":
        return tr("Worked out exactly. Only the ranges, marked ≈, are approximate.")
    note = tr("Figures marked ≈ are estimates, given with their 95% intervals, or approximate.")
    unseen = (
        tr("The jackpot “{name}” never came up in the sample, so they leave it out.", name=name)
        for name in odds.unseen_jackpots
    )
    return " ".join([note, *unseen])


def summary_table(paytable: Paytable, odds: Odds) -> ReportTable:
    rows: list[tuple[str, Entry]] = [(tr("Return to player"), percent(odds.rtp))]
    if fraction := odds.summary()["rtp_exact"]:
        rows.append((tr("Return as an exact fraction"), fraction))
    if jackpots_of(paytable):
        rows.append((tr("Jackpots’ growth, on top of that"), percent(Figure(odds.jackpot_growth))))
    if paytable.features:
        rows.append((tr("Bet, in units"), whole(odds.wager.bet)))
    bought, is_seen = odds.wager.bought, bool(odds.top_win_chance.interval)
    top_win = {
        (False, False): tr("Top win in a paid spin, in credits"),
        (False, True): tr("Top win seen in a paid spin, in credits"),
        (True, False): tr("Top win of bought free spins, in credits"),
        (True, True): tr("Top win seen of bought free spins, in credits"),
    }[bought, is_seen]
    rows += [
        (tr("Return from paid spins"), percent(odds.base_rtp)),
        (tr("Return from free spins"), percent(odds.feature_rtp)),
        (tr("Hit frequency"), percent(odds.hit_frequency)),
        (tr("Chance of winning more than the stake"), percent(odds.profit_chance)),
        (tr("Standard deviation, in stakes"), decimal(odds.std_dev, 4)),
        (tr("Stake, in credits at a bet of 1"), whole(odds.wager.stake)),
        (top_win, credits(odds.top_win)),
        (tr("Chance of the top win, 1 in"), one_in(odds.top_win_chance)),
    ]
    if paytable.free_spins:
        rows += [
            (tr("Chance of starting free spins, 1 in"), one_in(odds.trigger_chance)),
            (tr("Free spins once started, on average"), decimal(odds.mean_free_spins)),
        ]
    rows.append((tr("Cycle (equally likely outcomes)"), whole(odds.cycle)))
    return ReportTable(tr("Summary"), (tr("Figure"), tr("Value")), rows)


def rules_table(paytable: Paytable, odds: Odds) -> ReportTable:
    rows = [(_rule_name(share), *_returns(paytable, share)) for share in odds.rules]
    return ReportTable(tr("Rules"), (tr("Rule"), *_returns_header(paytable)), rows)


def combinations_table(paytable: Paytable, odds: Odds) -> ReportTable:
    header = (tr("Combination"), tr("Rule"), tr("Paid spins for each"), *_returns_header(paytable))
    rows = [
        (share.name, _rule_name(share), one_in(share.per_spin), *_returns(paytable, share))
        for share in odds.combinations
    ]
    return ReportTable(tr("Combinations"), header, rows)


def bands_table(paytable: Paytable, odds: Odds) -> ReportTable:
    rows = [(whole(n), *map(approximate_percent, band(odds, n))) for n in BAND_ROUNDS]
    return ReportTable(tr("95% range of the return"), (tr("Rounds"), tr("From"), tr("To")), rows)


def distribution_table(paytable: Paytable, odds: Odds) -> ReportTable:
    # A jackpot does not grow with the bet, so one unit's share of it is not what a bet of 1 wins.
    unit = tr("Credits for each unit bet") if jackpots_of(paytable) else tr("Credits at a bet of 1")
    header = (unit, tr("Stakes"), tr("Chance"), tr("1 in"))
    rows = [
        (
            credits(win),
            decimal(Figure(Fraction(win, odds.wager.stake))),
            percent(chance),
            one_in(chance),
        )
        for win, chance in odds.distribution
    ]
    title = tr("Wins of bought free spins") if odds.wager.bought else tr("Wins of a paid spin")
    return ReportTable(title, header, rows)


def strips_table(paytable: Paytable, odds: Odds) -> ReportTable:
    reels = {tr("Reel {n}", n=n): reel for n, reel in enumerate(paytable.reels, 1)}
    if paytable.free_reels != paytable.reels:
        reels |= {tr("Free reel {n}", n=n): reel for n, reel in enumerate(paytable.free_reels, 1)}
    weights = [_symbol_weights(reel) for reel in reels.values()]
    rows: list[Sequence[Entry]] = [
        (name, *(whole(reel[name]) for reel in weights)) for name in paytable.symbols
    ]
    rows.append((tr("Total"), *(whole(reel.total()) for reel in weights)))
    is_weighted = any(set(reel.weights) != {1} for reel in reels.values())
    title = tr("Symbol weights") if is_weighted else tr("Symbol counts")
    return ReportTable(title, (tr("Symbol"), *reels), rows)


def _symbol_weights(reel: Reel) -> Counter[str]:
    weights = Counter[str]()
    for symbol, weight in zip(reel.symbols, reel.weights, strict=True):
        weights[symbol] += weight
    return weights


def _rule_name(share: Share | RuleShare) -> str:
    return f"{share.rule + 1}. {share.kind}"


def _returns_header(paytable: Paytable) -> list[str]:
    split = [tr("From paid spins"), tr("From free spins")] if paytable.free_spins else []
    return [*split, tr("Return")]


def _returns(paytable: Paytable, share: Share | RuleShare) -> list[Entry]:
    split = [share.base_rtp, share.feature_rtp] if paytable.free_spins else []
    return [percent(figure) for figure in (*split, share.rtp)]
