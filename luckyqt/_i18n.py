"""Translation. It is gettext rather than Qt's `tr`, so that Qt-free messages translate too."""

import gettext
from collections.abc import Sequence
from pathlib import Path

_catalogue = gettext.NullTranslations()


def use_language(folder: Path, languages: Sequence[str]) -> None:
    """Switch to the first of `languages` that has a catalogue in `folder`, else to English."""
    global _catalogue
    _catalogue = gettext.translation("luckyqt", folder, languages, fallback=True)


def tr(text: str, /, **values: object) -> str:
    """Translate `text` into the player's language and fill in its `{placeholders}`."""
    return _catalogue.gettext(text).format(**values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, for a text whose form depends on `{count}`."""
    return _catalogue.ngettext(one, many, count).format(count=f"{count:,}", **values)
