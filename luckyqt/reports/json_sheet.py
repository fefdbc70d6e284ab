"""The PAR sheet as JSON. Scripts depend on every key, and `docs/par-sheet.md` lists them all."""

import json
from collections.abc import Sequence
from fractions import Fraction

from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import kind_of
from luckyqt.odds.assembly import cycle_of
from luckyqt.odds.bands import band
from luckyqt.odds.figures import BAND_ROUNDS, Figure, Odds
from luckyqt.odds.ranges import ranges_of
from luckyqt.reports.definition import Keys, free_spin_keys, part_keys, top_keys
from luckyqt.reports.sections.hits import HitsBook
from luckyqt.reports.window_chances import window_chances

JSON_FORMAT = 1


def json_sheet(paytable: Paytable, odds: Odds) -> str:
    book = HitsBook(paytable, odds)
    document = {
        "format": JSON_FORMAT,
        "paytable": _picked(paytable, "id", "name", "fingerprint") | top_keys(paytable),
        **odds.summary(),
        **_results(paytable, odds, book),
        **_game(paytable, book),
    }
    return json.dumps(document, indent=2, default=_plain) + "\n"


def _results(paytable: Paytable, odds: Odds, book: HitsBook) -> Keys:
    ranges, returns = ranges_of(paytable, odds), ("base_rtp", "feature_rtp", "rtp")
    return {
        **_picked(odds, "variance", "profit_chance", "top_win", "top_win_chance"),
        # Release 1.0 had the first as a figure, before the summary had it as a number.
        **_picked(odds, "trigger_chance", "mean_free_spins"),
        "stake": odds.wager.stake,
        "free_cycle": cycle_of(paytable, paytable.free_reels) if paytable.free_spins else None,
        "max_win": odds.max_win and {"win": odds.max_win.credits, "chance": odds.max_win.chance},
        "rules": _each(odds.rules, "rule", "kind", *returns),
        "combinations": _each(odds.combinations, "rule", "kind", "name", "per_spin", *returns),
        "hits": _each(book.hits, "rule", "kind", "name", "free", "pay", "per_spin", "rtp"),
        "changes": _each(odds.changes, "rule", "kind", "free", "per_spin", "rtp"),
        "ranges": _each(ranges.rounds, "low", "high", "chance", "rtp"),
        "free_ranges": _each(ranges.bonus, "low", "high", "chance", "rtp"),
        "ranges_approximate": ranges.approximate,
        "distribution": [{"win": win, "chance": chance} for win, chance in odds.distribution],
        "bands": [{"rounds": n, "range": band(odds, n), "approximate": True} for n in BAND_ROUNDS],
    }


def _game(paytable: Paytable, book: HitsBook) -> Keys:
    free_reels = paytable.free_reels if paytable.free_spins else ()
    return {
        "parts": [
            {
                "kind": kind_of(part),
                "is_feature": index >= len(paytable.rules),
                "keys": part_keys(paytable, index),
                "pays": _each(book.prizes[index], "name", "credits"),
            }
            for index, part in enumerate(parts_of(paytable))
        ],
        "free_spins": free_spin_keys(paytable),
        **_picked(paytable, "paylines", "result_patterns"),
        "reels": _each(paytable.reels, "symbols", "weights"),
        "free_reels": _each(free_reels, "symbols", "weights"),
        "window": _window(paytable, paytable.reels),
        "free_window": _window(paytable, free_reels) if free_reels else [],
    }


def _window(paytable: Paytable, reels: Sequence[Reel]) -> list[Keys]:
    return [
        {"symbol": symbol, "by_reel": chance.by_reel, "anywhere": chance.anywhere}
        for symbol, chance in window_chances(paytable, reels).items()
    ]


def _picked(item: object, *names: str) -> Keys:
    return {name: getattr(item, name) for name in names}


def _each(items: Sequence[object], *names: str) -> list[Keys]:
    return [_picked(item, *names) for item in items]


def _plain(item: Figure | Fraction) -> object:
    if isinstance(item, Figure):
        return {"value": float(item), "exact": item.exact_text, "interval": item.interval}
    return float(item)
