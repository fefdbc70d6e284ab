"""The bundled machines are translated for the player, and for nothing that stores or reads them."""

import re
import shutil

import pytest

from helpers import ROOT, run
from helpers.language import pseudo_language
from luckyqt import load_paytable
from luckyqt.engine.prizes import notes_of, shown_name
from luckyqt.language import use_languages
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile

ROUND = "max\nspin\nstop 1\nstop 2\nstop 3\nstop 4\nstop 5\n"


@pytest.fixture
def registry(speak):
    speak("de", pseudo_language())
    return Registry(SettingsFile())


def test_their_words_are_translated_and_their_fingerprints_and_wallets_are_not(registry):
    german = [*map(registry.load, registry.paytables)]
    use_languages([])
    for ours, english in zip(german, map(registry.load, registry.paytables), strict=True):
        one, other = ours.paytable, english.paytable
        assert (ours.wallet_key, one.fingerprint) == (english.wallet_key, other.fingerprint)
        assert one.description == f"«{other.description}»"
        assert all(art.label == f"«{other.symbols[s].label}»" for s, art in one.symbols.items())


def test_a_users_machine_keeps_its_own_words_but_not_those_of_the_features(registry, tmp_path):
    folder = shutil.copytree(ROOT / "plugins/showcase", tmp_path / "mine")

    def words(name):
        paytable = registry.load(name).paytable
        names = [shown_name(paytable, n) for n in ("Mother Lode", "3 × cart", "Hold and spin")]
        return [*names, notes_of(paytable, paytable.features[-1])[0].title]

    ours, mine = words("copper-canyon"), words(str(folder / "copper-canyon.toml"))
    assert ours == ["«Mother Lode»", "«3 × «Mine cart»»", "«Hold and spin»", "«Mother Lode»"]
    assert mine == ["Mother Lode", "«3 × Mine cart»", "«Hold and spin»", "Mother Lode"]


@pytest.mark.usefixtures("registry")
@pytest.mark.parametrize("name", ["diamond-bars", "copper-canyon", "alchemists-book"])
def test_the_terminal_game_shows_no_english(name):
    text = run("play", name, "--text", "--seed", 1, stdin=ROUND * 8).stdout
    assert "«You won" in text
    count = 1
    while count:
        text, count = re.subn("«[^«»]*»", "", text)
    assert re.findall("[A-Za-z]+", text) == []


@pytest.mark.usefixtures("registry")
@pytest.mark.parametrize("command", ["paytables", "play copper-canyon --text --seed 1"])
def test_json_is_the_same_in_every_language(monkeypatch, command):
    german = run(*command.split(), "--json", stdin=ROUND + "dance\n").stdout
    monkeypatch.setenv("LANGUAGE", "en")
    assert "Canyon" in german or "dance" in german
    assert german == run(*command.split(), "--json", stdin=ROUND + "dance\n").stdout


@pytest.mark.usefixtures("registry")
def test_so_is_a_par_sheet_in_json(tmp_path):
    run("odds", "alchemists-book", "--out", sheet := tmp_path / "sheet.json")
    text = sheet.read_text()
    assert "Prize wheel" in text and "chosen raven" in text and "\\u00ab" not in text


@pytest.mark.usefixtures("registry")
def test_so_is_a_pack_of_a_machine_that_was_made_in_python(tmp_path):
    run("pack", "lucky-sevens", "--out", pack := tmp_path / "sevens.luckyqt")
    assert load_paytable(pack).symbols["seven"].label == "seven"
