"""The first table of the PAR sheet."""

from collections.abc import Iterator
from fractions import Fraction

from luckyqt.engine.paytable import Paytable, cap_of, jackpots_of
from luckyqt.language import tr
from luckyqt.odds.assembly import cycle_of
from luckyqt.odds.figures import Figure, Odds
from luckyqt.reports.entries import Entry, credits, decimal, live, one_in, percent, whole
from luckyqt.reports.sections.hits import HitsBook
from luckyqt.reports.tables import ReportTable

_Rows = Iterator[tuple[str, Entry]]
_LONGEST_FRACTION = 60


def summary_table(paytable: Paytable, odds: Odds, book: HitsBook) -> ReportTable:
    rows = [
        *_returns(paytable, odds, book),
        *_chances(paytable, odds),
        *_largest_wins(paytable, odds),
        *_terms(paytable, odds),
    ]
    note = ""
    if odds.wager.bought:
        note = tr(
            "Every round is bought. Returns are fractions of the price, and wins are in the stakes "
            "of a paid spin."
        )
    return ReportTable(tr("Summary"), (tr("Figure"), tr("Value")), rows, note=note)


def _returns(paytable: Paytable, odds: Odds, book: HitsBook) -> _Rows:
    paid, free = (
        f"[{sort}_return]" if book.sum_of(sort == "free") else "" for sort in ("paid", "free")
    )
    yield tr("Return to player"), live(percent(odds.rtp), "+".join(filter(None, (paid, free))))
    if fraction := odds.rtp.exact_text:
        too_long = tr("{n:,} digits: see rtp_exact in the JSON", n=len(fraction) - 1)
        is_long = len(fraction) > _LONGEST_FRACTION
        yield tr("Return as an exact fraction"), too_long if is_long else fraction
    if paytable.free_spins and not odds.wager.bought:
        yield tr("Return from paid spins"), live(percent(odds.base_rtp), paid)
        yield tr("Return from free spins"), live(percent(odds.feature_rtp), free)
    if jackpots_of(paytable):
        yield tr("Jackpots’ growth, on top of that"), percent(Figure(odds.jackpot_growth))


def _chances(paytable: Paytable, odds: Odds) -> _Rows:
    yield tr("Hit frequency"), percent(odds.hit_frequency)
    if odds.wager.bought:
        yield tr("Chance of winning more than the price"), percent(odds.profit_chance)
        yield tr("Standard deviation, in prices"), decimal(odds.std_dev, 4)
    else:
        yield tr("Chance of winning more than the stake"), percent(odds.profit_chance)
        yield tr("Standard deviation, in stakes"), decimal(odds.std_dev, 4)
    if paytable.free_spins and not odds.wager.bought:
        rounds = live(one_in(odds.trigger_chance), key="rounds_to_trigger")
        yield tr("Chance of starting free spins, 1 in"), rounds
    if odds.trigger_chance.value:
        spins = live(decimal(odds.mean_free_spins), key="mean_free_spins")
        yield tr("Free spins once started, on average"), spins


def _largest_wins(paytable: Paytable, odds: Odds) -> _Rows:
    def in_stakes(won: int | Fraction) -> Entry:
        return credits(Fraction(won, paytable.cost))

    if (most := odds.max_win) is None:
        yield tr("Maximum win"), tr("No limit, as free spins retrigger")
    else:
        is_cap = most.credits == (cap_of(paytable) or 0)
        is_known = not most.chance.interval or (is_cap and not jackpots_of(paytable))
        label = tr("Maximum win, in stakes") if is_known else tr("Largest win seen, in stakes")
        yield label, in_stakes(most.credits)
        # A chance can be too small for a float.
        chance = one_in(most.chance) if most.chance.value else tr("over 1e308")
        yield tr("Chance of that win, 1 in"), chance
    if paytable.free_spins and not odds.wager.bought:
        label = tr("Top win of a paid spin, in stakes")
        if odds.top_win_chance.interval:
            label = tr("Top win seen in a paid spin, in stakes")
        yield label, in_stakes(odds.top_win)
        yield tr("Chance of the top win, 1 in"), one_in(odds.top_win_chance)


def _terms(paytable: Paytable, odds: Odds) -> _Rows:
    label = tr("Stake, in credits at a bet of 1")
    if odds.wager.bought:
        label = tr("Price, in credits at a bet of 1")
    yield label, live(credits(odds.wager.stake), key="stake")
    if paytable.features:
        yield tr("Bet, in units"), whole(odds.wager.bet)
    if not odds.wager.bought:
        yield tr("Cycle (equally likely outcomes)"), whole(odds.cycle)
    if paytable.free_reels != paytable.reels or odds.wager.bought:
        yield tr("Cycle of a free spin"), whole(cycle_of(paytable, paytable.free_reels))
    yield tr("Fingerprint"), paytable.fingerprint
