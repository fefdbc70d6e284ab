"""Bring the catalogues in `resources/translations` into step with the source.

Updates each language's .po file, compiles its .mo file, and lists what is missing or wrong.
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from luckyqt.engine.paytable import jackpots_of
from luckyqt.engine.paytable.translated import CONTEXT
from luckyqt.engine.prizes import prizes_of
from luckyqt.language import shipped_languages, speaking
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "resources" / "translations"

_ARGUMENTS = {
    "tr": ["text"],
    "tr_later": ["text"],
    "tr_count": ["text", "plural"],
    "tr_in": ["context", "text"],
}
_MNEMONIC = re.compile(r"&(?:&|([^\s&]))")


class Text(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""

    @property
    def id(self) -> str | tuple[str, str]:
        return (self.text, self.plural) if self.plural else self.text


def every_text() -> dict[Text, str]:
    """Each with the first place that has it."""
    files = sorted(path for top in ("luckyqt", "plugins") for path in (ROOT / top).rglob("*.py"))
    found = [
        (text, path.relative_to(ROOT).as_posix())
        for path in files
        for text in texts_in(path.read_text("utf-8"), path.name)
    ]
    with speaking("en"):
        found += _texts_of_machines()
    return dict(reversed(found))


def texts_in(source: str, file: str) -> Iterator[Text]:
    """Babel's own search would miss a call inside an f-string, and pass over a computed text."""
    if not any(f"{name}(" in source for name in _ARGUMENTS):
        return
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        if keys := _ARGUMENTS.get(name):
            given = [arg.value for arg in call.args[: len(keys)] if isinstance(arg, ast.Constant)]
            if len(given) < len(keys):
                raise ValueError(f"{file}:{call.lineno}: {name} needs its text written out.")
            yield Text(**dict(zip(keys, map(str, given), strict=True)))


def _texts_of_machines() -> Iterator[tuple[Text, str]]:
    registry = Registry(SettingsFile(path=None), bundled_only=True)
    for name in registry.paytables:
        paytable = registry.load(name).paytable
        prizes = [prize for rule in paytable.rules for prize in prizes_of(paytable, rule)]
        texts = [paytable.description, *(art.label for art in paytable.symbols.values())]
        texts += [*jackpots_of(paytable), *(prize.name for prize in prizes if not prize.is_run)]
        yield from ((Text(text, context=CONTEXT), name) for text in texts if text)


class Catalogue(Catalog):
    """Babel's header would name nobody's address, and change with the time of day."""

    num_plurals = 2
    plural_forms = "nplurals=2; plural=(n != 1);"

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "LuckyQt"),
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        raise NotImplementedError


def po_file(language: str, folder: Path = FOLDER) -> Path:
    return folder / language / "LC_MESSAGES" / "luckyqt.po"


def updated(path: Path, texts: Iterable[Text]) -> Catalogue:
    """The translations in `path` of just these texts. A fuzzy one counts as none."""
    language = path.parents[1].name
    old = Catalog(language, header_comment=f"# LuckyQt in {shipped_languages()[language]}.")
    if path.exists():
        old = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    new = Catalogue(language, header_comment=old.header_comment, fuzzy=False)
    new.num_plurals, new.plural_forms = old.num_plurals, old.plural_forms
    for text in sorted(texts, key=lambda text: (text.context, text.text.casefold(), text)):
        context = text.context or None
        message = new.add(text.id, ("",) * new.num_plurals if text.plural else "", context=context)
        message.flags.clear()  # Babel takes any “% o” for a placeholder.
        known = old.get(text.id, context)
        if known and known.id == text.id and not known.fuzzy:
            message.string, message.user_comments = known.string, known.user_comments
    return new


def as_po(catalogue: Catalog) -> bytes:
    write_po(file := BytesIO(), catalogue, width=0)
    return file.getvalue().rstrip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def problems(catalogue: Catalog, texts: dict[Text, str]) -> Iterator[str]:
    for text, place in sorted(texts.items(), key=lambda item: item[::-1]):
        message = catalogue.get(text.id, text.context or None)
        if fault := _fault(text, message, catalogue.num_plurals):
            yield f"{catalogue.locale}: {place}: {text.text!r} {fault}"


def _fault(text: Text, message: Message | None, plurals: int) -> str:
    string = message.string if message else ""
    forms = [string] if isinstance(string, str) else [*(string or [""])]
    if not all(map(str.strip, forms)):
        return "is missing"
    if len(forms) != (plurals if text.plural else 1):
        return f"has {len(forms)} forms"
    for form, english in zip(forms, [text.text, *[text.plural] * plurals], strict=False):
        # A singular may spell its count out, or give one that the English spells out.
        optional = {("count", "", None)} if text.plural and english == text.text else set()
        try:
            if _placeholders(form) - optional != _placeholders(english) - optional:
                return "has other placeholders"
        except ValueError:
            return "has a stray brace"
        if len(mnemonics(form)) != len(mnemonics(english)):
            return "has lost or gained an &"
    return ""


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def mnemonics(text: str) -> list[str]:
    return [letter.casefold() for letter in _MNEMONIC.findall(text) if letter]


def main(folder: Path = FOLDER) -> int:
    texts, found = every_text(), list[str]()
    for language in sorted(shipped_languages().keys() - {"en"}):
        path = po_file(language, folder)
        catalogue = updated(path, texts)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_po(catalogue))
        path.with_suffix(".mo").write_bytes(as_mo(catalogue))
        found += problems(catalogue, texts)
    print(*found, f"{len(texts):,} texts, {len(found):,} to mend", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
