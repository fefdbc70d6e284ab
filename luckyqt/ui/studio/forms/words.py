"""What forms call the standard kinds, keys and choices. Any other goes by its own name."""

from luckyqt.drafts.fields import Field, Sort
from luckyqt.language import tr, tr_in


def kind_title(kind: str) -> str:
    return {
        "lines": tr("Lines"),
        "ways": tr("Ways"),
        "patterns": tr("Patterns"),
        "scatter": tr("Scatter"),
        "anywhere": tr("Anywhere"),
        "clusters": tr("Clusters"),
        "alike": tr("Alike"),
        "mystery": tr("Mystery symbol"),
        "sticky": tr("Sticky symbol"),
        "expand": tr("Expanding symbol"),
        "cascade": tr("Cascade"),
        "multiplier": tr("Multiplier"),
        "bonus": tr("Prize wheel"),
        "chosen_symbol": tr("Chosen symbol"),
        "hold_and_spin": tr("Hold and spin"),
        "jackpot": tr("Jackpot"),
    }.get(kind, _spelt_out(kind))


def kind_purpose(kind: str, cls: type) -> str:
    """A stranger's is the first line of its docstring, unless a dataclass made that up."""
    line = [*(cls.__doc__ or "").strip().splitlines(), ""][0]
    return {
        "lines": tr("A run of one symbol along a payline pays."),
        "ways": tr("A symbol on neighbouring reels pays, in any rows."),
        "patterns": tr("A payline pays if it matches a pattern, such as any three bars."),
        "scatter": tr("One symbol pays by how many are in the window."),
        "anywhere": tr("Every symbol pays by how many are in the window."),
        "clusters": tr("A group of one symbol, side by side, pays by its size."),
        "alike": tr("As in Lucky Sevens: a payline pays for its symbols that are alike."),
        "mystery": tr("A symbol turns into a drawn one as it lands."),
        "sticky": tr("In free spins, a symbol stays where it lands."),
        "expand": tr("A symbol grows over its reel, or over its neighbours."),
        "cascade": tr("Winning symbols go, the rest fall, and new ones drop in."),
        "multiplier": tr("Wins are multiplied by a drawn factor, or by some symbols."),
        "bonus": tr("Enough of a symbol spins a wheel of prizes."),
        "chosen_symbol": tr("One symbol is drawn for the free spins, and pays on any reels."),
        "hold_and_spin": tr("Coins hold while the other cells spin again, and then all pay."),
        "jackpot": tr("One line of symbols wins a meter, which can grow with each bet."),
    }.get(kind, "" if line.startswith(f"{cls.__name__}(") else line)


def key_title(key: str) -> str:
    return {
        "at_least": tr("Coins needed"),
        "awards": tr("Spins awarded"),
        "becomes": tr("Becomes"),
        "buy": tr("Can be bought"),
        "carry": tr("Keeps climbing in free spins"),
        "combine": tr("Multipliers combine"),
        "count": tr_in("way of counting", "Count"),
        "credits": tr("Credits"),
        "direction": tr("Direction"),
        "down": tr("Down"),
        "draw": tr("Drawn from"),
        "during": tr("Applies in"),
        "each": tr("Once for each"),
        "full": tr("A full window pays"),
        "grows": tr("Grows by (% of stake)"),
        "left": tr("Left"),
        "match": tr("Line to match"),
        "min_bet": tr("Least bet"),
        "multiplier": tr("Multiplier"),
        "multipliers": tr("Multipliers"),
        "name": tr("Name"),
        "on_reels": tr("On reels"),
        "patterns": tr("Patterns"),
        "pay": tr("Pay"),
        "pays": tr("Pays"),
        "price": tr("Price in stakes"),
        "reach": tr("Reach"),
        "respins": tr("Respins"),
        "retrigger": tr("Free spins can award more"),
        "retrigger_awards": tr("Awarded in free spins"),
        "right": tr("Right"),
        "scatters_stay": tr("Scatters stay to the end"),
        "spares": tr("Spares"),
        "spins": tr("Spins"),
        "symbol": tr("Symbol"),
        "symbols": tr("Symbols"),
        "times_cost": tr("Pays times the cost"),
        "up": tr("Up"),
        "values": tr("Values"),
        "wild": tr("Wild"),
        "wild_multiplier": tr("Wild multiplier"),
    }.get(key, _spelt_out(key))


def machine_key_title(key: str) -> str:
    """Of a key at the top of a file, which a part may use in another sense."""
    return {
        "cost": tr("Credits for one bet"),
        "description": tr("Description"),
        "id": tr("Id"),
        "max_bet": tr("Largest bet"),
        "max_win": tr("Largest win, in stakes"),
        "rows": tr("Rows"),
        "starting_credits": tr("Starting credits"),
    }.get(key, key_title(key))


def choice_title(choice: object) -> str:
    return {
        "None": tr("All spins"),
        "paid": tr("Paid spins"),
        "free": tr("Free spins"),
        "left": tr("From the left"),
        "both": tr("From both sides"),
        "anywhere": tr("Anywhere"),
        "largest": tr("The largest counts"),
        "product": tr("Multiplied together"),
        "sum": tr("Added up"),
        "cells": tr("Every cell"),
        "reels": tr("Each reel once"),
        "spin": tr_in("noun", "Spin"),
        "reel": tr("Reel"),
        "cell": tr("Cell"),
        "window": tr("Window"),
        "round": tr("Round"),
    }.get(str(choice), _spelt_out(str(choice)))


def column_titles(field: Field) -> tuple[str, str]:
    """Of a table by count or by symbol."""
    values = {
        "draw": tr("Weight"),
        "awards": tr("Spins"),
        "retrigger_awards": tr("Spins"),
        "pays": tr("Pay"),
        "values": tr("Credits"),
        "symbols": tr("Factor"),
        "multipliers": tr("Factor"),
    }.get(field.name, tr("Value"))
    if field.sort is Sort.BY_SYMBOL:
        return tr("Symbol"), values
    return tr("Outcome") if field.name == "draw" else tr("Count"), values


def hint_for(sort: Sort) -> str:
    """In a field that is empty, and has no default."""
    several = tr("One symbol, or several with commas")
    return {
        Sort.SYMBOLS: several,
        Sort.SYMBOL_LIST: several,
        Sort.NUMBERS: tr("Numbers, with commas"),
        Sort.OTHER: tr("As in a machine’s file"),
    }.get(sort, "")


def _spelt_out(name: str) -> str:
    return name.replace("_", " ").capitalize()
