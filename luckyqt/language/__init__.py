"""The user's language, for windows, the terminal and workers alike. Private, but for `tr` and
`Translations`.

A text is a whole sentence or label, as word order and endings differ between languages.
"""

from luckyqt.language.catalogues import (
    preferred_languages,
    shipped_languages,
    speaking,
    use_languages,
)
from luckyqt.language.characters import printable
from luckyqt.language.texts import (
    Translations,
    language_in_use,
    looked_up,
    number,
    tr,
    tr_count,
    tr_in,
    tr_later,
)

__all__ = [
    "Translations",
    "language_in_use",
    "looked_up",
    "number",
    "preferred_languages",
    "printable",
    "shipped_languages",
    "speaking",
    "tr",
    "tr_count",
    "tr_in",
    "tr_later",
    "use_languages",
]
