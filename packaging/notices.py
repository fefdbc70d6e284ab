"""The licences of all that is bundled, gathered in one folder."""

import json
import re
import shutil
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from debian_packages import owner_of
from layout import NOTICES, PACKAGING, ROOT
from modules import dependencies

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def gather_notices(system_libraries: list[Path]) -> None:
    shutil.copytree(PACKAGING / "licenses", NOTICES)
    shutil.copy(ROOT / "LICENSE", NOTICES / "LuckyQt.txt")
    shutil.copy(_python_licence(), NOTICES / "Python.txt")
    lines = [f"Python {sys.version.split()[0]}"]
    # PyInstaller's bootloader is the start of each program.
    for package in [*dependencies().values(), distribution("pyinstaller")]:
        _copy_notices(package)
        _list_crates(package)
        lines.append(f"{package.name} {package.version}")
    for library in system_libraries:
        if not library.name.startswith("libpython"):
            owner = owner_of(library)
            shutil.copy(f"/usr/share/doc/{owner}/copyright", NOTICES / f"{owner}.txt")
            lines.append(f"{library.name}, from {owner}")
    text = "".join(f"{line}\n" for line in sorted(lines, key=str.lower))
    (NOTICES / "VERSIONS.txt").write_text(text, encoding="utf-8")


def _python_licence() -> Path:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return path
    sys.exit("This Python has no LICENSE.txt to bundle.")


def _copy_notices(package: Distribution) -> None:
    files = [
        file
        for file in package.files or ()
        if (file.parts[0].endswith(".dist-info") and _NOTICE.search("/".join(file.parts[1:])))
        or file.name == "LICENSE.unicode"  # For Babel's data on languages.
    ]
    # Qt's wheels come with no texts, so `licenses/` has them.
    if not files and not package.name.lower().startswith(("pyside6", "shiboken6")):
        sys.exit(f"{package.name} has no licence file to bundle.")
    for file in files:
        copy = NOTICES.joinpath(package.name, *file.parts[1:])
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(file.read_binary())


def _list_crates(package: Distribution) -> None:
    """A wheel that was written in Rust holds other libraries, which only its SBOM names."""
    for file in package.files or ():
        if file.parent.name == "sboms" and file.name.endswith(".cyclonedx.json"):
            lines = [
                f"{crate['name']} {crate['version']}: {licence['expression']}."
                + (f" By {crate['author']}" if "author" in crate else "")
                for crate in json.loads(file.read_text(encoding="utf-8"))["components"]
                for licence in crate["licenses"]
            ]
            (NOTICES / package.name / "CRATES.txt").write_text("\n".join(lines), encoding="utf-8")
