"""Putting a machine in the drop-in folder, and taking it out.

Nothing is deleted. What is taken out or replaced may have been edited, so it moves to `removed/`.
"""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from luckyqt.engine.errors import LuckyQtError, PaytableError, blaming_file, did_you_mean
from luckyqt.formats.document import Document
from luckyqt.formats.packs import is_pack
from luckyqt.formats.packs.manifest import MANIFEST, paytable_in
from luckyqt.formats.packs.names import file_stem
from luckyqt.formats.packs.reading import unpack
from luckyqt.formats.packs.writing import files_of, write_files
from luckyqt.language import tr
from luckyqt.registry.catalogue import Loaded
from luckyqt.registry.discovery import Plugin, is_bundled_file
from luckyqt.registry.drop_in_imports import drop_in_folder
from luckyqt.registry.drop_ins import (
    INSTALLED_SUFFIX,
    drop_in_paths,
    is_installed_folder,
    is_used_by_another,
    lone_machine,
)
from luckyqt.registry.loading import Registry
from luckyqt.storage.files import cannot_write, data_folder, stamp


def why_taken(registry: Registry, id: str) -> str:
    """Why a machine with this id cannot be installed. Empty if it can, even as an update."""
    if id.removeprefix("bundled:") in registry.sources.bundled and not installed_folder(id):
        return tr("The id “{id}” is that of a bundled machine.", id=id)
    owners = {path.name for path in _drop_ins_with(id)}  # Disabled ones too.
    owners |= {p.name for p in registry.plugins if id in p.paytables and not p.bundled}
    for name in sorted(owners):
        if not is_installed_folder(drop_in_folder() / name):
            return tr("The id “{id}” belongs to the plugin “{plugin}”.", id=id, plugin=name)
    return ""


def installed_folder(id: str) -> Path | None:
    """Where `install` has put this machine, even if it is broken or disabled."""
    return next(filter(is_installed_folder, _drop_ins_with(id)), None)


def free_id(registry: Registry, id: str) -> str:
    """One like `id`, for installing a machine beside another that has it."""
    ids = (f"{id}-{n}" for n in count(2))
    return next(new for new in ids if not (why_taken(registry, new) or installed_folder(new)))


def install(registry: Registry, loaded: Loaded, id: str) -> Path | None:
    """Copy it in, whole or not at all, under `id`. Returns where any earlier version is kept."""
    if reason := why_taken(registry, id):
        raise LuckyQtError(reason)
    with blaming_file(loaded.name):
        files = files_of(loaded.paytable, loaded.origin)
    old = installed_folder(id)
    target = old or _unused(drop_in_folder(), file_stem(id), INSTALLED_SUFFIX)
    try:
        drop_in_folder().mkdir(parents=True, exist_ok=True)
        # No drop-in is looked for under a name with a dot in front.
        with tempfile.TemporaryDirectory(prefix=".installing-", dir=drop_in_folder()) as scratch:
            new = Path(scratch, "new")
            write_files(files, new)
            if id != loaded.paytable.id:
                _change_id(new / paytable_in(files[MANIFEST]), id, loaded)
            is_news = not old or _contents(old) != _contents(new)
            kept = _swap(new, target) if is_news else None
    except OSError as error:
        raise cannot_write(target, error) from error
    registry.forget_switch(target.name)
    return kept


def removable(registry: Registry, name: str) -> Path | None:
    """The drop-in that is this machine and nothing else, if there is one."""
    plugin = _plugin_with(registry, name)
    if plugin and not plugin.bundled:
        return plugin.path if plugin.path and lone_machine(plugin.path) else None
    return next(_drop_ins_with(name), None)  # It may be broken or disabled.


def uninstall(registry: Registry, id: str) -> Path:
    """Its wallet stays. Returns where its files are kept."""
    path = removable(registry, id)
    if not path:
        raise LuckyQtError(_why_it_stays(registry, id))
    try:
        kept = _set_aside(path, _files_only_for(registry, path))
    except OSError as error:
        raise cannot_write(path, error) from error
    registry.forget_switch(path.name)
    return kept


def id_in(drop_in: Path) -> str | None:
    """The id of a drop-in that is one machine, found without loading it."""
    with suppress(PaytableError):
        if not (file := lone_machine(drop_in)):
            return None
        file = unpack(file) if is_pack(file) else file
        return str(Document.read(file).values.get("id", file.stem))
    return drop_in.stem


def _drop_ins_with(id: str) -> Iterator[Path]:
    return (path for path in drop_in_paths() if id_in(path) == id)


def _plugin_with(registry: Registry, name: str) -> Plugin | None:
    return next((plugin for plugin in registry.plugins if name in plugin.paytables), None)


def _why_it_stays(registry: Registry, id: str) -> str:
    plugin = _plugin_with(registry, id)
    if not plugin:
        near = did_you_mean(id, registry.sources.users)
        return tr("No machine “{id}” is installed.", id=id) + near
    if plugin.bundled:
        return tr("“{id}” is bundled with LuckyQt, and cannot be uninstalled.", id=id)
    return tr(
        "“{id}” is part of the plugin “{plugin}”, which has code or other machines too. "
        "Disable the plugin instead.",
        id=id,
        plugin=plugin.name,
    )


def _change_id(file: Path, id: str, loaded: Loaded) -> None:
    document = Document.read(file)
    document.edit({("id",): id})
    with blaming_file(loaded.name):
        loaded.origin.load(document)
    document.save()


def _contents(folder: Path) -> dict[Path, bytes]:
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def _swap(new: Path, target: Path) -> Path | None:
    kept = _set_aside(target, []) if target.exists() else None
    try:
        new.rename(target)
    except OSError:
        if kept:
            shutil.move(kept / target.name, target)
        raise
    return kept


def _files_only_for(registry: Registry, drop_in: Path) -> list[Path]:
    """The tables and art that lie loose beside a paytable file, and serve no other drop-in."""
    if drop_in.is_dir() or is_pack(drop_in):
        return []
    top = drop_in_folder().resolve()

    def files_of_machine(source: Path) -> set[Path]:
        with suppress(PaytableError):
            return {*registry.open(source).paths[1:]}
        return set()

    others = [s for s in registry.sources.users.values() if isinstance(s, Path) and s != drop_in]
    own = files_of_machine(drop_in).difference(*map(files_of_machine, others))
    places = [file.relative_to(top) for file in sorted(own)]
    return [
        drop_in_folder() / place
        for place in places
        if not is_used_by_another(drop_in_folder() / place.parts[0], drop_in)
    ]


def _set_aside(drop_in: Path, its_files: list[Path]) -> Path:
    stem = f"{drop_in.stem}-{time.strftime('%Y%m%d-%H%M%S')}"
    kept = _unused(data_folder() / "removed", stem)
    for path in (drop_in, *its_files):
        place = path.relative_to(drop_in_folder())
        (kept / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, kept / place)
        for folder in place.parents[:-1]:
            with suppress(OSError):  # It goes only if it is empty now.
                (drop_in_folder() / folder).rmdir()
    return kept


def _unused(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not stamp(path))


def is_editable(registry: Registry, loaded: Loaded) -> bool:
    """A paytable file of the user's own: one that was opened, or is in the drop-in folder."""
    if loaded.pack or not loaded.paths or is_bundled_file(loaded.paths[0]):
        return False
    return loaded.name not in registry.paytables or loaded.paths[0].is_relative_to(drop_in_folder())
