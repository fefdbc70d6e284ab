"""Drawing an SVG with resvg.

resvg would load any file that an SVG names. So it is given only a copy that was written here, from
a tree with no such name in it.
"""

import base64
import io
import math
import re
import time
from functools import cache
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

import resvg_py
from PIL.Image import Image

from luckyqt._resources import RESOURCES
from luckyqt.engine.errors import PaytableError
from luckyqt.formats.art import raster
from luckyqt.formats.art.svg_colours import simplify_colours
from luckyqt.formats.art.svg_tree import outside_reference, read_tree, view_size
from luckyqt.formats.art.svg_work import Work
from luckyqt.language import tr

_MARKUP_START = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_DATA = re.compile(r"\s*data:([^,]*),(.*)", re.IGNORECASE | re.DOTALL)
_OUTSIDE_STYLE = re.compile(r"""@import|url\(\s*+['"]?+\s*+(?!#|data:|['")])""", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(\*/|$)", re.DOTALL)
_INKSCAPES_OWN = re.compile(r"<meshgradient|<flowPara[^<>]*>[^<]")
_LONGEST_EMBEDDED_SIDE = 1_024
_MAX_PICTURES_WITHIN_PICTURES = 4
_DOTS_AN_INCH = 96
_PIXELS_IN_A_SHAPE = 5_000
_SMALLEST_TRIAL, _USUAL_SIDE, _MAX_SECONDS = 4, 256, 2
_SERIFS = ("Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif")
_SANS_SERIFS = ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Cantarell", "Ubuntu")


def is_markup(data: bytes) -> bool:
    return bool(_MARKUP_START.match(data))


class Drawing:
    def __init__(self, data: bytes) -> None:
        self._text, _ = _safe_copy(data, _MAX_PICTURES_WITHIN_PICTURES)
        self._fonts: dict[str, object] = {"skip_system_fonts": True}
        if "<text" in self._text:
            serif, sans = _first_installed(_SERIFS + _SANS_SERIFS), _first_installed(_SANS_SERIFS)
            self._fonts = {"font_family": sans, "sans_serif_family": sans, "serif_family": serif}

    @property
    def has_parts_that_only_inkscape_draws(self) -> bool:
        return bool(_INKSCAPES_OWN.search(self._text))

    def draw(self, side: int) -> Image:
        return _render(self._text, side, **self._fonts)

    def largest_side(self) -> int:
        """How large it can be drawn in the time allowed, from trials that start tiny."""
        side, before = _SMALLEST_TRIAL, math.inf
        while True:
            started = time.thread_time()
            self.draw(side)
            seconds = max(time.thread_time() - started, 1e-4)
            largest = int(side * math.sqrt(_MAX_SECONDS / seconds))
            # Once the time grows with the area, it tells what a larger trial would take.
            is_settled = side >= _USUAL_SIDE or seconds > max(3 * before, _MAX_SECONDS / 8)
            if largest >= (_USUAL_SIDE if is_settled else 2 * _USUAL_SIDE):
                return largest
            if is_settled or seconds > _MAX_SECONDS:
                raise PaytableError(
                    tr(
                        "it is too complex: drawing it {side} pixels wide is over the limit of "
                        "{seconds} seconds. Simplify its filters, or save it as PNG.",
                        side=_USUAL_SIDE,
                        seconds=_MAX_SECONDS,
                    )
                )
            side, before = 2 * side, seconds


@cache
def _first_installed(families: tuple[str, ...]) -> str | None:
    """resvg leaves text out unless it finds its font, or the one that it is told is the serif."""
    sample = '<svg xmlns="http://www.w3.org/2000/svg"><text y="16">H</text></svg>'
    return next(
        (f for f in families if _render(sample, 8, font_family=f, serif_family=f).getbbox()), None
    )


def _render(text: str, side: int, **fonts: Any) -> Image:
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=text,
            width=side,
            height=side,
            dpi=_DOTS_AN_INCH,
            resources_dir=str(RESOURCES),  # Which has no file that a filter's “#x” could name.
            **fonts,
        )
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise PaytableError(tr("it cannot be drawn: {cause}.", cause=error)) from error
    return raster.draw(png, side)


def _safe_copy(data: bytes, levels_left: int) -> tuple[str, float]:
    """The text for resvg, and the work of drawing it."""
    root = read_tree(data)
    simplify_colours(root)
    work = Work(root)
    work.total()  # Before any embedded picture is decoded.
    for element in root.iter():
        styles = [
            value for name, value in element.items() if name == "style" or value[:4] == "url("
        ]
        for style in [*styles, element.text or ""] if element.tag == "style" else styles:
            if found := _OUTSIDE_STYLE.search(style := _COMMENT.sub("", style)):
                raise outside_reference(style[found.start() :])
        target = element.get("href", "").strip()
        if element.tag in ("image", "feImage") and _DATA.match(target):
            work.add(element, _embed(element, levels_left))
        elif not target or element.tag == "a":
            element.attrib.pop("href", None)
        # resvg takes any other target of a picture, even “#x”, for the name of a file.
        elif (
            element.tag == "image"
            or not target.startswith("#")
            or (element.tag == "feImage" and not re.fullmatch(r"#[\w-]+", element.attrib["href"]))
        ):
            raise outside_reference(target)
    _enlarge(root)
    return tostring(root, encoding="unicode"), work.total()


def _embed(element: Element, levels_left: int) -> float:
    """Store a picture again under its true type, which editors often get wrong."""
    kind, content = element.attrib["href"].split(",", 1)
    try:
        data = unquote_to_bytes(content)
        data = base64.b64decode(data + b"==") if "base64" in kind.lower() else data
        if not is_markup(data):
            kind, data = "png", _as_png(element, data)
            work = len(data) / 4 / _PIXELS_IN_A_SHAPE
        elif levels_left:
            text, work = _safe_copy(data, levels_left - 1)
            kind, data = "svg+xml", text.encode()
        else:
            raise PaytableError(tr("pictures are embedded in each other too deeply."))
    except (PaytableError, ValueError) as error:
        raise PaytableError(tr("in a picture that it embeds: {cause}", cause=error)) from error
    element.set("href", f"data:image/{kind};base64,{base64.b64encode(data).decode()}")
    return work


def _as_png(element: Element, data: bytes) -> bytes:
    image, longer_side = raster.draw_and_measure(data, _LONGEST_EMBEDDED_SIDE)
    if element.tag == "image" and not {"width", "height"} & {*element.keys()}:
        for name, length in zip(("width", "height"), image.size, strict=True):
            element.set(name, str(length * longer_side / max(image.size)))
    image.save(png := io.BytesIO(), "PNG", compress_level=0)
    return png.getvalue()


def _enlarge(root: Element) -> None:
    """resvg rounds a picture's size to whole pixels, which would squash a view of 1.5 by 1."""
    has_a_size = all("%" not in root.get(name, "%") for name in ("width", "height"))
    if not has_a_size and (size := view_size(root)):
        for name, length in zip(("width", "height"), size, strict=True):
            root.set(name, str(length * 1_200 / max(size)))
