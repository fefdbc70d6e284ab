import subprocess
import sys
from collections import Counter
from decimal import Decimal

import pytest
from babel.numbers import format_decimal, format_percent
from hypothesis import given
from hypothesis import strategies as st

from helpers import refusal, run, run_json
from helpers.language import every_text, pseudo_language, write_catalogue
from luckyqt import Translations, tr
from luckyqt.language import (
    language_in_use,
    number,
    shipped_languages,
    tr_count,
    tr_in,
    use_languages,
)
from luckyqt.language.numbers import format_number

CREDITS = ("{count} credit", "{count} credits")


def test_numbers_with_a_format_follow_the_language_and_bare_whole_ones_do_not(speak):
    speak("de", {"{n:,} at {share:.1%} on {port}": "{n:,} zu {share:.1%} an {port}"})
    text = tr("{n:,} at {share:.1%} on {port}", n=1234567, share=0.955, port=8075)
    assert text == "1.234.567 zu 95,5\xa0% an 8075"
    assert (number(Decimal("1234.5"), "+,.2f"), number(-1.5, "+,.2f")) == ("+1.234,50", "-1,50")
    assert (number(0.000123, ".2e"), number(10**60 + 1)) == ("1,23e-04", "1" + ".000" * 19 + ".001")


@given(
    st.integers(-(10**50), 10**50).map(lambda n: (n, ","))
    | st.tuples(st.floats(0.001, 1e12), st.sampled_from([",.2f", "+,.2f", ".0f", ".4g"]))
    | st.tuples(st.integers(0, 4096).map(lambda n: n / 64), st.sampled_from([",.1%", ".4%"]))
)
def test_english_numbers_are_pythons(case):
    assert format_number(*case, "en") == format(*case) == number(*case)


@pytest.mark.parametrize("language", shipped_languages())
def test_the_shipped_languages_numbers_are_babels(language):
    assert format_number(1234.5, ",.1f", language) == format_decimal(1234.5, locale=language)
    assert format_number(12.5, ",.0%", language) == format_percent(12.5, locale=language)


def test_plurals_follow_the_language(speak):
    speak("pl", {CREDITS: ("jeden kredyt", "{count} kredyty", "{count} kredytów")})
    assert [tr_count(*CREDITS, n) for n in (1, 22, 25_000)] == [
        "jeden kredyt",
        "22 kredyty",
        "25\xa0000 kredytów",
    ]


@pytest.mark.parametrize(
    "bad", ["{wen}", "{won", "won}", "{0}", "{}", "nichts", "{won.real}", "{won:q}", "{won} {more}"]
)
def test_a_bad_placeholder_falls_back_to_english(speak, bad):
    speak("de", {"You won {won}.": bad, CREDITS: (bad + " {x}",) * 2, "Spin": "Drehen"})
    assert (tr("You won {won}.", won=3), tr_count(*CREDITS, 2)) == ("You won 3.", "2 credits")
    assert (tr("Spin"), tr("")) == ("Drehen", "")


@pytest.mark.parametrize("keep", [0, 10, 40])
def test_a_damaged_catalogue_is_passed_over(speak, keep):
    path = speak("de", {"Spin": "Drehen"})
    path.write_bytes(path.read_bytes()[:keep])
    assert (tr("Spin"), language_in_use()) == ("Spin", "en")


@pytest.mark.parametrize(
    ("languages", "spin"),
    [(["de-AT"], "Drehen"), (["fr", "de_DE.UTF-8"], "Drehen"), (["en_GB", "de"], "Spin")],
)
def test_the_first_language_that_can_be_spoken_is(speak, languages, spin):
    speak("de", {"Spin": "Drehen"})
    use_languages(languages)
    assert tr("Spin") == spin


def test_a_plugins_catalogue_comes_before_ours_and_is_its_alone(speak, tmp_path):
    write_catalogue(tmp_path / "mine", "de", {"Stop": "Halt!", CREDITS: ("ein Taler", "{count} T")})
    mine = Translations(tmp_path / "mine")
    speak("de", {"Spin": "Drehen", "Stop": "Stopp"})
    assert [mine.tr(text) for text in ("Stop", "Spin", "Other")] == ["Halt!", "Drehen", "Other"]
    assert (tr("Stop"), mine.tr_count(*CREDITS, 2_000)) == ("Stopp", "2.000 T")


def test_a_plugin_can_speak_a_language_that_we_do_not(speak, tmp_path):
    write_catalogue(tmp_path / "mine", "fi", {"Stop": "Seis"})
    use_languages(["fi"])
    assert (Translations(tmp_path / "mine").tr("Stop"), tr("Stop")) == ("Seis", "Stop")


@pytest.mark.usefixtures("new_pythons")
def test_the_terminal_and_its_workers_speak_it_but_json_does_not(speak, drop_in):
    speak("de", pseudo_language())
    assert "«Return to player»" in (odds := run("odds").stdout) and "165,2778\xa0%" in odds
    assert "«Work out a paytable's exact odds.»" in run("--help").stdout
    assert run_json("odds")["rtp_exact"] == "119/72"
    assert {plugin["origin"] for plugin in run_json("plugins")} == {"bundled"}
    drop_in(
        "broken.py",
        """
        from luckyqt import *
        class Broken(LineRule):
            def pay(self, line): return -1
        @hookimpl
        def luckyqt_paytables():
            return [Paytable(id="broken", reels=[["a"]], rules=[Broken()])]
        """,
    )
    assert "«The rule “Broken” failed: «it returned -1" in refusal("odds", "broken")


@pytest.mark.parametrize(
    "command",
    ["check", "simulate --rounds 9 --bankroll 5", "play --text", "bingo odds", "new mine"],
)
def test_no_line_in_the_terminal_is_left_in_english(speak, tmp_path, command):
    speak("de", pseudo_language())
    lines = run(*command.split(), cwd=tmp_path, stdin="bet\nstats\ndance\n").stdout.splitlines()
    worded = [line for line in lines if sum(map(str.isalpha, line)) > 2]
    assert worded and all("«" in line for line in worded)


def test_no_text_is_also_the_singular_of_another():
    """A catalogue has one entry for the two, and Python 3.11.2 finds it only as a plural."""
    uses = Counter((text.context, text.text) for text in every_text())
    assert [text for text, count in uses.items() if count > 1] == []


def test_a_context_gives_a_word_another_translation(speak):
    speak("de", {"Key": "Taste", ("Key", "", "door"): "Schlüssel"})
    assert (tr("Key"), tr_in("door", "Key"), tr_in("music", "Key")) == ("Taste", "Schlüssel", "Key")


def test_a_shipped_language_does_not_import_babel(speak):
    speak("de", {"Spin": "Drehen"})
    code = "import sys; from luckyqt.language import *; use_languages(['de'])\n"
    code += "print(tr('Spin'), number(1000), 'babel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [
        b"Drehen",
        b"1.000",
        b"False",
    ]
