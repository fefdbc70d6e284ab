"""A paytable file as text that can be read as keys, and edited key by key.

It need not be a sound paytable: `paytable_file` judges that. An edit leaves the comments, order
and layout of all else as they were.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from luckyqt.engine.errors import KeyPath
from luckyqt.formats.files import decode_text, read_bytes
from luckyqt.formats.syntax import parse
from luckyqt.storage.files import replacing


class Document:
    def __init__(self, path: Path, data: bytes = b"") -> None:
        self.path = path
        """Where it is saved. The files that it names are in the same folder."""
        self._data = data

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls(path, read_bytes(path))

    @cached_property
    def values(self) -> Mapping[str, Any]:
        """The keys as plain data, not to be changed. A syntax error is a `PaytableError`."""
        # Python's own tomllib reads TOML 1.1 only from 3.15.
        keys: dict[str, Any] = parse(self._data, tomli.loads)
        return keys

    def edit(self, changes: Mapping[KeyPath, object]) -> None:
        """Give each path its value, or with None remove it. One past a list's end appends to it."""
        # Late, as tomlkit is many times slower than tomli, and most documents are only read.
        import tomlkit
        from pydantic_core import to_jsonable_python

        from luckyqt.formats.editing import change

        tree = parse(self._data, tomlkit.parse)
        for path, value in changes.items():
            change(tree, path, to_jsonable_python(value))
        line_end = "\r\n" if "\r\n" in decode_text(self._data) else "\n"
        self._data = tomlkit.dumps(tree).replace("\n", line_end).encode()
        vars(self).pop("values", None)

    def save(self) -> None:
        """Whole or not at all. Until it is edited, it has the very bytes that were read."""
        with replacing(self.path) as scratch:
            scratch.write_bytes(self._data)
