"""The plugins that come with LuckyQt, by its own entry points."""

import os
import sys
from functools import cache
from pathlib import Path

from luckyqt.registry.hooks import PROJECT


@cache
def bundled_modules() -> dict[str, str]:
    """Each one's module, by its name.

    Not by `importlib.metadata`, whose import alone takes a tenth of the time to the first window.
    """
    for folder in filter(os.path.isdir, (folder or "." for folder in sys.path)):
        for pattern in (f"{PROJECT}-*.*-info", f"{PROJECT}.egg-info"):
            for path in Path(folder).glob(f"{pattern}/entry_points.txt"):
                group = path.read_text("utf-8").partition(f"[{PROJECT}]")[2].partition("[")[0]
                entries = (line.partition("=") for line in group.splitlines())
                return {name.strip(): module.strip() for name, _, module in entries if module}
    return {}
