"""Symbols' pictures: SVG, PNG, JPEG, WebP and GIF, told apart by their content."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from PIL.Image import Image

from luckyqt.engine.errors import PaytableError, Problem
from luckyqt.engine.paytable import Paytable
from luckyqt.formats.art import raster, svg
from luckyqt.formats.files import read_bytes
from luckyqt.language import tr
from luckyqt.storage.files import stamp

_MAX_MEGABYTES = 30
_TRIAL_SIDE = 48


def draw_image(path: Path, side: int) -> Image:
    """Upright, in RGBA, and at most `side` pixels each way. The only error is `PaytableError`."""
    data = read_bytes(path, _MAX_MEGABYTES)
    return svg.draw(data, side) if svg.is_markup(data) else raster.draw(data, side)


def check_image(path: Path) -> str:
    """Raises `PaytableError` if it cannot be drawn. Returns any warning."""
    return tr("it draws nothing.") if _is_blank(path, stamp(path)) else ""


@lru_cache(maxsize=1_000)
def _is_blank(path: Path, version: object) -> bool:
    return draw_image(path, _TRIAL_SIDE).getchannel("A").getbbox() is None


def art_problems(paytable: Paytable) -> Iterator[Problem]:
    """For a paytable made in Python. A file's are found as it loads."""
    for name, art in paytable.symbols.items():
        try:
            if art.image:
                check_image(art.image)
        except PaytableError as error:
            yield Problem(("symbols", name, "image"), f"{art.image}: {error}")
