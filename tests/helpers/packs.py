"""Making packs: as LuckyQt does, and as a zip program does."""

import warnings
import zipfile

from helpers import SMALL_GAME
from luckyqt.formats.packs.writing import write_pack
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2"/></svg>'
RULES = SMALL_GAME.partition("\n")[2]
FILES = {
    "game.toml": f'# Mine\r\nreels = "strips.csv"\nsymbols.a.image = "art/é.svg"\n{RULES}',
    "strips.csv": "a,a,a\nb,b,b\ns,s,s\n",
    "art/é.svg": SVG,
}


def load(name):
    return Registry(SettingsFile()).load(str(name))


def pack(name, out):
    loaded = load(name)
    write_pack(loaded.paytable, loaded.origin, out)
    return out


def write(folder, files=FILES):
    """Returns the first."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder / next(iter(files))


def zip_up(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of a name that is there twice.
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return path


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
