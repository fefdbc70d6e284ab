"""Each reader of a bingo game has their own language, and the wire has none."""

from dataclasses import replace

import pytest

from helpers.bingo import evening
from helpers.language import pseudo_language
from luckyqt.bingo.cards.bundled_patterns import find_pattern, pattern_title
from luckyqt.bingo.game.following import after
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.refusals import refusal
from luckyqt.bingo.game.views import PlayerView
from luckyqt.bingo.net.protocol import keys_of
from luckyqt.bingo.web.site import guests_language


def test_what_is_sent_is_english_and_a_player_translates_it(speak):
    def events():
        return [BingoGame(evening("line,x"), lambda: 0).status(), refusal("locked")]

    english = [*map(keys_of, events())]
    speak("de", pseudo_language())
    assert [*map(keys_of, events())] == english
    status, refused = events()
    assert pattern_title(after(PlayerView(), status).pattern) == "«Any line»"
    assert after(PlayerView(), refused).message == "«The host has locked the room.»"


def test_a_hosts_own_title_is_not_looked_up(speak):
    speak("de", pseudo_language())
    heart = find_pattern("heart", 75)
    own = [replace(heart, name="mine"), replace(heart, title="Kite")]
    assert [*map(pattern_title, [heart, *own])] == ["«Heart»", "Heart", "Kite"]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("fr-FR, EN-gb; q=0.7, de; q=0.3", "en"),
        ("en;q=0.2,de;q=0.8", "de"),
        ("de;q=0", "es"),
        ("fr,*;q=0.5", "es"),
        ("", "es"),
        ("../de,de;q=x,;;", "es"),
    ],
)
def test_a_phone_gets_its_best_language_or_else_the_hosts(speak, header, language):
    speak("es", {"Spin": "Girar"})
    assert guests_language(header) == language
