"""Where the return comes from: by rule, by feature and by combination."""

from collections.abc import Iterator, Sequence

from luckyqt.engine.paytable import Paytable, during_of, parts_of
from luckyqt.engine.paytable.free_spins import award_chances
from luckyqt.engine.prizes import listed_name
from luckyqt.language import tr
from luckyqt.odds.figures import Figure, Odds, RuleShare, Share
from luckyqt.reports.entries import NOTHING, Entry, live, one_in, percent
from luckyqt.reports.sections.game import part_name
from luckyqt.reports.sections.hits import HitsBook
from luckyqt.reports.sections.sums import share, total
from luckyqt.reports.tables import ReportTable

_Row = Sequence[Entry]


def rules_table(paytable: Paytable, odds: Odds, book: HitsBook) -> ReportTable:
    columns, rows = _ReturnColumns(paytable, odds, book, "rule"), list[_Row]()
    for own in odds.rules:
        returns = columns.row(own, own.rule)
        part = live(share(own.rtp, odds.rtp), f"[rule{len(rows)}]/[rule_total]")
        rows.append((part_name(paytable, own.rule), *returns, part))
    rows.append((tr("Total"), *columns.totals(), share(odds.rtp, odds.rtp)))
    header = (tr("Rule"), *columns.header, tr("Share"))
    return ReportTable(tr("Return by rule"), header, rows, totals=1)


def combinations_table(paytable: Paytable, odds: Odds, book: HitsBook) -> ReportTable:
    columns, rows = _ReturnColumns(paytable, odds, book, "combination"), list[_Row]()
    is_paid = not odds.wager.bought
    for own in sorted(odds.combinations, key=lambda own: book.order(own.rule, own.name)):
        spins = [one_in(own.per_spin)] * is_paid
        returns = columns.row(own, own.rule, own.name)
        rows.append(
            (part_name(paytable, own.rule), listed_name(paytable, own.name), *spins, *returns)
        )
    rows.append((tr("Total"), "", *[""] * is_paid, *columns.totals()))
    header = (tr("Rule"), tr("Combination"), *[tr("Paid spins, 1 in")] * is_paid, *columns.header)
    return ReportTable(tr("Combinations"), header, rows, totals=1)


def features_table(paytable: Paytable, odds: Odds, book: HitsBook) -> ReportTable:
    rows = [*_free_spin_rows(paytable, odds, book)]
    for part in range(len(paytable.rules), len(parts_of(paytable)) + bool(paytable.max_win)):
        name, own = part_name(paytable, part), [*_feature_events(odds, book, part)]
        rows += [(name, *event) for event in own]
        if not own:
            rows.append((name, _never(paytable, odds, part), NOTHING, NOTHING, NOTHING))
    note = tr("“1 in” counts spins of that sort, and “Share” is of the whole return.")
    if odds.changes:
        note += " " + tr(
            "A feature that changes the window is given all that those spins win. So the rows "
            "overlap, and do not add up."
        )
    header = (tr("Feature"), tr("Event"), tr("1 in"), tr("Return"), tr("Share"))
    return ReportTable(tr("Features"), header, rows, note=note)


def _free_spin_rows(paytable: Paytable, odds: Odds, book: HitsBook) -> Iterator[_Row]:
    if not (terms := paytable.free_spins):
        return
    event = tr("Are bought") if odds.wager.bought else tr("Start in a paid spin")
    figures = _figures(odds, odds.trigger_chance, odds.feature_rtp, book.sum_of(True))
    yield tr("Free spins"), event, *figures
    if paytable.features:  # They may change the window, so the strips do not tell.
        return
    for free in (True,) if odds.wager.bought else (False, True):
        reels = paytable.free_reels if free else paytable.reels
        awards = award_chances(terms, free, reels, paytable.rows, paytable.result_patterns)
        for spins, chance in sorted(awards.items()):
            event = tr("A paid spin awards {n:,}", n=spins)
            if free:
                event = tr("A free spin awards {n:,} more", n=spins)
            if free or len(awards) > 1:
                yield tr("Free spins"), event, one_in(Figure(chance)), "", ""


def _feature_events(odds: Odds, book: HitsBook, part: int) -> Iterator[_Row]:
    changes = [tr("Changes a paid spin"), tr("Changes a free spin")]
    for change in odds.changes:
        if change.rule == part:
            yield changes[change.free], *_figures(odds, change.per_spin, change.rtp)
    for own in (own for own in odds.rules if own.rule == part):
        events = [tr("Adds to a paid spin"), tr("Adds to a free spin")]
        if own.rtp.value < 0:
            events = [tr("Cuts a paid spin"), tr("Cuts a free spin")]
        for free, rtp in ((False, own.base_rtp), (True, own.feature_rtp)):
            if times := [h.per_spin for h in odds.hits if (h.rule, h.free) == (part, free)]:
                yield events[free], *_figures(odds, total(times), rtp, book.sum_of(free, part))


def _never(paytable: Paytable, odds: Odds, part: int) -> str:
    if odds.wager.bought and part < len(parts_of(paytable)) and during_of(paytable, part) == "paid":
        return tr("Only in paid spins")
    is_sampled = odds.rtp.interval or odds.top_win_chance.interval
    return tr("Not seen to pay or change") if is_sampled else tr("Never pays or changes")


def _figures(odds: Odds, times: Figure, rtp: Figure, formula: str = "") -> _Row:
    part = live(share(rtp, odds.rtp), formula and f"{formula}/[rule_total]")
    return one_in(times), live(percent(rtp), formula), part


class _ReturnColumns:
    """The return, split between paid and free spins if there are both, as sums of the hits."""

    def __init__(self, paytable: Paytable, odds: Odds, book: HitsBook, key: str) -> None:
        self._odds, self._book, self._key, self._rows = odds, book, key, 0
        self._is_split = bool(paytable.free_spins) and not odds.wager.bought
        self.header = [tr("From paid spins"), tr("From free spins")] * self._is_split
        self.header.append(tr("Return"))

    def row(self, own: Share | RuleShare, *part_and_name: int | str) -> _Row:
        key, self._rows = f"{self._key}{self._rows}", self._rows + 1
        paid, free = (self._book.sum_of(free, *part_and_name) for free in (False, True))
        if not self._is_split:
            return [live(percent(own.rtp), paid or free, key)]
        return [
            live(percent(own.base_rtp), paid, f"{key}paid"),
            live(percent(own.feature_rtp), free, f"{key}free"),
            live(percent(own.rtp), f"[{key}paid]+[{key}free]", key),
        ]

    def totals(self) -> _Row:
        odds, key = self._odds, self._key
        figures = {"paid": odds.base_rtp, "free": odds.feature_rtp} if self._is_split else {}
        return [
            live(
                percent(figure),
                f"SUM([{key}0{sort}:{key}{self._rows - 1}{sort}])",
                f"{key}_total{sort}",
            )
            for sort, figure in (figures | {"": odds.rtp}).items()
        ]
