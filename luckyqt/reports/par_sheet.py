"""PAR sheets: a machine's odds as a file, in the format that its suffix names."""

import json
from dataclasses import fields, is_dataclass
from fractions import Fraction
from pathlib import Path

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.bands import band
from luckyqt.odds.figures import BAND_ROUNDS, Figure, Odds
from luckyqt.storage.files import replacing

JSON_FORMAT = 1


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".html", ".json"):
        raise LuckyQtError(tr("{path} has to end in .xlsx, .html or .json.", path=path))


def write_par_sheet(paytable: Paytable, odds: Odds, path: Path) -> None:
    check_suffix(path)
    # Each format's library is slow to import, so only the one that is asked for is.
    match path.suffix.lower():
        case ".xlsx":
            from luckyqt.reports.workbook import workbook

            content = workbook(paytable, odds)
        case ".html":
            from luckyqt.reports.web_page import web_page

            content = web_page(paytable, odds).encode(errors="replace")
        case _:
            content = _json(paytable, odds).encode()
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def _json(paytable: Paytable, odds: Odds) -> str:
    summary = odds.summary()
    rest = {
        name: value
        for name, value in vars(odds).items()
        if name not in {*summary, "spin_distributions", "wager"}
    }
    document = {
        "format": JSON_FORMAT,
        "paytable": {key: getattr(paytable, key) for key in ("id", "name", "fingerprint", "cost")},
        **summary,
        **rest,
        "trigger_chance": odds.trigger_chance,
        "distribution": [{"win": win, "chance": chance} for win, chance in odds.distribution],
        "bands": [{"rounds": n, "range": band(odds, n), "approximate": True} for n in BAND_ROUNDS],
        "reels": [{"symbols": r.symbols, "weights": r.weights} for r in paytable.reels],
        "free_reels": [
            {"symbols": r.symbols, "weights": r.weights}
            for r in (paytable.free_reels if paytable.free_spins else ())
        ],
    }
    return json.dumps(document, indent=2, default=_plain) + "\n"


def _plain(item: object) -> object:
    if isinstance(item, Figure):
        return {"value": float(item), "exact": item.exact_text, "interval": item.interval}
    if isinstance(item, Fraction):
        return float(item)
    assert is_dataclass(item)
    return {field.name: getattr(item, field.name) for field in fields(item)}
