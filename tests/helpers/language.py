"""Catalogues made for a test."""

from functools import cache

from babel.messages import Catalog, extract, mofile

from helpers import ROOT


@cache
def every_text():
    """Each text in the source: a string, or a singular and a plural."""
    keywords = {"tr": (1,), "tr_count": (1, 2)}
    folders = (ROOT / "luckyqt", ROOT / "plugins")
    return {found[2] for f in folders for found in extract.extract_from_dir(f, keywords=keywords)}


def write_catalogue(folder, language, translations):
    catalogue = Catalog(locale=language)
    for text, translation in translations.items():
        catalogue.add(text, translation)
    path = folder / language / "LC_MESSAGES/luckyqt.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)
    return path


def pseudo_language():
    """Every text in «marks»."""
    return {
        text: f"«{text}»" if isinstance(text, str) else [f"«{form}»" for form in text]
        for text in every_text()
    }
