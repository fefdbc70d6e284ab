"""How a machine looks. None of it bears on the odds."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class SymbolArt:
    """How a symbol is shown. Without an `image` (SVG, PNG, JPEG, WebP or GIF) it gets a tile."""

    label: str = ""
    image: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Theme:
    """A machine's colours, each as `#rrggbb`, and a picture to put behind it."""

    cabinet: str = "#5c0f22"
    trim: str = "#f2c14e"
    reel: str = "#fffaf0"
    backdrop: Path | None = None
