"""Reading the rows of an SQLite file straight from its pages.

SQLite finds rows through the file's first page and a tree of others, so one bad page can hide
them all. Its own recovery tool is not in Python's module. Here a bad page costs only its own rows.
The layout is that of SQLite's "Database File Format".
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

Value = int | float | str | bytes | None

_MARK = b"SQLite format 3\0"
_PAGE_SIZES = {2**power for power in range(9, 16)}
_USUAL_PAGE_SIZE = 4_096
_TABLE_LEAF = 13
_BYTES_OF_TYPE = {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, 7: 8, 8: 0, 9: 0}
_GARBLED = (IndexError, KeyError, ValueError, struct.error)


class Pages:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        header = file.read(100).ljust(100, b"\0")
        size, spare, version = struct.unpack_from(">H2xB39xi", header, 16)
        is_sound = header.startswith(_MARK) and size in _PAGE_SIZES
        self._size: int = size if is_sound else _USUAL_PAGE_SIZE
        self._usable: int = self._size - (spare if is_sound else 0)
        self.user_version: int | None = version if is_sound else None
        self._file_size = file.seek(0, 2)

    def rows(self) -> Iterator[tuple[int, list[Value]]]:
        """The id and values of each row that can be read, of whichever table."""
        # Page 1 holds only the schema.
        for number in range(2, self._file_size // self._size + 2):
            page = self._page(number)
            for start in _cell_starts(page):
                with suppress(*_GARBLED):
                    yield self._row(page, start)

    def _page(self, number: int) -> bytes:
        self._file.seek(max(0, number - 1) * self._size)
        return self._file.read(self._usable)

    def _row(self, page: bytes, start: int) -> tuple[int, list[Value]]:
        length, at = _varint(page, start)
        row_id, at = _varint(page, at)
        if length > self._file_size or row_id >= 2**63:
            raise ValueError("no such row fits in the file")
        here = self._bytes_in_the_leaf(length)
        record, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
        while len(record) < length:
            overflow = self._page(struct.unpack(">I", link)[0])
            link = overflow[:4] if len(overflow) > 4 else b""
            record += overflow[4:]
        return row_id, _values(bytes(record[:length]))

    def _bytes_in_the_leaf(self, length: int) -> int:
        largest, smallest = self._usable - 35, (self._usable - 12) * 32 // 255 - 23
        if length <= largest:
            return length
        filling = smallest + (length - smallest) % (self._usable - 4)
        return filling if filling <= largest else smallest


def _cell_starts(page: bytes) -> set[int]:
    if len(page) < 8 or page[0] != _TABLE_LEAF:
        return set()
    count = min(int.from_bytes(page[3:5]), (len(page) - 8) // 2)
    return {*struct.unpack_from(f">{count}H", page, 8)}


def _values(record: bytes) -> list[Value]:
    types_end, at = _varint(record, 0)
    values: list[Value] = []
    start = types_end
    while at < types_end:
        kind, at = _varint(record, at)
        end = start + (_BYTES_OF_TYPE[kind] if kind < 12 else (kind - 12) // 2)
        values.append(_value(kind, record[start:end]))
        start = end
    if start != len(record):
        raise ValueError("the values do not fill the record")
    return values


def _value(kind: int, data: bytes) -> Value:
    if kind >= 12:
        return data.decode() if kind % 2 else data
    if kind == 7:
        return float(struct.unpack(">d", data)[0])
    return {0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(data, signed=True))


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9
