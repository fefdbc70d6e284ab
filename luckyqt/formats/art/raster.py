"""Pictures made of pixels."""

import io
import warnings

from PIL import Image, ImageOps

from luckyqt.engine.errors import PaytableError
from luckyqt.language import tr

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_MAX_MEGAPIXELS = 50
# A JPEG is scaled down as it is read.
_MAX_JPEG_MEGAPIXELS = 120


def draw(data: bytes, side: int) -> Image.Image:
    return draw_and_measure(data, side)[0]


def draw_and_measure(data: bytes, side: int) -> tuple[Image.Image, int]:
    """The picture, and how long its longer side was before it was scaled down."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of odd metadata, and of sizes that are limited below.
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            longer_side = max(image.size)
            is_jpeg = image.format in ("JPEG", "MPO")
            limit = _MAX_JPEG_MEGAPIXELS if is_jpeg else _MAX_MEGAPIXELS
            if image.width * image.height > limit * 10**6:
                raise Image.DecompressionBombError
            image.draft(None, (side, side))
            image = _in_rgba(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        raise PaytableError(
            tr(
                "it is over the limit of {pixels} million pixels, or {jpeg} million for a JPEG.",
                pixels=_MAX_MEGAPIXELS,
                jpeg=_MAX_JPEG_MEGAPIXELS,
            )
        ) from error
    except Exception as error:  # A damaged file raises nearly anything in Pillow.
        raise PaytableError(_why_it_is_unreadable(data)) from error
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image, longer_side


def _in_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit greys to white.
        image = image.point(lambda grey: grey / 257).convert("L")
    return image.convert("RGBA")


def _why_it_is_unreadable(data: bytes) -> str:
    if data.startswith((b"\x89PNG", b"\xff\xd8", b"GIF8")) or data[8:12] == b"WEBP":
        return tr("the picture is cut off or damaged. Save or download it again.")
    if data.startswith(b"\x1f\x8b"):
        return tr("it is compressed. Save it as plain SVG.")
    if data[4:8] == b"ftyp":
        return tr("it is a HEIC or AVIF picture. Save it as JPEG or PNG.")
    return tr("it is not an SVG, PNG, JPEG, WebP or GIF picture.")
