"""Tuning a paytable into a file of its own, with its odds before and after."""

import re
from pathlib import Path

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.limits import USUAL_SECONDS
from luckyqt.engine.paytable import Paytable, buy_of
from luckyqt.formats.writer import Origin, write_copy
from luckyqt.language import tr
from luckyqt.odds.analysis import headline
from luckyqt.odds.budget import Budget
from luckyqt.odds.figures import Headline
from luckyqt.odds.tuning.search import Found, Request, TargetMissedError, search
from luckyqt.odds.wager import wager_on
from luckyqt.reports.tuning import Tuned, miss_message
from luckyqt.storage.files import cannot_write

_SHARE_FOR_ODDS = 1 / 4
_TUNED_BEFORE = re.compile(r"(?: \(\d+(?:\.\d+)?%\))+$")


def find_strips(paytable: Paytable, request: Request, time: Budget) -> Found:
    try:
        return search(paytable, request, time)
    except TargetMissedError as error:
        raise LuckyQtError(miss_message(error, request.targets)) from None


def check_destination(origin: Origin, out: Path) -> None:
    """Before the work, which may be long."""
    if out.suffix.lower() != ".toml":
        raise LuckyQtError(tr("{out}: a paytable’s name has to end in .toml.", out=out))
    try:
        out.parent.stat()
        is_original = origin.file and out.exists() and out.samefile(origin.file)
    except OSError as error:
        raise cannot_write(out, error) from error
    if is_original:
        raise LuckyQtError(tr("{out} is the original. Give the copy another name.", out=out))


def tune_to_file(
    paytable: Paytable, origin: Origin, request: Request, out: Path, time: Budget
) -> Tuned:
    check_destination(origin, out)
    can_buy = bool(buy_of(paytable))
    for_odds = min(USUAL_SECONDS, _SHARE_FOR_ODDS * time.left / (2 + 2 * can_buy))
    time.report(doing=tr("Tuning"), done=None)
    found = find_strips(paytable, request, time.part(time.left - (2 + 2 * can_buy) * for_odds))
    time.report(doing=tr("Checking the result"), done=None)
    name = f"{_TUNED_BEFORE.sub('', paytable.name)} ({round(request.targets.rtp * 100, 2):g}%)"
    written = write_copy(paytable, origin, found.paytable, name, out)

    def odds_of(own: Paytable, bought: bool = False) -> Headline:
        return headline(own, wager_on(own, bought=bought), time.apart(for_odds))

    bought = tuple(odds_of(own, bought=True).rtp for own in (paytable, written) if can_buy)
    return Tuned(
        paytable, request, found, odds_of(paytable), found.estimates or odds_of(written), bought
    )
