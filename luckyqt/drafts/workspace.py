"""A folder of the Studio's own, with copies of all the files of the machine that is edited.

So nothing of the user's, and nothing bundled, is touched before Save, and a kill loses nothing.
"""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.named_files import copy_file, differ, named_files, place_file
from luckyqt.drafts.spelling_out import SpeltOut
from luckyqt.engine.errors import LuckyQtError, PaytableError
from luckyqt.formats.art import check_image
from luckyqt.formats.document import Document
from luckyqt.formats.files import read_bytes
from luckyqt.formats.keys import Keys, with_value
from luckyqt.formats.versions import refuse_a_newer_format
from luckyqt.language import tr
from luckyqt.registry.discovery import is_bundled_file
from luckyqt.storage.files import StorageError, cannot_write, copy_aside, data_folder, replacing

UNSAVED_VERSION = 1
_UNSAVED, _ORIGINAL, _LOCK = "unsaved.json", "original.toml", "lock"
_LONGEST_STEM = 40


class ChangedOutsideError(LuckyQtError):
    """Saving would overwrite what another program has written."""


class Unsaved(NamedTuple):
    """Work that a Studio left behind when it was killed."""

    folder: Path
    home: Path | None
    keys: Keys
    time: float


class Workspace:
    def __init__(self, kinds: Kinds, folder: Path | None = None) -> None:
        self.kinds = kinds
        self.home: Path | None = None
        """The user's file. None until a new machine, or a copy, is first saved."""
        self._folder = folder or _all_workspaces() / uuid.uuid4().hex
        self.files = self._folder / "files"
        self._lock = FileLock(self._folder / _LOCK, blocking=False, thread_local=False)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self.files.mkdir(exist_ok=True)
        except Timeout as error:
            raise StorageError(tr("Another Studio has that work open.")) from error
        except OSError as error:
            raise cannot_write(self._folder, error) from error
        self._original = b""
        self.files_at_home: list[Path] = []
        self.spelt_out = SpeltOut(self.files / _ORIGINAL, {}, kinds)

    def read(self, source: Path, as_home: bool) -> Keys:
        """Take in a paytable file. After an error, all is as it was."""
        try:
            document = Document.read(source)
            refuse_a_newer_format(document.values.get("format"))
        except PaytableError as error:
            raise PaytableError(f"{source}: {error}") from error
        self._take_files(document, pictures_only=False)
        self._start_from(document, source if as_home else None)
        self.spelt_out = SpeltOut(self.files / _ORIGINAL, document.values, self.kinds)
        return self.spelt_out.keys

    def recover(self, unsaved: Unsaved) -> Keys:
        """Returns the keys as they were last saved."""
        document = Document.read(self._folder / _ORIGINAL)
        self._start_from(document, unsaved.home)
        self.spelt_out = SpeltOut(self.files / _ORIGINAL, document.values, self.kinds)
        return self.spelt_out.keys

    def file_for(self, keys: Keys) -> Path:
        """Where the machine is while it is edited. With no `id`, it has this file's stem."""
        stem = self.home.stem if self.home else stem_from(str(keys.get("name", "")))
        return self.files / f"{stem}.toml"

    def take_picture(self, source: Path) -> str:
        """Returns its name, for an `image` key."""
        suffix = re.sub(r"[^\w.]", "", source.suffix.lower())[:_LONGEST_STEM]
        try:
            check_image(source)
            return place_file(source, self.files, f"art/{stem_from(source.stem)}{suffix}")
        except PaytableError as error:
            raise PaytableError(f"{source.name}: {error}") from error

    def keep(self, keys: Keys | None) -> None:
        """Store unsaved work or, with None, that there is none."""
        if keys is None:
            (self._folder / _UNSAVED).unlink(missing_ok=True)
            return
        stored = {"version": UNSAVED_VERSION, "home": self.home, "keys": keys}
        with replacing(self._folder / _UNSAVED) as scratch:
            scratch.write_text(json.dumps(stored, default=str), encoding="utf-8")

    def write_here(self, keys: Keys) -> Path:
        document = self._document(self.file_for(keys), self.spelt_out.as_written(keys))
        document.save()
        return document.path

    def save(self, keys: Keys, target: Path, over_changes: bool = False) -> Path | None:
        """Returns where the other program's version was put, if `over_changes` replaced one."""
        target, aside = Path(os.path.realpath(target)), None
        _refuse_the_target(target)
        if target == self.home and self.look_outside() and target.exists():
            if not over_changes:
                raise ChangedOutsideError
            aside = copy_aside(target, "theirs")
        written = self.spelt_out.as_written(keys)
        for named in named_files(written, self.files):
            if named.file.is_file():
                written = with_value(
                    written, named.key, place_file(named.file, target.parent, named.name)
                )
        document = self._document(target, written)
        document.save()
        self._take_files(document, pictures_only=False)
        self._start_from(document, target)
        return aside

    def look_outside(self) -> bool:
        """Whether the file or a table of it has changed. A picture that has is simply taken."""
        if not self.home:
            return False
        original = Document(self.home, self._original)
        self._take_files(original, pictures_only=True)
        tables = (n for n in named_files(original.values, self.home.parent) if not n.is_picture)
        if any(t.file.is_file() and differ(t.file, self._own(t.file, original)) for t in tables):
            return True
        with suppress(PaytableError):
            return read_bytes(self.home) != self._original
        return True

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close(discard=False)
            raise

    def close(self, discard: bool = True) -> None:
        if discard:
            self.keep(None)
        self._lock.release()
        if not (self._folder / _UNSAVED).exists():
            shutil.rmtree(self._folder, ignore_errors=True)

    def _document(self, path: Path, written: Keys) -> Document:
        document = Document(path, self._original)
        document.values = written
        return document

    def _start_from(self, document: Document, home: Path | None) -> None:
        self.home, self._original = home, document.data
        if home:
            others = named_files(document.values, home.parent)
            self.files_at_home = [home, *(named.file for named in others)]
        Document(self._folder / _ORIGINAL, document.data).save()

    def _own(self, file: Path, document: Document) -> Path:
        return self.files / file.relative_to(document.path.parent.resolve())

    def _take_files(self, document: Document, pictures_only: bool) -> None:
        for named in named_files(document.values, document.path.parent):
            own = self._own(named.file, document)
            if (named.is_picture or not pictures_only) and differ(named.file, own):
                with suppress(PaytableError):  # The loader will tell of one that is missing.
                    copy_file(named.file, own)


