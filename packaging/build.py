"""Build `dist/luckyqt/`, then this system's packages. `docs/building.md` has the details."""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import package_linux
import package_macos
import package_windows
from audit import audit
from icons import draw_icons
from layout import APP, DIST, NOTICES, PACKAGING, ROOT, STAGE, WORK, size_of

PACKAGERS = {
    "linux": package_linux.package,
    "darwin": package_macos.package,
    "win32": package_windows.package,
}


def stage() -> None:
    """Install into a plain folder, as PyInstaller cannot see through an editable install."""
    # From a copy, because setuptools leaves files in its source and ships the stale ones later.
    source = WORK / "source"
    recipe = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for folder in recipe["tool"]["setuptools"]["package-dir"].values():
        shutil.copytree(ROOT / folder, source / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, *offline, "--no-compile", "--target", STAGE, source], check=True)


def freeze() -> None:
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    folders = [f"--distpath={DIST}", f"--workpath={WORK / 'pyinstaller'}"]
    subprocess.run(
        [*command, *folders, PACKAGING / "luckyqt.spec"],
        cwd=WORK,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (STAGE, PACKAGING)))},
        check=True,
    )
    shutil.copytree(NOTICES, APP / "licenses")


def report(path: Path) -> None:
    size = size_of(path) if path.is_dir() else path.stat().st_size
    print(f"{size / 1e6:6.1f} MB  {path.relative_to(ROOT)}", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    os.umask(0o022)  # Every user has to be able to read what is installed.
    if WORK.exists():
        shutil.rmtree(WORK)
    stage()
    draw_icons()
    freeze()
    audit(APP)
    report(APP)
    for package in PACKAGERS[sys.platform]():
        report(package)


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The build failed: {error}")
