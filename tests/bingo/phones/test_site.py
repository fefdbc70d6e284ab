"""The page's files and words, without a browser."""

import json
import re
from html import unescape

import pytest

from helpers import ROOT
from helpers.language import write_catalogue
from luckyqt.bingo.web import site
from luckyqt.bingo.web.texts import fixed_texts, script_texts
from luckyqt.language import texts

PAGE = ROOT / "luckyqt/bingo/web/page"


def test_every_file_of_the_page_is_served_and_they_are_small():
    paths = ["/", "/style.css", *(f"/{script.name}" for script in PAGE.glob("*.js"))]
    assert sum(len(site.file_at(path, "en").body) for path in paths) < 100_000
    style = site.file_at("/style.css", "en").body
    assert all(sheet.read_bytes() in style for sheet in PAGE.glob("*.css"))


@pytest.mark.parametrize("path", ["", "/index.html", "/../site.py", "/page/main.js", "//main.js"])
def test_nothing_else_is(path):
    assert site.file_at(path, "en") is None


def test_the_page_and_its_table_of_texts_agree():
    scripts = "".join(script.read_text("utf-8") for script in PAGE.glob("*.js"))
    own = {key for key in script_texts() if not key.startswith("refused_")}
    assert {*re.findall(r'say\("(\w+)"', scripts)} <= own <= {*re.findall(r'"(\w+)"', scripts)}
    keys = {*re.findall(r"\$(\w+)", (PAGE / "index.html").read_text("utf-8"))}
    assert keys == {*fixed_texts(), "language", "script_texts"}
    assert not re.search("innerHTML|outerHTML|insertAdjacentHTML", scripts)


@pytest.fixture
def german(tmp_path, monkeypatch):
    marked = {text: f"«{text}»" for text in [*fixed_texts().values(), *script_texts().values()]}
    write_catalogue(tmp_path, "de", marked | {"Ready": "«</script>»", "Board": "«<b>»"})
    monkeypatch.setattr(texts, "_OWN_FOLDER", tmp_path)
    yield
    site._page.cache_clear()


@pytest.mark.usefixtures("german")
def test_every_word_is_translated_and_stays_text():
    page = site.file_at("/", "de").body.decode()
    table = re.search(r'id="texts">(.*?)</script>', page)[1]
    words = [*map(str.strip, re.findall(r">([^<]+)<", page.replace(table, "")))]
    words = [*map(unescape, filter(None, words)), *json.loads(table).values()]
    words += re.findall(r'aria-label="(.*?)"', page)
    assert '<html lang="de">' in page and {"«</script>»", "«<b>»"} <= {*words}
    assert [word for word in words if not word.startswith("«")] == []
