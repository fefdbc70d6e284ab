"""A paytable file as text that can be read as keys, and edited key by key.

It need not be a sound paytable: `paytable_file` judges that. An edit leaves the comments, order
and layout of all else as they were.
"""

from collections.abc import Mapping
from pathlib import Path

import tomli

from luckyqt.engine.errors import KeyPath, PaytableError
from luckyqt.formats.files import decode_text, read_bytes
from luckyqt.formats.keys import Keys, are_same, with_value
from luckyqt.formats.syntax import parse, text_of
from luckyqt.language import tr
from luckyqt.storage.files import replacing


class LayoutError(PaytableError):
    """The rewritten text would not read back as the keys."""


class Document:
    def __init__(self, path: Path, data: bytes = b"") -> None:
        self.path = path
        """Where it is saved. The files that it names are in the same folder."""
        self._data = data
        self._values: Keys | None = None
        self._is_edited = False

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls(path, read_bytes(path))

    @property
    def values(self) -> Keys:
        """The keys as plain data, not to be changed. A syntax error is a `PaytableError`."""
        if self._values is None:
            self._values = _values_of(self._data)
        return self._values

    @values.setter
    def values(self, values: Keys) -> None:
        self._values, self._is_edited = values, True

    def edit(self, changes: Mapping[KeyPath, object]) -> None:
        """Give each path its value, or with None remove it. One past a list's end appends to it."""
        from pydantic_core import to_jsonable_python

        for path, value in changes.items():
            self.values = with_value(self.values, path, _without_none(to_jsonable_python(value)))

    @property
    def data(self) -> bytes:
        """Until its keys differ, the very bytes that were read."""
        if self._is_edited and not are_same(old := _values_of(self._data), self.values):
            # Late, as tomlkit is many times slower than tomli, and most documents are only read.
            from tomlkit.exceptions import TOMLKitError

            from luckyqt.formats.editing import rewrite

            text = text_of(self._data)
            line_end = "\r\n" if "\r\n" in decode_text(self._data) else "\n"
            try:
                data = rewrite(text, old, self.values).replace("\n", line_end).encode()
                is_right = are_same(_values_of(data), self.values)
            except (PaytableError, TOMLKitError, ValueError):
                is_right = False
            if not is_right:
                raise LayoutError(tr("These changes cannot be written into the file’s layout."))
            self._data = data
        self._is_edited = False
        return self._data

    def save(self) -> None:
        """Whole or not at all."""
        with replacing(self.path) as scratch:
            scratch.write_bytes(self.data)


def _values_of(data: bytes) -> Keys:
    # Python's own tomllib reads TOML 1.1 only from 3.15.
    values: Keys = parse(data, tomli.loads)
    return values


def _without_none(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: _without_none(item) for key, item in value.items() if item is not None}
