"""`packaging/translations.py`."""

import pytest

from helpers.language import every_text, script

Text = script.Text
CREDITS = Text("{count} credit", "{count} credits")
OLD = """# Ours.
msgid ""
msgstr "Last-Translator: FULL NAME <EMAIL@ADDRESS>\\n"

#: spin.py:12
msgid "Spin"
msgstr "Drehen"

#, fuzzy
msgid "Bet"
msgstr "Bett"

msgid "Gone"
msgstr "Fort"
"""


def test_texts_are_found_even_in_an_f_string():
    source = """f"{tr('A')}!"; own.tr_count("B", "Bs", 2); tr_in("verb", "C"); tr_later("D")"""
    found = {*script.texts_in(source, "x.py")}
    assert found == {Text("A"), Text("B", "Bs"), Text("C", context="verb"), Text("D")}


@pytest.mark.parametrize("call", ["tr(name)", 'tr(f"{n} won")', 'tr_count("a", "a" + s, 2)'])
def test_a_computed_text_is_refused(call):
    with pytest.raises(ValueError, match=r"x\.py:2"):
        [*script.texts_in("\n" + call, "x.py")]


def test_the_bundled_machines_texts_are_found():
    found = {text.text for text in every_text() if text.context == "machine"}
    assert {"Mine cart", "watermelon", "Mother Lode", "Any bars"} <= found


def test_an_update_keeps_only_sound_translations_and_a_second_changes_nothing(tmp_path):
    path, texts = script.po_file("de", tmp_path), [Text("Spin"), Text("Bet"), CREDITS]
    path.parent.mkdir(parents=True)
    path.write_text(OLD)
    path.write_bytes(first := script.as_po(script.updated(path, texts)))
    assert b'msgid "Bet"\nmsgstr ""\n\nmsgid "Spin"\nmsgstr "Drehen"' in first
    assert [word for word in (b"Gone", b"fuzzy", b"spin.py", b"@", b"Date") if word in first] == []
    assert script.as_po(script.updated(path, reversed(texts))) == first


def test_a_file_keeps_its_own_plural_rule(tmp_path):
    """Babel's for Spanish has a third form, for millions."""
    path, rule = script.po_file("es", tmp_path), "Plural-Forms: nplurals=2; plural=(n > 1);"
    path.parent.mkdir(parents=True)
    path.write_text(f'msgid ""\nmsgstr "Language: es\\n{rule}\\n"')
    written = script.as_po(script.updated(path, [CREDITS])).decode()
    assert rule in written and written.endswith('msgstr[1] ""\n')


@pytest.mark.parametrize(
    ("text", "translation", "fault"),
    [
        (Text("Spin"), " ", "is missing"),
        (CREDITS, ("{count} Credit", ""), "is missing"),
        (CREDITS, ("{count}",) * 3, "has 3 forms"),
        (CREDITS, ("ein Credit", "Credits"), "has other placeholders"),
        (CREDITS, ("ein Credit", "{count} Credits"), None),
        (Text("{won:,}!"), "{won}!", "has other placeholders"),
        (Text("{won}!"), "{won!", "has a stray brace"),
        (Text("&Spin"), "Drehen", "has lost or gained an &"),
        (Text("&Spin"), "&Dre&hen", "has lost or gained an &"),
        (Text("&Spin"), "&&Drehen", "has lost or gained an &"),
        (Text("&Hold and spin"), "&Halten && Drehen", None),
    ],
)
def test_each_fault_is_named(text, translation, fault):
    catalogue = script.Catalogue("de")
    catalogue.add(text.id, translation)
    expected = [f"de: x.py: {text.text!r} {fault}"] if fault else []
    assert [*script.problems(catalogue, {text: "x.py"})] == expected
