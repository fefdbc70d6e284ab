"""The plugins that come with LuckyQt, by its own entry points."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from luckyqt.registry.hooks import PROJECT


@cache
def bundled_modules() -> dict[str, str]:
    """Each one's module, by its name.

    Not by `importlib.metadata`, whose import alone takes a tenth of the time to the first window.
    """
    for folder in map(Path, sys.path):
        with suppress(OSError):  # It may be a zip, missing or unreadable.
            for record in filter(_is_ours, os.listdir(folder)):  # noqa: PTH208
                text = (folder / record / "entry_points.txt").read_text("utf-8")
                group = text.partition(f"[{PROJECT}]")[2].partition("[")[0]
                entries = (line.partition("=") for line in group.splitlines())
                return {name.strip(): module.strip() for name, _, module in entries if module}
    return {}


def _is_ours(name: str) -> bool:
    """Such as `luckyqt-1.1.0.dist-info`. Another package's dashes are underscores here."""
    return name.startswith((f"{PROJECT}-", f"{PROJECT}.")) and name.endswith("-info")
