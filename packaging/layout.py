"""Where the build reads and writes, and what it calls its packages."""

import platform
from importlib.metadata import Distribution, distributions
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
WORK = ROOT / "build" / "frozen"
STAGE = WORK / "stage"
ICONS = WORK / "icons"
NOTICES = WORK / "licenses"
DIST = ROOT / "dist"
APP = DIST / "luckyqt"
MAC_APP = DIST / "LuckyQt.app"

# The project has no domain, so this is under a reserved one.
APP_ID = "example.luckyqt.LuckyQt"


def project() -> Distribution:
    """The staged LuckyQt, which is the one that gets frozen."""
    (staged,) = distributions(name="luckyqt", path=[str(STAGE)])
    return staged


def package_stem(system: str) -> str:
    return f"luckyqt-{project().version}-{system}-{platform.machine().lower()}"


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def size_of(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_in(folder))
