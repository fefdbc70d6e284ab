"""The words for amounts, results and rules."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

from luckyqt._i18n import tr, tr_count
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Round, Spin
from luckyqt.engine.wins import guarded

_MAX_WINS_NAMED = 3


def amount(credits: int) -> str:
    return f"{credits:,}"


def signed(value: Fraction) -> str:
    return f"{Decimal(value.numerator) / value.denominator:+,.2f}"


def combination(paytable: Paytable, name: str) -> str:
    """The name of a win or prize, with its symbol's label if it is one like `3 × H1`."""
    count, times, symbol = name.partition(" × ")
    return f"{count}{times}{paytable.symbols[symbol].label}" if symbol in paytable.symbols else name


def symbols_shown(paytable: Paytable, spin: Spin) -> str:
    rows = (", ".join(paytable.symbols[name].label for name in row) for row in spin.window.rows)
    return "; ".join(rows) + "."


def wins_named(paytable: Paytable, spin: Spin) -> str:
    paid: Counter[str] = Counter()
    for win in spin.wins:
        paid[combination(paytable, win.name)] += win.credits
    names = [name for name, _ in paid.most_common(_MAX_WINS_NAMED)]
    if len(paid) > len(names):
        names.append(tr("and more"))
    return ", ".join(names)


def result(paytable: Paytable, round: Round) -> str:
    cause = wins_named(paytable, round.spins[0])
    if len(round.spins) > 1:
        cause = tr_count("{count} free spin", "{count} free spins", len(round.spins) - 1)
    if not round.stake:
        return (
            tr("{wins}, but there was no bet.", wins=cause) if cause else tr("No win, and no bet.")
        )
    if not round.won:
        return tr_count(
            "No win. You lose {count} credit.", "No win. You lose {count} credits.", round.stake
        )
    if round.won <= round.stake:
        return tr(
            "{wins}: {won} back from your stake of {stake}.",
            wins=cause,
            won=amount(round.won),
            stake=amount(round.stake),
        )
    return tr("{wins}! You win {won} credits.", wins=cause, won=amount(round.won))


def rules(paytable: Paytable) -> list[str]:
    """The game's rules, a sentence or two for each."""
    texts = [str(guarded(rule, rule.describe)) for rule in paytable.rules]
    if free := paytable.free_spins:
        awards = ", ".join(
            tr("{count}+ give {spins}", count=count, spins=spins)
            for count, spins in sorted(free.awards.items())
        )
        label = paytable.symbols[free.symbol].label
        parts = [tr("Free spins for {symbol} anywhere: {awards}.", symbol=label, awards=awards)]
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
        parts.append(tr("{count} lines", count=len(paytable.paylines)))
    parts.append(tr_count("{count} credit a bet", "{count} credits a bet", paytable.cost))
    return " · ".join(parts)
