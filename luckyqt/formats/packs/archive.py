"""A pack's zip file. All its names and sizes are checked before any of it is read."""

import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.packs import MAX_FILES, MAX_MEGABYTES
from luckyqt.formats.packs.names import refuse_twins, safe_name
from luckyqt.language import tr

_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_START_OF_AN_ENTRY = b"PK\1\2"
_MADE_ON_UNIX = 3
_COMPRESSED_ALREADY = (".gif", ".jpeg", ".jpg", ".png", ".webp")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, NotImplementedError, OverflowError, ValueError),
)


class Archive:
    def __init__(self, data: bytes) -> None:
        # Roughly at first, as listing a million entries would take seconds.
        if data.count(_START_OF_AN_ENTRY) > 20 * MAX_FILES:
            raise _too_many()
        with _noticing_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        entries = self._zip.infolist()
        check_size(len(entries), sum(entry.file_size for entry in entries))
        files = [(_checked_name(entry), entry) for entry in entries if _is_a_file(entry)]
        refuse_twins(name for name, _ in files)
        self._entries = dict(files)
        self.names = list(self._entries)

    def read(self, name: str) -> bytes:
        entry = self._entries[name]
        with _noticing_damage(), self._zip.open(entry) as stream:
            return stream.read(entry.file_size + 1)  # It cannot swell past its stated size.


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates or owners, so that the same files always give the same bytes."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _MADE_ON_UNIX, (stat.S_IFREG | 0o644) << 16
            if not name.lower().endswith(_COMPRESSED_ALREADY):
                entry.compress_type = zipfile.ZIP_DEFLATED
            archive.writestr(entry, content)
    check_size(len(files), data.tell())
    return data.getvalue()


def check_size(files: int, size: int) -> None:
    if files > MAX_FILES:
        raise _too_many()
    if size > MAX_MEGABYTES * 1024**2:
        raise PaytableError(
            tr("its files are over the limit of {limit} MB in all.", limit=MAX_MEGABYTES)
        )


def _too_many() -> PaytableError:
    return PaytableError(tr("it is over the limit of {limit:,} files.", limit=MAX_FILES))


def _is_a_file(entry: zipfile.ZipInfo) -> bool:
    """Not a folder, nor what the Finder adds to a zip."""
    name = entry.filename
    return not (name.endswith(("/", "\\", "Icon\r")) or name.startswith("__MACOSX/"))


def _checked_name(entry: zipfile.ZipInfo) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):  # The Finder writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    name = safe_name(name)
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise PaytableError(tr("“{name}” is a link, and a pack can hold only files.", name=name))
    if entry.flag_bits & _ENCRYPTED:
        raise PaytableError(tr("it has a password. Zip it again without one."))
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PaytableError(tr("it has an unusual compression. Zip it again with Deflate."))
    return name


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise PaytableError(
            tr("it is damaged, cut off, or not a packed machine. Ask for it again.")
        ) from error
