"""A folder of the Studio's own, with copies of all the files of the machine that is edited.

So nothing of the user's, and nothing bundled, is touched before Save, and a kill loses nothing.
"""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.named_files import (
    NamedFile,
    copy_file,
    differ,
    is_there,
    named_files,
    place_file,
)
from luckyqt.drafts.spelling_out import SpeltOut
from luckyqt.engine.errors import LuckyQtError, PaytableError
from luckyqt.formats.art import check_image
from luckyqt.formats.document import Document, LayoutError
from luckyqt.formats.files import path_inside, read_bytes
from luckyqt.formats.keys import Keys, with_value
from luckyqt.formats.loading.versions import refuse_a_newer_format
from luckyqt.formats.packs.names import file_stem
from luckyqt.language import tr
from luckyqt.registry.discovery import is_bundled_file
from luckyqt.storage.files import StorageError, cannot_write, copy_aside, data_folder, replacing

UNSAVED_VERSION = 1
_UNSAVED, _ORIGINAL, _LOCK = "unsaved.json", "original.toml", "lock"
_LONGEST_SUFFIX = 10


class ChangedOutsideError(LuckyQtError):
    """Saving would overwrite what another program has written. It has the name of that file."""


class Saved(NamedTuple):
    aside: Path | None
    """Where the file that was there is kept, if the new one lacks some of what it had."""
    new_names: dict[str, str]
    """Of files whose own names were taken in that folder."""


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
        self._as_read = self._on_disk = b""
        self._named_at_home: list[NamedFile] = []
        self.spelt_out = SpeltOut(self.files / _ORIGINAL, {}, kinds)

    def read(self, source: Path, as_home: bool) -> Keys:
        """Take in a paytable file. After an error, all is as it was."""
        try:
            document = Document.read(source)
            refuse_a_newer_format(document.values.get("format"))
        except PaytableError as error:
            raise PaytableError(f"{source}: {error}") from error
        self._take_files(named_files(document.values, source.parent))
        return self._start_from(document, source if as_home else None)

    def recover(self, unsaved: Unsaved) -> Keys:
        """Returns the keys as they were last saved."""
        return self._start_from(Document.read(self._folder / _ORIGINAL), unsaved.home)

    def file_for(self, keys: Keys) -> Path:
        """Where the machine is while it is edited. With no `id`, it has this file's stem."""
        stem = self.home.stem if self.home else file_stem(str(keys.get("name", "")).lower())
        return self.files / f"{stem}.toml"

    def take_picture(self, source: Path) -> str:
        """Returns its name, for an `image` key."""
        suffix = re.sub(r"[^\w.]", "", source.suffix.lower())[:_LONGEST_SUFFIX]
        try:
            check_image(source)
            return place_file(source, f"art/{file_stem(source.stem.lower())}{suffix}", self.files)
        except PaytableError as error:
            raise PaytableError(f"{source.name}: {error}") from error

    def keep_unsaved(self, keys: Keys) -> None:
        stored = {"version": UNSAVED_VERSION, "home": self.home, "keys": keys}
        with replacing(self._folder / _UNSAVED) as scratch:
            scratch.write_text(json.dumps(stored, default=str), encoding="utf-8")

    def drop_unsaved(self) -> None:
        (self._folder / _UNSAVED).unlink(missing_ok=True)

    def write_here(self, keys: Keys) -> Path:
        document, _ = self._document(self.file_for(keys), self.spelt_out.as_written(keys))
        document.save()
        return document.path

    def save(self, keys: Keys, target: Path, over_changes: bool = False) -> Saved:
        target = Path(os.path.realpath(target))
        _refuse_the_target(target)
        self.take_changed_pictures()
        changed = self.changed_outside() if target == self.home and is_there(target) else None
        if changed and not over_changes:
            raise ChangedOutsideError(changed.name)
        written, new_names = self.spelt_out.as_written(keys), {}
        for key, name, file, _ in named_files(written, self.files):
            if (
                is_there(file)
                and (new := place_file(file, name, target.parent, self.files)) != name
            ):
                written, new_names[name] = with_value(written, key, new), new
        document, keeps_its_text = self._document(target, written)
        loses_text = changed == target or not keeps_its_text
        aside = copy_aside(target, "before") if loses_text and is_there(target) else None
        document.save()
        self._settle_on(document, target)
        return Saved(aside, new_names)

    def changed_outside(self) -> Path | None:
        """The user's file, or a table of it, if it is not as it was read or last saved."""
        if not self.home:
            return None
        with suppress(PaytableError):
            if read_bytes(self.home) == self._on_disk:
                tables = (named for named in self._named_at_home if not named.is_picture)
                changed = (
                    t.file for t in tables if is_there(t.file) and differ(t.file, self._own(t))
                )
                return next(changed, None)
        return self.home

    def take_changed_pictures(self) -> None:
        """The Studio never edits one, and so has no changes of its own to lose."""
        self._take_files(named for named in self._named_at_home if named.is_picture)

    @property
    def files_at_home(self) -> list[Path]:
        return [self.home, *(named.file for named in self._named_at_home)] if self.home else []

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close(discard=False)
            raise

    def close(self, discard: bool = True) -> None:
        if discard:
            self.drop_unsaved()
        self._lock.release()
        if not (self._folder / _UNSAVED).exists():
            shutil.rmtree(self._folder, ignore_errors=True)

    def _document(self, path: Path, written: Keys) -> tuple[Document, bool]:
        """From the text as it was read, so that an undo brings comments back even after a save.

        With False if that text could not take the changes, as work must never be unsavable.
        """
        document = Document(path, self._as_read)
        document.values = written
        try:
            return Document(path, document.data), True
        except LayoutError:
            (document := Document(path)).values = written
            return document, False

    def _start_from(self, document: Document, home: Path | None) -> Keys:
        self._settle_on(document, home)
        self._as_read = document.data
        self.spelt_out = SpeltOut(self.files / _ORIGINAL, document.values, self.kinds)
        return self.spelt_out.keys

    def _settle_on(self, document: Document, home: Path | None) -> None:
        self.home, self._on_disk = home, document.data
        self._named_at_home = [*named_files(document.values, home.parent)] if home else []
        Document(self._folder / _ORIGINAL, document.data).save()

    def _own(self, named: NamedFile) -> Path:
        return path_inside(self.files, named.name)

    def _take_files(self, files: Iterable[NamedFile]) -> None:
        for named in files:
            with suppress(PaytableError):  # The loader will tell of one that is missing.
                if differ(named.file, self._own(named)):
                    copy_file(named.file, self._own(named))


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
