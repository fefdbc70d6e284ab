"""Gathering all of a machine's files, for a pack or for a folder of its own."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from luckyqt.engine.errors import LuckyQtError, PaytableError, blaming_file
from luckyqt.engine.paytable import Paytable
from luckyqt.formats.document import Document
from luckyqt.formats.files import path_inside, read_bytes
from luckyqt.formats.packs import MAX_MEGABYTES, is_pack
from luckyqt.formats.packs.archive import check_size, zipped
from luckyqt.formats.packs.manifest import MANIFEST, manifest_for
from luckyqt.formats.packs.names import data_name, file_names_in, file_stem, refuse_twins
from luckyqt.formats.writer import Origin, write_as_file
from luckyqt.language import tr
from luckyqt.storage.files import replacing


def write_pack(paytable: Paytable, origin: Origin, out: Path) -> None:
    if not is_pack(out):
        raise LuckyQtError(tr("{out}: a pack’s name has to end in .luckyqt.", out=out))
    with blaming_file(paytable.id):
        data = zipped(files_of(paytable, origin))
    with replacing(out) as scratch:
        scratch.write_bytes(data)


def files_of(paytable: Paytable, origin: Origin) -> dict[str, bytes]:
    """The manifest, the paytable file as it is written, and the files that it names."""
    if origin.file:
        return _gather(origin.file, origin)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"{file_stem(paytable.id)}.toml")
        write_as_file(paytable, origin, file)
        return _gather(file, origin)


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Precondition: each name has passed `data_name`."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _gather(file: Path, origin: Origin) -> dict[str, bytes]:
    document = Document.read(file)
    _, *needed = origin.load(document).paths
    # By the names that the paytable uses: a link's name is not that of the file that it leads to.
    places = [(data_name(file.name), file)]
    for name in file_names_in(document.values):
        path = None
        with suppress(PaytableError):  # With its “..” taken out, a name may lead elsewhere.
            path = path_inside(file.parent, name)
        if path in needed:
            places.append((data_name(name), path))
    refuse_twins([MANIFEST, *(name for name, _ in places)])
    files, size = {MANIFEST: manifest_for(file.name)}, 0
    for name, path in places:
        files[name] = read_bytes(path, MAX_MEGABYTES)
        size += len(files[name])
        check_size(len(files), size + len(files[MANIFEST]))
    return files
