"""Which languages the user prefers, and the compiled gettext catalogue that suits them."""

import gettext
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

_DOMAIN = "luckyqt"
_ENGLISH = re.compile(r"(en|C|POSIX)([_.@].*)?")
_preferred: tuple[str, ...] = ()


@dataclass(frozen=True)
class MessageCatalogue:
    language: str
    texts: gettext.NullTranslations


def shipped_languages() -> dict[str, str]:
    """Each one's code, and its name in itself."""
    return {"en": "English", "de": "Deutsch", "es": "Español"}


def use_languages(languages: Iterable[str]) -> None:
    """Names such as `de`, `de-AT` or `de_AT.UTF-8`, the best first. Until then, all is English."""
    global _preferred
    names = (name.replace("-", "_") for name in languages if name)
    # English needs no catalogue, so no language after it is ever wanted.
    _preferred = tuple(takewhile(lambda name: not _ENGLISH.fullmatch(name), names))
    catalogue_in.cache_clear()


def preferred_languages() -> tuple[str, ...]:
    return _preferred


@cache
def catalogue_in(folder: Path) -> MessageCatalogue | None:
    """The best `LANGUAGE/LC_MESSAGES/luckyqt.mo` in `folder` that can be read."""
    for name in gettext.find(_DOMAIN, folder, _preferred, all=True):
        from babel.support import Translations

        try:
            with Path(name).open("rb") as file:
                texts = Translations(file)
            texts.ngettext("", "", 0)  # Tries the plural rule.
        except Exception:  # A damaged file raises nearly anything in gettext.
            continue
        return MessageCatalogue(Path(name).parents[1].name, texts)
    return None
