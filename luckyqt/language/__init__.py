"""The user's language, for windows, the terminal and workers alike. Private, but for `tr` and
`Translations`.

A text is a whole sentence or label, as word order and endings differ between languages.
"""

from luckyqt.language.catalogues import preferred_languages, shipped_languages, use_languages
from luckyqt.language.characters import printable
from luckyqt.language.texts import Translations, language_in_use, number, tr, tr_count

__all__ = [
    "Translations",
    "language_in_use",
    "number",
    "preferred_languages",
    "printable",
    "shipped_languages",
    "tr",
    "tr_count",
    "use_languages",
]
