"""`luckyqt check`."""

from luckyqt.cli.options import AsJson, PaytableName, load, print_json
from luckyqt.engine.errors import MAX_PROBLEMS, LuckyQtError, PaytableError
from luckyqt.language import tr, tr_count
from luckyqt.registry import DEFAULT_PAYTABLE


def check(name: PaytableName = DEFAULT_PAYTABLE, as_json: AsJson = False) -> None:
    try:
        paytable = load(name).paytable
    except PaytableError as error:
        lines = [str(problem) for problem in error.problems]
        if len(lines) >= MAX_PROBLEMS:
            lines.append(tr("Checking stops at {n:,} problems.", n=MAX_PROBLEMS))
        raise LuckyQtError("\nluckyqt: ".join(lines)) from error
    if as_json:
        print_json({"id": paytable.id, "reels": [reel.symbols for reel in paytable.reels]})
        return
    print(tr("{id} is valid.", id=paytable.id))
    for place, reel in enumerate(paytable.reels, 1):
        opening = ", ".join(reel.symbols[:6]) + (", …" if len(reel) > 6 else "")
        print(
            " ",
            tr_count(
                "Reel {reel}, {count} stop: {symbols}",
                "Reel {reel}, {count} stops: {symbols}",
                len(reel),
                reel=place,
                symbols=opening,
            ),
        )
