"""LuckyQt's own machines in the player's language. Their names stay, as titles do."""

from dataclasses import replace

from luckyqt.engine.paytable.definition import Paytable
from luckyqt.language import language_in_use, looked_up

CONTEXT = "machine"
"""Of their texts in the catalogue, where the symbol “Key” is not the one on a keyboard."""


class TranslatedPaytable(Paytable):
    """Only the description and labels differ. The names of wins and jackpots are in fingerprints,
    wallets and JSON, so they stay English until they are shown."""

    english: Paytable

    def __init__(self, english: Paytable) -> None:
        symbols = {
            name: replace(art, label=looked_up(art.label, CONTEXT))
            for name, art in english.symbols.items()
        }
        description = looked_up(english.description, CONTEXT)
        vars(self).update(vars(english), description=description, symbols=symbols, english=english)


def translated(bundled: Paytable) -> Paytable:
    return bundled if language_in_use() == "en" else TranslatedPaytable(bundled)


def in_english(paytable: Paytable) -> Paytable:
    return paytable.english if isinstance(paytable, TranslatedPaytable) else paytable


def own_words(paytable: Paytable, text: str) -> str:
    """A text from the machine's keys. Those of a user's machine stay as they were written."""
    return looked_up(text, CONTEXT) if isinstance(paytable, TranslatedPaytable) else text
