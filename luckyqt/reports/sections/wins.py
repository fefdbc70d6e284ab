"""How large the wins are, and how far the return strays."""

from collections.abc import Sequence

from luckyqt.language import tr
from luckyqt.odds.bands import band
from luckyqt.odds.figures import BAND_ROUNDS, Figure, Odds, Ranges, WinRange
from luckyqt.reports.entries import Entry, approximate, live, one_in, percent, whole
from luckyqt.reports.tables import ReportTable

_FAINT = 1e-7
"""A smaller chance that is no fraction has only its first digits right."""


def range_tables(odds: Odds, ranges: Ranges) -> list[ReportTable]:
    note = tr("A round is a paid spin with all the free spins that it leads to.")
    if odds.wager.bought or not ranges.bonus:
        note = ""
    tables = [_range_table(tr("Wins of a round"), note, ranges.rounds, ranges.approximate, "round")]
    if not odds.wager.bought:
        note = tr("What the free spins of a round win together, once they have started.")
        title = tr("Wins of the free spins")
        tables.append(_range_table(title, note, ranges.bonus, ranges.approximate, "bonus"))
    return tables


def bands_table(odds: Odds) -> ReportTable:
    rows = [
        (whole(rounds), *(approximate(percent(Figure(end), 1)) for end in band(odds, rounds)))
        for rounds in BAND_ROUNDS
    ]
    note = tr("After so many rounds at a steady bet, 19 players in 20 have such a return.")
    header = (tr("Rounds"), tr("From"), tr("To"))
    return ReportTable(tr("95% range of the return"), header, rows, note=note)


def _range_table(
    title: str, note: str, ranges: Sequence[WinRange], is_rough: bool, key: str
) -> ReportTable:
    ranges, rows = [own for own in ranges if own.chance.value], list[Sequence[Entry]]()
    for row, own in enumerate(ranges):
        chance = own.chance
        is_faint = chance.value < _FAINT and not (chance.exact or chance.interval)
        entries = [
            live(percent(chance), key=f"{key}_chance{row}"),
            one_in(Figure(1 / float(f"{1 / float(chance):.2g}")) if is_faint else chance),
            live(percent(own.rtp if own.high != 0 else Figure(0)), key=f"{key}_return{row}"),
        ]
        rows.append(
            (range_name(own), *(map(approximate, entries) if is_rough or is_faint else entries))
        )
    last = len(rows) - 1
    chances = live(percent(Figure(1)), f"SUM([{key}_chance0:{key}_chance{last}])")
    returns = f"SUM([{key}_return0:{key}_return{last}])"
    returned = live(percent(Figure(sum(own.rtp.value for own in ranges))), returns)
    is_sampled = any(own.rtp.interval for own in ranges)
    rows.append((tr("Total"), chances, "", approximate(returned) if is_sampled else returned))
    header = (tr("Win, in stakes"), tr("Chance"), tr("1 in"), tr("Return"))
    return ReportTable(title, header, rows, note=note, totals=1)


def range_name(own: WinRange) -> str:
    if own.high is None:
        return tr("{low:,} or more", low=own.low)
    if not own.low:
        return tr("Under {high:,}", high=own.high) if own.high else tr("No win")
    return tr("{low:,} to under {high:,}", low=own.low, high=own.high)
