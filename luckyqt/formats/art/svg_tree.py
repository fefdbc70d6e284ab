"""An SVG as a tree of plain tags, without what editors keep in it for themselves."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from luckyqt.engine.errors import PaytableError
from luckyqt.language import tr

MAX_ELEMENTS = 100_000
_MAX_DEPTH = 200
_SVG = "http://www.w3.org/2000/svg"
_NEVER_DRAWN = {"foreignObject", "metadata", "script"}
_WEB_PAGE = re.compile(rb"<!doctype html|<html[\s>]", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")


def read_tree(data: bytes) -> Element:
    first_tag = re.search(rb"<(?:\w+:)?svg\b", data)
    if _WEB_PAGE.search(data, 0, first_tag.start() if first_tag else len(data)):
        raise PaytableError(tr("it is a web page, not a picture. Download the picture itself."))
    reader = _Reader()
    try:
        reader.parser.Parse(data.lstrip(), True)
    except (LookupError, ValueError) as error:
        raise PaytableError(tr("it is not text in a known encoding. Save it as UTF-8.")) from error
    except expat.ExpatError as error:
        raise PaytableError(
            tr("it is cut off, or is not a valid SVG: {cause}.", cause=error)
        ) from error
    root = reader.builder.close()
    root.set("xmlns", _SVG)
    return root


def outside_reference(reference: object) -> PaytableError:
    return PaytableError(
        tr("it refers to something outside itself: {reference}", reference=str(reference)[:80])
    )


def numbers_in(text: str) -> list[float]:
    return [abs(float(number[:40])) for number in _NUMBER.findall(text)]


def view_size(root: Element) -> list[float]:
    """The width and height of its `viewBox`. Empty if it has none."""
    size = numbers_in(root.get("viewBox", ""))[2:]
    return size if len(size) == 2 and all(size) else []


class _Reader:
    """Prefixes are not resolved strictly, as many files use `xlink:` without declaring it."""

    def __init__(self) -> None:
        self.builder, self.parser = TreeBuilder(), expat.ParserCreate()
        self._own_prefixes = {""}
        self._open: list[str | None] = []
        """The tag of each open element, or None for one that is left out."""
        self._elements = 0
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._entity
        self.parser.ProcessingInstructionHandler = self._instruction

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MAX_ELEMENTS or len(self._open) >= _MAX_DEPTH:
            raise PaytableError(
                tr(
                    "it is too complex: over the limit of {elements:,} elements, or {depth} deep.",
                    elements=MAX_ELEMENTS,
                    depth=_MAX_DEPTH,
                )
            )
        self._own_prefixes |= {key[6:] for key, value in attributes.items() if value == _SVG}
        prefix, _, tag = name.rpartition(":")
        is_drawn = prefix in self._own_prefixes and tag not in _NEVER_DRAWN
        if not self._open and not (is_drawn and tag == "svg"):
            raise PaytableError(tr("it is not an SVG: it starts with <{tag}>.", tag=name[:40]))
        self._open.append(tag if is_drawn and all(self._open[-1:]) else None)
        if self._open[-1]:
            plain = {("href" if k.endswith(":href") else k): v for k, v in attributes.items()}
            kept = (key for key in plain if key == "xml:space" or not re.search(":|^xmlns$", key))
            self.builder.start(tag, {key: plain[key] for key in kept})

    def _end(self, name: str) -> None:
        if tag := self._open.pop():
            self.builder.end(tag)

    def _text(self, text: str) -> None:
        if self._open[-1]:
            self.builder.data(text)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *source: object) -> None:
        """Illustrator declares its namespaces as entities. expat limits how far any can swell."""
        if value is None:
            raise outside_reference(source[1])

    def _instruction(self, target: str, text: str) -> None:
        if target == "xml-stylesheet":
            raise outside_reference(text)
