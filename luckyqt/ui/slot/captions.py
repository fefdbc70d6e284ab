"""The words for amounts, results and rules."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Round, Spin
from luckyqt.engine.rules import Prize
from luckyqt.engine.wins import guarded
from luckyqt.language import number, tr, tr_count

_MAX_WINS_NAMED = 3


def signed(value: Fraction) -> str:
    return number(Decimal(value.numerator) / value.denominator, "+,.2f")


def combination(paytable: Paytable, name: str) -> str:
    """The name of a win or prize, with its symbol's label if it is one like `3 × H1`."""
    if run := _runs_by_name(paytable).get(name):
        return tr("{n} × {symbol}", n=run[0], symbol=paytable.symbols[run[1]].label)
    return name


@lru_cache(1)
def _runs_by_name(paytable: Paytable) -> dict[str, tuple[int, str]]:
    counts = range(1, len(paytable.reels) * paytable.rows + 1)
    return {Prize.run(s, n, 0).name: (n, s) for s in paytable.symbols for n in counts}


def symbols_shown(paytable: Paytable, spin: Spin) -> str:
    rows = (", ".join(paytable.symbols[name].label for name in row) for row in spin.window.rows)
    return "; ".join(rows) + "."


def wins_named(paytable: Paytable, spin: Spin) -> str:
    paid: Counter[str] = Counter()
    for win in spin.wins:
        paid[combination(paytable, win.name)] += win.credits
    names = ", ".join(name for name, _ in paid.most_common(_MAX_WINS_NAMED))
    return tr("{wins}, and more", wins=names) if len(paid) > _MAX_WINS_NAMED else names


def result(paytable: Paytable, round: Round) -> str:
    if len(round.spins) > 1 and (round.won or not round.stake):
        return _free_spins_result(round)
    wins = wins_named(paytable, round.spins[0])
    if not round.stake:
        return tr("{wins}, but there was no bet.", wins=wins) if wins else tr("No win, and no bet.")
    if not round.won:
        return tr_count(
            "No win. You lose {count} credit.", "No win. You lose {count} credits.", round.stake
        )
    if round.won <= round.stake:
        return tr(
            "{wins}: {won:,} back from your stake of {stake:,}.",
            wins=wins,
            won=round.won,
            stake=round.stake,
        )
    return tr("{wins}!", wins=wins) + " " + _you_win(round)


def _free_spins_result(round: Round) -> str:
    spins = len(round.spins) - 1
    if not round.stake:
        return tr_count(
            "{count} free spin, but there was no bet.",
            "{count} free spins, but there was no bet.",
            spins,
        )
    if round.won <= round.stake:
        return tr_count(
            "{count} free spin: {won:,} back from your stake of {stake:,}.",
            "{count} free spins: {won:,} back from your stake of {stake:,}.",
            spins,
            won=round.won,
            stake=round.stake,
        )
    return tr_count("{count} free spin!", "{count} free spins!", spins) + " " + _you_win(round)


def _you_win(round: Round) -> str:
    return tr_count("You win {count} credit.", "You win {count} credits.", round.won)


def rules(paytable: Paytable) -> list[str]:
    """The machine's rules, a sentence or two for each."""
    texts = [str(guarded(rule, rule.describe)) for rule in paytable.rules]
    if free := paytable.free_spins:
        # A heading and a list, each of whose items can be translated alone.
        awards = (
            tr("{n}+ give {spins:,}", n=count, spins=spins)
            for count, spins in sorted(free.awards.items())
        )
        label = paytable.symbols[free.symbol].label
        parts = [tr("Free spins for {symbol} anywhere:", symbol=label), ", ".join(awards) + "."]
        if free.multiplier > 1:
            parts.append(tr("Their wins count × {factor}.", factor=free.multiplier))
        if free.retrigger:
            parts.append(tr("They can award more."))
        texts.append(" ".join(parts))
    return [text for text in texts if text]


def size(paytable: Paytable) -> str:
    parts = [
        tr_count("{count} reel", "{count} reels", len(paytable.reels)),
        tr_count("{count} row", "{count} rows", paytable.rows),
    ]
    if len(paytable.paylines) > 1:
        parts.append(tr_count("{count} line", "{count} lines", len(paytable.paylines)))
    parts.append(tr_count("{count} credit a bet", "{count} credits a bet", paytable.cost))
    return " · ".join(parts)
