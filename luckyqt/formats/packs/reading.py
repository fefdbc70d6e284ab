"""From a pack to a paytable. Its files are put in a temporary folder until the program ends."""

import atexit
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from luckyqt.engine.errors import PaytableError, Problem, blaming_file
from luckyqt.engine.features import FeatureKinds
from luckyqt.engine.rules import RuleKinds
from luckyqt.formats.document import Document
from luckyqt.formats.files import read_bytes
from luckyqt.formats.loading.paytable_file import PaytableFile, load_document
from luckyqt.formats.packs import MAX_MEGABYTES
from luckyqt.formats.packs.archive import Archive
from luckyqt.formats.packs.manifest import MANIFEST, paytable_in
from luckyqt.formats.packs.names import data_name, file_names_in, folded, refuse_twins
from luckyqt.formats.packs.writing import write_files
from luckyqt.language import tr
from luckyqt.storage.files import stamp

_unpacked: dict[tuple[Path, object], Path] = {}


def read_pack(
    pack: Path, kinds: RuleKinds, cabinets: Collection[str], feature_kinds: FeatureKinds
) -> PaytableFile:
    """Its `paths` are those of the temporary copy, but its messages name the pack."""
    with blaming_file(pack):
        document = Document.read(unpack(pack))
        try:
            file = load_document(document, kinds, cabinets, feature_kinds=feature_kinds)
        except PaytableError as error:
            lacking = [*_lacking(error, document.values, {*kinds, *feature_kinds})]
            if not lacking:
                raise
            raise PaytableError(*dict.fromkeys(lacking)) from error
    warnings = (text.replace(str(document.path), str(pack)) for text in file.warnings)
    return replace(file, warnings=tuple(warnings))


def unpack(pack: Path) -> Path:
    """Its paytable file, with the files that it names beside it. Nothing else is ever written."""
    version = (pack.absolute(), stamp(pack))
    if version not in _unpacked or not _unpacked[version].exists():
        archive = Archive(read_bytes(pack, MAX_MEGABYTES))
        try:
            folder = Path(tempfile.mkdtemp(prefix="luckyqt-pack-")).resolve()
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            _unpacked[version] = _extract(archive, folder)
        except OSError as error:
            raise PaytableError(
                tr("it cannot be unpacked: {cause}.", cause=error.strerror or error)
            ) from error
    return _unpacked[version]


def _extract(archive: Archive, folder: Path) -> Path:
    entries = {folded(name): name for name in archive.names}
    inside = _find_paytable(archive, entries)
    own_name = data_name(inside.name)
    write_files({own_name: archive.read(entries[folded(str(inside))])}, folder)
    # Each is written under the paytable's spelling, which may differ from the zip's.
    wanted = {
        data_name(name): entries[key]
        for name in file_names_in(Document.read(folder / own_name).values)
        if (key := folded(str(inside.parent / name))) in entries and name != own_name
    }
    refuse_twins([own_name, *wanted])
    write_files({name: archive.read(entry) for name, entry in wanted.items()}, folder)
    return folder / own_name


def _find_paytable(archive: Archive, entries: Mapping[str, str]) -> PurePosixPath:
    """One that was zipped by hand may have a folder around it all, and may have no manifest."""
    paths = [PurePosixPath(name) for name in archive.names]
    found = _topmost([path for path in paths if folded(path.name) == MANIFEST])
    if len(found) == 1:
        path = found[0].with_name(paytable_in(archive.read(str(found[0]))))
        if folded(str(path)) not in entries:
            raise PaytableError(tr("its paytable, “{name}”, is missing.", name=path.name))
        return path
    found = _topmost([p for p in paths if p.suffix.lower() == ".toml" and p.name[:2] != "._"])
    if not found:
        raise PaytableError(tr("it holds no .toml paytable."))
    if len(found) > 1:
        one, other, *_ = found
        raise PaytableError(
            tr("it holds “{one}” and “{other}”, but a pack is one machine.", one=one, other=other)
        )
    return found[0]


def _topmost(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    depth = min((len(path.parts) for path in paths), default=0)
    return [path for path in paths if len(path.parts) == depth]


def _lacking(
    error: PaytableError, keys: Mapping[str, Any], kinds: Collection[str]
) -> Iterator[Problem]:
    """Whoever is sent a pack needs to hear of a plugin, and not of a spelling mistake."""
    for problem in error.problems:
        match problem.path:
            case ("rules" | "features" as key, int(index), "kind"):
                kind = keys[key][index].get("kind")
                if kind and isinstance(kind, str) and kind not in kinds:
                    cause = tr(
                        "it needs the kind “{kind}”, which no enabled plugin offers. Ask its "
                        "author for the plugin.",
                        kind=kind[:80],
                    )
                    yield Problem((), cause)
            case ("cabinet",) if isinstance(keys.get("cabinet"), str):
                cause = tr(
                    "it needs the cabinet “{name}”, which no enabled plugin offers. Ask its "
                    "author for the plugin.",
                    name=keys["cabinet"][:80],
                )
                yield Problem((), cause)
