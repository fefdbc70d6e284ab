"""Looking a text up, and filling in its placeholders."""

import os
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

from luckyqt._resources import RESOURCES
from luckyqt.language.catalogues import MessageCatalogue, catalogue_in
from luckyqt.language.numbers import format_number

_OWN_FOLDER = Path(os.environ.get("LUCKYQT_TRANSLATIONS") or RESOURCES / "translations")


def tr(text: str, /, **values: object) -> str:
    """Translate `text` into the player's language and fill in its `{placeholders}`.

    A number with a format, as in `{credits:,}` or `{share:.1%}`, is written that language's way.
    """
    return _translate([_OWN_FOLDER], lambda texts: texts.gettext(text), text, values)


def tr_count(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `tr`, for a text whose form depends on `{count}`."""
    return _translate_count([_OWN_FOLDER], one, many, count, values)


def tr_in(context: str, text: str, /, **values: object) -> str:
    """Like `tr`, for an English word that has another translation elsewhere."""
    return _translate([_OWN_FOLDER], lambda texts: texts.pgettext(context, text), text, values)


def tr_later(text: str, /) -> str:
    """Puts in the catalogue a text that is kept in English, and `looked_up` when it is shown."""
    return text


def looked_up(text: str, context: str = "") -> str:
    """The translation of a text that is data, and so has no placeholders."""
    if not (text and (catalogue := catalogue_in(_OWN_FOLDER))):
        return text
    return catalogue.texts.pgettext(context, text) if context else catalogue.texts.gettext(text)


def number(value: int | float | Decimal, spec: str = ",") -> str:
    """`format(value, spec)`, as the player's language writes it."""
    return str(_formatter(language_in_use()).format_field(value, spec))


def language_in_use() -> str:
    """The language of LuckyQt's own texts."""
    return _language_of([catalogue_in(_OWN_FOLDER)])


class Translations:
    """A plugin's own catalogues: `folder` holds `LANGUAGE/LC_MESSAGES/luckyqt.mo`.

    A text that they lack is looked up in LuckyQt's, and then left in English.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._folders = [Path(folder), _OWN_FOLDER]

    def tr(self, text: str, /, **values: object) -> str:
        """As `luckyqt.tr`."""
        return _translate(self._folders, lambda texts: texts.gettext(text), text, values)

    def tr_count(self, one: str, many: str, count: int, /, **values: object) -> str:
        """For a text whose form depends on `{count}`. English has `one` for 1, else `many`."""
        return _translate_count(self._folders, one, many, count, values)


def _translate_count(
    folders: list[Path], one: str, many: str, count: int, values: Mapping[str, object]
) -> str:
    language = _language_of([*map(catalogue_in, folders)])
    values = {**values, "count": _formatter(language).format_field(count, ",")}
    english = one if count == 1 else many
    # Any form may spell its count out, as “one” and “a pair” do.
    return _translate(
        folders, lambda texts: texts.ngettext(one, many, count), english, values, "count"
    )


def _translate(
    folders: list[Path],
    look_up: Callable[[NullTranslations], str],
    english: str,
    values: Mapping[str, object],
    optional: str | None = None,
) -> str:
    catalogues = [*map(catalogue_in, folders)]
    # The translation of the empty text is the catalogue's header.
    found = (look_up(catalogue.texts) for catalogue in catalogues if catalogue and english)
    usable = (
        text
        for text in found
        if text != english and _placeholders(text, optional) == _placeholders(english, optional)
    )
    return _formatter(_language_of(catalogues)).format(next(usable, english), **values)


def _placeholders(
    text: str, optional: str | None
) -> set[tuple[str | None, str | None, str | None]] | None:
    """Each one's name, format and conversion. None if the braces do not match."""
    try:
        fields = {field[1:] for field in Formatter().parse(text) if field[1] is not None}
    except ValueError:
        return None
    return {*fields} - {(optional, "", None)}


def _language_of(catalogues: list[MessageCatalogue | None]) -> str:
    return next((catalogue.language for catalogue in catalogues if catalogue), "en")


@cache
def _formatter(language: str) -> Formatter:
    return Formatter() if language == "en" else _LocalFormatter(language)


class _LocalFormatter(Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, float | Decimal) or (format_spec and isinstance(value, int)):
            return format_number(value, format_spec, self._language)
        return format(value, format_spec)
