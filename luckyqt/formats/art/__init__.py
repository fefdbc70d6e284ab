"""Symbols' pictures and backdrops: SVG, PNG, JPEG, WebP and GIF, told apart by their content."""

import sys
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from luckyqt.engine.errors import KeyPath, PaytableError, Problem
from luckyqt.engine.paytable import Paytable
from luckyqt.formats.art import raster, svg
from luckyqt.formats.files import read_bytes
from luckyqt.language import tr
from luckyqt.storage.files import stamp

MAX_MEGABYTES = 30
_TRIAL_SIDES = (32, 256)


class _Trial(NamedTuple):
    largest_side: int
    warning: str


def draw_image(path: Path, side: int) -> Image:
    """Upright, in RGBA, and at most `side` pixels each way. The only error is `PaytableError`."""
    side, data = min(side, _try(path, stamp(path)).largest_side), read_bytes(path, MAX_MEGABYTES)
    return svg.Drawing(data).draw(side) if svg.is_markup(data) else raster.draw(data, side)


def check_image(path: Path) -> str:
    """Raises `PaytableError` if it cannot be drawn. Returns any warning."""
    return _try(path, stamp(path)).warning


@lru_cache(maxsize=1_000)
def _try(path: Path, version: object) -> _Trial:
    data, largest, warning = read_bytes(path, MAX_MEGABYTES), sys.maxsize, ""
    draw: Callable[[int], Image] = partial(raster.draw, data)
    if svg.is_markup(data):
        drawing = svg.Drawing(data)
        draw, largest = drawing.draw, drawing.largest_side()
        if drawing.has_parts_that_only_inkscape_draws:
            warning = tr("flowed text and mesh gradients are not drawn. Convert them to paths.")
    if not any(draw(side).getchannel("A").getbbox() for side in _TRIAL_SIDES):
        warning = tr("it draws nothing.")
    return _Trial(largest, warning)


def art_problems(paytable: Paytable) -> Iterator[Problem]:
    """For a paytable made in Python. A file's are found as it loads."""
    images: dict[KeyPath, Path | None] = {("theme", "backdrop"): paytable.theme.backdrop}
    images |= {("symbols", name, "image"): art.image for name, art in paytable.symbols.items()}
    for path, image in images.items():
        try:
            if image:
                check_image(Path(image))
        except PaytableError as error:
            yield Problem(path, f"{image}: {error}")
