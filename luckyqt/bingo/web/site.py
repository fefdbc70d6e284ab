"""The files that the host serves to a browser."""

import json
from functools import cache
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from luckyqt.bingo.web.texts import fixed_texts, script_texts
from luckyqt.language import language_in_use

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


class File(NamedTuple):
    content_type: str
    body: bytes


def file_at(path: str) -> File | None:
    """`path` is a request's, without its query. It is only ever a key in a table."""
    return _files(language_in_use()).get(path)


@cache
def _files(language: str) -> dict[str, File]:
    sources = {
        "/": ("text/html", _page(language)),
        "/style.css": ("text/css", "\n".join(_read(f"{name}.css") for name in _STYLES)),
        **{f"/{name}.js": ("text/javascript", _read(f"{name}.js")) for name in _SCRIPTS},
    }
    return {
        path: File(f"{kind}; charset=utf-8", text.encode())
        for path, (kind, text) in sources.items()
    }


def _page(language: str) -> str:
    return Template(_read("index.html")).substitute(
        {key: escape(text) for key, text in fixed_texts().items()},
        language=escape(language.replace("_", "-")),
        # No translation may end the element that holds it.
        script_texts=json.dumps(script_texts()).replace("<", "\\u003c"),
    )


def _read(name: str) -> str:
    return (files("luckyqt.bingo.web") / "page" / name).read_text(encoding="utf-8")
