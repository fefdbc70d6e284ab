"""Checking a symbol's image before Qt sees it, as Qt would load any file that an SVG names."""

import re
import struct
from pathlib import Path
from xml.parsers import expat

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import read_bytes
from luckyqt.language import tr

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LONGEST_PNG_SIDE = 4_096
_EMBEDDED_PICTURE = re.compile(r"data:image/(png;base64,iVBORw0KGgo|jpeg;base64,/9j/)[\w+/=\s]*")
_OUTSIDE_STYLE = re.compile(r"@import|url\(\s*['\"]?\s*[^#'\"\s]", re.IGNORECASE)


def check_image(path: Path) -> None:
    data, suffix = read_bytes(path), path.suffix.lower()
    if suffix == ".svg":
        _check_svg(data)
    elif suffix != ".png" or not data.startswith(_PNG_SIGNATURE) or len(data) < 24:
        raise PaytableError(tr("it is not an SVG or PNG image."))
    elif max(struct.unpack(">II", data[16:24])) > _LONGEST_PNG_SIDE:
        raise PaytableError(tr("it is over the limit of {n:,} pixels a side.", n=_LONGEST_PNG_SIDE))


def _check_svg(data: bytes) -> None:
    def refuse(reference: object, *_: object) -> None:
        raise PaytableError(
            tr("it refers to something outside itself: {reference}", reference=str(reference)[:80])
        )

    def check_style(text: str) -> None:
        if _OUTSIDE_STYLE.search(text):
            refuse(text.strip())

    def check_element(tag: str, attributes: dict[str, str]) -> None:
        is_picture = tag.rpartition(":")[2].lower() in ("image", "feimage")
        for name, value in attributes.items():
            if name.rpartition(":")[2] != "href":
                check_style(value)
            # Qt takes any other target of a picture, even “#x”, for the name of a file.
            elif not (_EMBEDDED_PICTURE.fullmatch(value) if is_picture else value.startswith("#")):
                refuse(value)

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = check_element
    parser.CharacterDataHandler = check_style
    parser.EntityDeclHandler = refuse
    parser.ProcessingInstructionHandler = lambda target, text: (
        refuse(text) if target == "xml-stylesheet" else None
    )
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise PaytableError(tr("it is not a valid SVG: {cause}.", cause=error)) from error
