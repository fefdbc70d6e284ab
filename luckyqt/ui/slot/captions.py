"""The words for amounts, steps and results."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from luckyqt.engine.features import Bonus, Choice, Jackpot, Multiplier, Respin
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import shown_name
from luckyqt.engine.round import Round, Step
from luckyqt.engine.rules import Win
from luckyqt.engine.window import Window
from luckyqt.language import number, tr, tr_count

_MAX_WINS_NAMED = 3


def signed(value: Fraction) -> str:
    return number(Decimal(value.numerator) / value.denominator, "+,.2f")


def symbols_shown(paytable: Paytable, window: Window) -> str:
    rows = (", ".join(paytable.symbols[name].label for name in row) for row in window.rows)
    return "; ".join(rows) + "."


def wins_named(paytable: Paytable, wins: Iterable[Win]) -> str:
    paid: Counter[str] = Counter()
    for win in wins:
        paid[shown_name(paytable, win.name)] += win.credits
    names = ", ".join(name for name, _ in paid.most_common(_MAX_WINS_NAMED))
    return tr("{wins}, and more", wins=names) if len(paid) > _MAX_WINS_NAMED else names


def result(paytable: Paytable, round: Round) -> str:
    jackpots = (shown_name(paytable, won.name) for spin in round.spins for won in spin.jackpots)
    sentences = [tr("Jackpot: {name}!", name=name) for name in dict.fromkeys(jackpots)]
    return " ".join(filter(None, [*sentences, _outcome(paytable, round), ending(round)]))


def ending(round: Round) -> str:
    """Why it ended early, if it did."""
    if round.ended_by == "limit":
        return tr("The free spins reached the limit of one round.")
    return _at_the_cap() if round.ended_by else ""


def _outcome(paytable: Paytable, round: Round) -> str:
    if round.spins[-1].free and (round.won or not round.stake):
        return _free_spins_result(round)
    wins = wins_named(paytable, round.spins[0].wins)
    if round.won and not wins:  # A jackpot alone.
        return _you_win(round)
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
    spins = sum(spin.free for spin in round.spins)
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


def step_in_words(paytable: Paytable, step: Step, bet: int) -> str:
    """What has happened, for the information area, a screen reader or a terminal."""
    is_cut = step.pay < step.multiplier * sum(win.credits for win in step.wins)
    return f"{_event_in_words(paytable, step, bet)} {_at_the_cap() if is_cut else ''}".strip()


def _at_the_cap() -> str:
    return tr("That is the most that a round can pay.")


def _event_in_words(paytable: Paytable, step: Step, bet: int) -> str:
    name = shown_name(paytable, getattr(step.effect, "name", ""))
    match step.effect:
        case Multiplier(factor) if step.kind == "climb":
            return tr("The multiplier moves to × {factor:,}.", factor=factor)
        case Multiplier(factor):
            return tr("{name}: wins count × {factor:,}.", name=name, factor=factor)
        case Bonus():
            return _paying(name, step.pay * bet)
        case Jackpot(_, credits):
            return tr("Jackpot!") + " " + _paying(name, credits)
        case Choice(symbol):
            return tr("{name}: {symbol}.", name=name, symbol=paytable.symbols[symbol].label)
        case Respin(coins, left):
            held = tr_count("{count} coin holds.", "{count} coins hold.", len(coins))
            more = tr_count("{count} respin left.", "{count} respins left.", left)
            return " ".join([held, more if left else tr("The respins are over.")])
    if step.awarded:
        return tr_count("{count} free spin won!", "{count} free spins won!", step.awarded)
    if step.wins:
        return _paying(wins_named(paytable, step.wins), step.pay * bet)
    return _change_in_words(paytable, step)


def _paying(name: str, won: int) -> str:
    if not won:
        return f"{name}."
    return tr_count("{name}: {count} credit.", "{name}: {count} credits.", won, name=name)


def _change_in_words(paytable: Paytable, step: Step) -> str:
    count = len(step.cells)
    if step.kind == "fall":
        return tr_count(
            "{count} symbol bursts, and a new one falls.",
            "{count} symbols burst, and new ones fall.",
            count,
        )
    tally = Counter(paytable.symbols[step.window.at(cell)].label for cell in step.cells)
    symbols = ", ".join(tr("{n} × {symbol}", n=n, symbol=label) for label, n in tally.items())
    return {
        "change": tr("Revealed: {symbols}.", symbols=symbols),
        "expand": tr("Expanding adds {symbols}.", symbols=symbols),
        "hold": tr("Locked in place: {symbols}.", symbols=symbols),
    }.get(step.kind, "")


def size(paytable: Paytable) -> str:
    parts = [
        tr_count("{count} reel", "{count} reels", len(paytable.reels)),
        tr_count("{count} row", "{count} rows", paytable.rows),
    ]
    if len(paytable.paylines) > 1:
        parts.append(tr_count("{count} line", "{count} lines", len(paytable.paylines)))
    parts.append(tr_count("{count} credit a bet", "{count} credits a bet", paytable.cost))
    return " · ".join(parts)
