"""`luckyqt check`."""

from luckyqt.cli.designing.strangers import require_sound_rules, without_hanging
from luckyqt.cli.options import AsJson, PaytableName, load, print_json, say, warn
from luckyqt.engine.errors import MAX_PROBLEMS, LuckyQtError, PaytableError, refuse
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import require_showable
from luckyqt.language import tr, tr_count
from luckyqt.registry import DEFAULT_PAYTABLE
from luckyqt.registry.discovery import may_loop, strangers_rules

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
    if may_loop(paytable):
        _check_rules(paytable)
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


def _check_rules(paytable: Paytable) -> None:
    from luckyqt.workers import UncopiableRuleError

    try:
        require_sound_rules(paytable)
        without_hanging(_check_all_but_pay, paytable)
    except UncopiableRuleError as error:  # It plays all the same.
        from luckyqt.odds.checks.rules import after_trying_rules

        after_trying_rules(strangers_rules(paytable), _check_all_but_pay, paytable)
        warn(tr("Its odds cannot be worked out. {cause}", cause=error))


def _check_all_but_pay(paytable: Paytable) -> None:
    from luckyqt.fastforms.rule_check import thorough_disagreement

    require_showable(paytable)
    if mistake := thorough_disagreement(paytable, _FAST_FORM_TRIES):
        raise LuckyQtError(mistake)
