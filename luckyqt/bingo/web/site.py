"""The files that the host serves to a browser."""

import json
import re
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from luckyqt.bingo.web.texts import fixed_texts, script_texts
from luckyqt.language import language_in_use, shipped_languages, speaking

# Old Safari does not count a WebSocket to the page's own host as 'self'. The one image is the
# icon, which is written into the page to spare the host a connection.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src ws://{host} wss://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_SCRIPTS = ("main", "link", "guest", "hall", "cards", "display", "words")
_STYLES = ("cabinet", "door", "cards", "display", "hall")
"""Served as one sheet, as each request costs the host a connection while it calls balls."""
_WISH = re.compile(r"(?P<language>[a-z]+)(-[\w-]+)?(;q=(?P<weight>[01](\.[0-9]*)?))?")


class File(NamedTuple):
    content_type: str
    body: bytes


def guests_language(accept_language: str) -> str:
    """The best of LuckyQt's that the header asks for. Failing that, the host's."""
    wishes = (_WISH.fullmatch(wish.replace(" ", "")) for wish in accept_language.lower().split(","))
    weighed = [(wish["language"], float(wish["weight"] or 1)) for wish in wishes if wish]
    ours = [wish for wish in weighed if wish[0] in shipped_languages() and wish[1]]
    return max(ours, key=lambda wish: wish[1])[0] if ours else language_in_use()


def file_at(path: str, language: str) -> File | None:
    """`path` is a request's, without its query. It is only ever a key in a table."""
    return _page(language) if path == "/" else _wordless_files().get(path)


@cache
def _wordless_files() -> dict[str, File]:
    sources = {
        "/style.css": ("text/css", "\n".join(_read(f"{name}.css") for name in _STYLES)),
        **{f"/{name}.js": ("text/javascript", _read(f"{name}.js")) for name in _SCRIPTS},
    }
    return {
        path: File(f"{kind}; charset=utf-8", text.encode())
        for path, (kind, text) in sources.items()
    }


@cache
def _page(language: str) -> File:
    with speaking(language):
        page = Template(_read("index.html")).substitute(
            {key: escape(text) for key, text in fixed_texts().items()},
            language=escape(language_in_use().replace("_", "-")),
            # No translation may end the element that holds it.
            script_texts=json.dumps(script_texts(), ensure_ascii=False).replace("<", "\\u003c"),
        )
    return File("text/html; charset=utf-8", page.encode())


def _read(name: str) -> str:
    return (files("luckyqt.bingo.web") / "page" / name).read_text(encoding="utf-8")
