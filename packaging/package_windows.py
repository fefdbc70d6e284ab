"""The installer, which Inno Setup compiles."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from icons import WINDOWS_ICON
from layout import APP, DIST, PACKAGING, package_stem, project


def package() -> list[Path]:
    stem = package_stem("windows")
    values = {"Version": project().version, "App": APP, "Icon": WINDOWS_ICON}
    defines = [f"/D{name}={value}" for name, value in values.items()]
    script = PACKAGING / "windows" / "luckyqt.iss"
    subprocess.run([_compiler(), "/Q", f"/O{DIST}", f"/F{stem}", *defines, script], check=True)
    return [DIST / f"{stem}.exe"]


def _compiler() -> str:
    """Inno Setup does not put itself on the PATH."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6")
    found = shutil.which("ISCC") or shutil.which("ISCC", path=usual)
    return found or sys.exit("The installer needs Inno Setup 6.3 or newer, with ISCC on the PATH.")
