"""Catalogues made for a test."""

import runpy
from functools import cache
from types import SimpleNamespace

from babel.messages import Catalog, mofile

from helpers import ROOT

script = SimpleNamespace(**runpy.run_path(str(ROOT / "packaging/translations.py")))
every_text = cache(script.every_text)


def write_catalogue(folder, language, translations):
    """Each key is a text, a singular and a plural, or one of `every_text`."""
    catalogue = Catalog(locale=language)
    for key, translation in translations.items():
        text = script.Text(key) if isinstance(key, str) else script.Text(*key)
        catalogue.add(text.id, translation, context=text.context or None)
    path = folder / language / "LC_MESSAGES/luckyqt.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)
    return path


def pseudo_language():
    """Every text in «marks»."""
    return {
        text: [f"«{form}»" for form in text.id] if text.plural else f"«{text.text}»"
        for text in every_text()
    }
