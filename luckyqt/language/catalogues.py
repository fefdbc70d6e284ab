"""Which languages the user prefers, and the compiled gettext catalogue that suits them."""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

_DOMAIN = "luckyqt"
_ENGLISH = re.compile(r"(en|C|POSIX)([_.@].*)?")
_preferred: tuple[str, ...] = ()
_for_now: ContextVar[tuple[str, ...]] = ContextVar("languages")


class MessageCatalogue(NamedTuple):
    language: str
    texts: gettext.NullTranslations


def shipped_languages() -> dict[str, str]:
    """Each one's code, and its name in itself."""
    return {"en": "English", "de": "Deutsch", "es": "Español"}


def use_languages(languages: Iterable[str]) -> None:
    """Names such as `de`, `de-AT` or `de_AT.UTF-8`, the best first. Until then, all is English."""
    global _preferred
    _preferred = _wanted(languages)
    _best_catalogue.cache_clear()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For a reader who is not the user. Other threads keep their language."""
    token = _for_now.set(_wanted([language]))
    try:
        yield
    finally:
        _for_now.reset(token)


def preferred_languages() -> tuple[str, ...]:
    return _for_now.get(_preferred)


def catalogue_in(folder: Path) -> MessageCatalogue | None:
    """The best `LANGUAGE/LC_MESSAGES/luckyqt.mo` in `folder` that can be read."""
    return _best_catalogue(folder, preferred_languages())


def _wanted(languages: Iterable[str]) -> tuple[str, ...]:
    names = (name.replace("-", "_") for name in languages if name)
    # English needs no catalogue, so no language after it is ever wanted.
    return tuple(takewhile(lambda name: not _ENGLISH.fullmatch(name), names))


@cache
def _best_catalogue(folder: Path, languages: tuple[str, ...]) -> MessageCatalogue | None:
    for name in gettext.find(_DOMAIN, folder, languages, all=True):
        try:
            with Path(name).open("rb") as file:
                texts = gettext.GNUTranslations(file)
            texts.ngettext("", "", 0)  # Tries the plural rule.
        except Exception:  # A damaged file raises nearly anything in gettext.
            continue
        return MessageCatalogue(Path(name).parents[1].name, texts)
    return None
