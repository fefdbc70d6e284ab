"""The ways in which a draft begins: from a file, a template, another machine, or unsaved work."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.workspace import Unsaved, Workspace, unsaved_work
from luckyqt.formats.keys import Keys, with_value
from luckyqt.formats.writer import write_as_file
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.registry.discovery import is_bundled_file
from luckyqt.registry.templates import TEMPLATES, Template, copy_template


class Opened(NamedTuple):
    workspace: Workspace
    keys: Keys
    recovered: Keys | None = None
    """Edits of `keys` that had not been saved."""


def open_file(file: Path, kinds: Kinds) -> Opened:
    """It need not be sound. Unsaved work on it comes back, and a bundled one is copied."""
    file = Path(os.path.realpath(file))
    if is_bundled_file(file):
        return _as_a_copy(_read(file, kinds, as_home=False))
    if unsaved := next((work for work in unsaved_work() if work.home == file), None):
        return open_unsaved(unsaved, kinds)
    return _read(file, kinds, as_home=True)


def open_template(template: Template, kinds: Kinds) -> Opened:
    return _without_an_id(_made(lambda folder: copy_template(template, folder), kinds))


def open_for_table(table: Path, kinds: Kinds) -> Opened:
    """A machine to import it into, under its name."""
    opened = open_template(next(own for own in TEMPLATES if own.file.stem == "lines"), kinds)
    keys = with_value(opened.keys, ("name",), table.stem)
    return opened._replace(keys=with_value(keys, ("description",), None))


def open_copy(loaded: Loaded, kinds: Kinds) -> Opened:
    def written(folder: Path) -> Path:
        write_as_file(loaded.paytable, loaded.origin, file := folder / "symbols.toml")
        return file

    if loaded.paths:
        return _as_a_copy(_read(loaded.paths[0], kinds, as_home=False), loaded.paytable.name)
    return _as_a_copy(_made(written, kinds), loaded.paytable.name)


def open_unsaved(unsaved: Unsaved, kinds: Kinds) -> Opened:
    workspace = Workspace(kinds, unsaved.folder)
    with workspace.closed_on_error():
        saved = workspace.recover(unsaved)
        # A copy that was never saved must not be undone into its original, id and all.
        return Opened(workspace, saved if unsaved.home else unsaved.keys, unsaved.keys)


def discard(unsaved: Unsaved, kinds: Kinds) -> None:
    Workspace(kinds, unsaved.folder).close()


def _read(file: Path, kinds: Kinds, as_home: bool) -> Opened:
    workspace = Workspace(kinds)
    with workspace.closed_on_error():
        return Opened(workspace, workspace.read(file, as_home))


def _made(write: Callable[[Path], Path], kinds: Kinds) -> Opened:
    with TemporaryDirectory() as folder:
        return _read(write(Path(folder)), kinds, as_home=False)


def _as_a_copy(opened: Opened, name: str = "") -> Opened:
    name = tr("{name} (copy)", name=name or opened.keys.get("name", ""))
    return _without_an_id(opened._replace(keys=with_value(opened.keys, ("name",), name)))


def _without_an_id(opened: Opened) -> Opened:
    """It then has its file's, and so never the wallet or the place of the original."""
    return opened._replace(keys=with_value(opened.keys, ("id",), None))
