"""Guests whose phones speak another language than the host's."""

from urllib.request import ProxyHandler, build_opener

import pytest

from helpers.language import write_catalogue
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.game.evening import PaperCard
from luckyqt.bingo.web import site
from luckyqt.language import texts, use_languages

GERMAN = {
    "Any line": "Eine Linie",
    "Card {number}": "Karte {number}",
    "{name} (card {number})": "{name} (Karte {number})",
    "The host has removed you from the game.": "Du wurdest entfernt.",
}


@pytest.fixture(autouse=True)
def a_spanish_host(tmp_path, monkeypatch):
    write_catalogue(tmp_path, "de", GERMAN)
    write_catalogue(tmp_path, "es", {"Any line": "Una línea"})
    monkeypatch.setattr(texts, "_OWN_FOLDER", tmp_path)
    use_languages(["es"])
    site._page.cache_clear()
    yield
    use_languages([])
    site._page.cache_clear()


def test_each_phone_has_its_own(open_host, open_phone):
    host = open_host()
    for locale, language, title in [("en-GB", "en", "Any line"), ("de-CH", "de", "Eine Linie")]:
        phone = open_phone(host.url, locale=locale).join(locale)
        phone.expect("html").to_have_attribute("lang", language)
        phone.expect("#pattern-title").to_have_text(title)
    number = host.seats["de-CH"].number
    host.ask(lambda game: game.remove(number))
    phone.says("Du wurdest entfernt.", "#door-notice")


def test_paper_winners_are_named_in_it(open_host, open_phone):
    host = open_host()
    phone = open_phone(host.url, locale="de").join("Table 1")
    cards = [PaperCard("A", n, paper_card("A", n), name) for n, name in ((1, ""), (2, "Ann"))]
    host.start()
    host.call(74)
    host.ask(lambda g: (g.begin_paper_check(), g.list_paper_winners(cards), g.end_paper_check()))
    phone.says("Karte 1, Ann (Karte 2)", "#outcome")


def test_no_cache_may_give_one_guests_page_to_another(open_host):
    with build_opener(ProxyHandler({})).open(open_host().url) as page:
        assert page.headers["Vary"] == "Accept-Language"
        assert "Una línea" in page.read().decode()
