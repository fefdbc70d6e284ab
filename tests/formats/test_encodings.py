import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import decode_text

UNICODE_ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
# Detection by letter statistics takes several of these for another encoding.
WESTERN = [
    "a",
    "é,ñ\n",
    "Ö\r\nÖ\r\n",
    "®,®,¥\r\n",
    "€,–,€,€\n",
    "$\t°",
    "detekter|samling",
    'name = "Glücksrad für Cœur"\n',
    '# coding: latin-1\nname = "café €"\n',
    '# coding: utf-8\nname = "café €"\n',
]
OTHERS = [
    "七,七",
    "★,★",
    "🍒,7️⃣\n",
    "♠;♥;★\n",
    "вишня,колокол\n",
    '{"reels": [["桜", "ベル", "체리"]]}',
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["", *WESTERN, *OTHERS])
def test_reads_unicode_without_a_mark(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", WESTERN)
def test_reads_windows_1252(text):
    assert decode_text(text.encode("cp1252")) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_any_utf_8_text_reads_as_written(text):
    assert decode_text(text.encode()) == text


@given(st.text("abR1,;\r\né€Öñü", min_size=1))
def test_any_western_table_reads_as_written(text):
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", UNICODE_ENCODINGS)
@pytest.mark.parametrize("marks", ["\ufeff", "\ufeff\ufeff"])
def test_a_mark_gives_the_encoding_and_is_dropped(marks, encoding):
    for text in ["", "桜", *WESTERN, *OTHERS]:
        assert decode_text((marks + text).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_last_letter_of_the_largest_file_counts(encoding):
    text = "a" * (5 * 1024**2 - 2) + "é"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(codecs.BOM_UTF8 + "café".encode("cp1252"), id="wrong-mark"),
        pytest.param("a,b".encode("utf-16")[:-1], id="cut-short"),
        pytest.param("a,b".encode("utf-16-le")[:-1], id="cut-short-without-a-mark"),
        pytest.param(b"a,\x81", id="undefined-byte"),
    ],
)
def test_refuses_damaged_text(data):
    with pytest.raises(PaytableError, match="Save it as UTF-8"):
        decode_text(data)
