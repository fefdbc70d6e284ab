"""`luckyqt check`."""

from luckyqt.cli.odds import without_hanging
from luckyqt.cli.options import AsJson, PaytableName, load, print_json, say
from luckyqt.engine.errors import MAX_PROBLEMS, LuckyQtError, PaytableError, refuse
from luckyqt.fastforms import has_fast_form
from luckyqt.language import tr, tr_count
from luckyqt.registry import DEFAULT_PAYTABLE
from luckyqt.registry.discovery import may_loop

_FAST_FORM_TRIES = 5_000


def check(name: PaytableName = DEFAULT_PAYTABLE, as_json: AsJson = False) -> None:
    from luckyqt.formats.art import art_problems

    try:
        paytable = load(name).paytable
        refuse(art_problems(paytable))
    except PaytableError as error:
        lines = [str(problem) for problem in error.problems]
        if len(lines) >= MAX_PROBLEMS:
            lines.append(tr("Checking stops at {n:,} problems.", n=MAX_PROBLEMS))
        raise LuckyQtError("\nluckyqt: ".join(lines)) from error
    if may_loop(paytable) and any(map(has_fast_form, paytable.rules)):
        from luckyqt.odds.fast_form_check import thorough_disagreement

        if mistake := without_hanging(thorough_disagreement, paytable, _FAST_FORM_TRIES):
            raise LuckyQtError(mistake)
    if as_json:
        print_json({"id": paytable.id, "reels": [reel.symbols for reel in paytable.reels]})
        return
    say(tr("{id} is valid.", id=paytable.id))
    for place, reel in enumerate(paytable.reels, 1):
        opening = ", ".join(reel.symbols[:6]) + (", …" if len(reel) > 6 else "")
        say(
            "  "
            + tr_count(
                "Reel {reel}, {count} stop: {symbols}",
                "Reel {reel}, {count} stops: {symbols}",
                len(reel),
                reel=place,
                symbols=opening,
            ),
        )