def stem_from(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:_LONGEST_STEM] or "machine"


def unsaved_work() -> list[Unsaved]:
    """The newest first. Folders that were left with nothing unsaved in them are cleared away."""
    return sorted(_left_behind(), key=lambda unsaved: -unsaved.time)


def _left_behind() -> Iterator[Unsaved]:
    for lock in _all_workspaces().glob(f"*/{_LOCK}"):
        folder, file = lock.parent, lock.parent / _UNSAVED
        # What a newer LuckyQt has left, or what cannot be read, stays where it is.
        with suppress(Timeout, OSError, ValueError, KeyError, TypeError):
            with FileLock(lock, blocking=False):
                stored = json.loads(file.read_bytes()) if file.exists() else None
            if stored is None:
                shutil.rmtree(folder)
            elif stored["version"] == UNSAVED_VERSION:
                home = stored["home"] and Path(stored["home"])
                yield Unsaved(folder, home, {**stored["keys"]}, file.stat().st_mtime)


def _all_workspaces() -> Path:
    return data_folder() / "studio"


def _refuse_the_target(target: Path) -> None:
    if target.suffix.lower() != ".toml":
        raise LuckyQtError(tr("{out}: a paytable’s name has to end in .toml.", out=target))
    if is_bundled_file(target):
        raise LuckyQtError(tr("Bundled machines are never changed. Save it in another folder."))
    if target.exists() and not os.access(target, os.W_OK):
        raise LuckyQtError(tr("{path} is read-only. Save it under another name.", path=target))
