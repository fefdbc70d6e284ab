"""Which of the system's packages the frozen app takes libraries from, or needs."""

import os
import re
import subprocess
import sys
from pathlib import Path

from layout import files_in

# Without these the app is only silent, so `linux/control` recommends or suggests them.
_OPTIONAL = {"libpulse.so.0", "libspeechd.so.2", "libva.so.2", "libva-drm.so.2"}


def owner_of(library: Path) -> str:
    # By its last folder, as dpkg may know the file under /lib or under /usr/lib.
    real = library.resolve()
    answer = _output("dpkg-query", "--search", f"*/{real.parent.name}/{real.name}")
    return answer.partition(":")[0]


def needed_by(app: Path) -> list[str]:
    """The packages with the libraries that `app` links to and does not hold."""
    binaries = [str(path) for path in files_in(app) if _is_elf(path)]
    linked = set(re.findall(r"\(NEEDED\).*\[(.+)\]", _output("readelf", "--dynamic", *binaries)))
    outside = linked - {path.name for path in app.rglob("*")} - _OPTIONAL
    # Reversed, so that the first of a name wins, which is the native one.
    cache = re.findall(r"(\S+) \(.*\) => (.+)", _output("/sbin/ldconfig", "--print-cache"))
    installed = dict(reversed(cache))
    if lost := sorted(name for name in outside if name not in installed or "Qt6" in name):
        sys.exit(f"The app links to libraries that it would not find: {', '.join(lost)}")
    return sorted({owner_of(Path(installed[name])) for name in outside})


def architecture() -> str:
    return _output("dpkg", "--print-architecture").strip()


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _output(*command: str) -> str:
    return subprocess.check_output(command, text=True, env=os.environ | {"LC_ALL": "C"})
