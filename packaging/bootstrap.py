"""Set LuckyQt up in a virtual environment, then open it or test it.

python3 packaging/bootstrap.py [ARGUMENTS]        install, and run `luckyqt ARGUMENTS`
python3 packaging/bootstrap.py test [ARGUMENTS]   install, and run `pytest ARGUMENTS`
"""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt needs on Linux and its wheels leave out, with the Debian and Arch package of each.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5"),
    "libpulse.so.0": ("libpulse0", "libpulse"),
    "libva-drm.so.2": ("libva-drm2", "libva"),
    "libwayland-cursor.so.0": ("libwayland-cursor0", "wayland"),
    "libwayland-egl.so.1": ("libwayland-egl1", "wayland"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_commands(missing: list[str]) -> list[list[str]]:
    """How this system's package manager installs the `missing` libraries, if it is known."""
    if shutil.which("apt-get"):
        packages = [LIBRARIES[name][0] for name in missing]
        apt_install = ["apt-get", "install", "-y", "--no-install-recommends"]
        if not find_spec("ensurepip"):
            packages.append(f"python3.{sys.version_info.minor}-venv")
        return [["apt-get", "update"], [*apt_install, *packages]] if packages else []
    if missing and shutil.which("pacman"):
        return [["pacman", "-S", "--noconfirm", *sorted({LIBRARIES[name][1] for name in missing})]]
    for manager in ("dnf", "zypper"):
        if missing and shutil.which(manager):
            return [[manager, "install", "-y", *(f"{name}()(64bit)" for name in missing)]]
    return []


def install_system_libraries() -> None:
    missing = [name for name in LIBRARIES if not loads(name)]
    commands = install_commands(missing)
    if missing:
        print("Qt needs these system libraries:", ", ".join(missing))
    if not commands:
        return
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    commands = [command if is_root else ["sudo", *command] for command in commands]
    print("To install what is missing:\n   ", " && ".join(map(shlex.join, commands)), flush=True)
    if sys.stdin.isatty():
        agreed = input("Run that now? [Y/n] ").strip().lower() in ("", "y", "yes")
    else:
        agreed = is_root
    if agreed:
        for command in commands:
            subprocess.run(command, check=True)


def install(target: str) -> None:
    """Make the environment, unless it is already there for this `pyproject.toml`."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT}{target}".encode()
    stamp = VENV / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not (stamp.exists() and PYTHON.exists()):
        print(f"Installing LuckyQt into {VENV}", flush=True)
        subprocess.run([sys.executable, "-m", "venv", str(VENV)], check=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", target], cwd=ROOT, check=True)
        stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may meet an older Python
        sys.exit("LuckyQt needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    try:
        if sys.platform == "linux":
            install_system_libraries()
        install(".[test]" if testing else ".")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"Setting up failed: {error}")
    if testing:
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]],
            cwd=ROOT,
        )
    return subprocess.call([str(PYTHON), "-m", "luckyqt", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
