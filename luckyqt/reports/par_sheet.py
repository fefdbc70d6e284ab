"""PAR sheets: a machine's odds as a file, in the format that its suffix names."""

from pathlib import Path

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.figures import Odds
from luckyqt.storage.files import replacing


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".html", ".json"):
        raise LuckyQtError(tr("{path} has to end in .xlsx, .html or .json.", path=path))


def write_par_sheet(paytable: Paytable, odds: Odds, path: Path) -> None:
    check_suffix(path)
    # Each format's library is slow to import, so only the one that is asked for is.
    match path.suffix.lower():
        case ".xlsx":
            from luckyqt.reports.workbook import workbook

            content = workbook(paytable, odds, path.name)
        case ".html":
            from luckyqt.reports.web_page import web_page

            content = web_page(paytable, odds).encode(errors="replace")
        case _:
            from luckyqt.reports.json_sheet import json_sheet

            content = json_sheet(paytable, odds).encode()
    with replacing(path) as scratch:
        scratch.write_bytes(content)
