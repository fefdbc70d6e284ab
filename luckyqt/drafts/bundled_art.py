"""Knowing the bundled art in the copies that drafts and saved machines have of it."""

from functools import cache
from pathlib import Path

from luckyqt.registry.discovery import bundled_folders, is_bundled_file


def is_bundled_art(file: Path) -> bool:
    """To the byte, whatever its name. Qt may then draw it, far faster than resvg does."""
    if is_bundled_file(file):
        return True
    try:
        twins = _by_size().get(file.stat().st_size, ()) if file.is_file() else ()
        return any(file.read_bytes() == twin.read_bytes() for twin in twins)
    except OSError:
        return False


@cache
def _by_size() -> dict[int, list[Path]]:
    files: dict[int, list[Path]] = {}
    for folder in bundled_folders():
        for file in folder.rglob("*.svg"):
            files.setdefault(file.stat().st_size, []).append(file)
    return files
