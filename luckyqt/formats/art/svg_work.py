"""How much work an SVG is to draw, in plain shapes, found without drawing it.

A few lines can ask for a billion shapes, by referring to what refers to something else. This is
the work that even the smallest drawing takes. What grows with the size is found by trying.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.art.svg_tree import numbers_in, view_size
from luckyqt.language import tr

MAX_WORK = 100_000
_A_REFERENCE = 10
_A_FILTER_STEP = 20
_A_PATH_LETTER = 0.01
_A_DASH = 0.1
_A_STYLE_RULE_TRIED = 0.002
_LONGEST_CHAIN = 250

_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:([^;]*+)")
_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*+)\}")
_LAST_NAME = re.compile(r"[.#]?(?<![\w-])[\w-]++$")
_LINK = re.compile(r"""url\(\s*+['"]?+\s*+#([^'")\s]++)""")
_LAYERS = {"clip-path", "filter", "mask"}
_DRAWN_ONLY_BY_REFERENCE = {"clipPath", "defs", "filter", "marker", "mask", "pattern", "symbol"}
_GRADIENTS = {"linearGradient", "radialGradient"}


class _Amount(NamedTuple):
    work: float = 0
    shapes: float = 0
    corners: float = 0


class Work:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._side = max(view_size(root) or numbers_in(root.get("width", "")) or [0]) or 100
        self._by_id: dict[str, list[Element]] = {}
        self._sheet: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        """The declarations for each class, id or tag with which a selector ends."""
        self._rules = 0
        self._embedded: dict[Element, float] = {}
        self._known: dict[Element, _Amount] = {}
        self._looked_at = 0
        for element in root.iter():
            self._by_id.setdefault(element.get("id", ""), []).append(element)
            if element.tag == "style":
                self._read_sheet(element.text or "")

    def add(self, picture: Element, work: float) -> None:
        self._embedded[picture] = work

    def total(self) -> float:
        """Raises `PaytableError` if it is over the limit."""
        self._known.clear()
        self._looked_at = 0
        return self._amount(self._root, _LONGEST_CHAIN).work

    def _read_sheet(self, text: str) -> None:
        for selectors, body in _RULE.findall(text):
            declarations = _DECLARATION.findall(body)
            for selector in selectors.split(","):
                self._rules += 1
                self._look_at(len(declarations))
                name = _LAST_NAME.search(selector.strip())
                self._sheet[name[0] if name else "*"].update(declarations)

    def _amount(self, element: Element, chain_left: int) -> _Amount:
        self._look_at(1)
        if element not in self._known:
            self._known[element] = _Amount()  # resvg does not follow a reference in a circle.
            amount = self._measure(element, chain_left - 1) if chain_left else None
            if amount is None or not amount.work <= MAX_WORK:
                raise _too_complex()
            self._known[element] = amount
        return self._known[element]

    def _measure(self, element: Element, chain_left: int) -> _Amount:
        parts = [child for child in element if child.tag not in _DRAWN_ONLY_BY_REFERENCE]
        parts += self._targets(element.get("href", "").strip().removeprefix("#"))
        work, shapes, corners = self._own(element)
        for part in parts:
            amount = self._amount(part, chain_left)
            work, shapes, corners = (
                work + amount.work,
                shapes + amount.shapes,
                corners + amount.corners,
            )
        for name, value in self._properties(element):
            # A layer is made once. Paints, markers and dashes are inherited by every shape.
            times = 1 if name in _LAYERS else corners if name.startswith("marker") else shapes
            for link in _LINK.findall(value):
                work += times * _A_REFERENCE
                for target in self._targets(link):
                    work += times * self._amount(target, chain_left).work
            if name == "filter":
                work += (value.count("(") - value.count("url(")) * _A_FILTER_STEP
            elif name == "stroke-dasharray" and (length := sum(numbers_in(value))):
                work += corners * self._side / length * _A_DASH
        return _Amount(work, shapes, corners)

    def _targets(self, id: str) -> list[Element]:
        found = self._by_id.get(id, []) if id else []
        return [element for element in found if element.tag not in _GRADIENTS]

    def _own(self, element: Element) -> _Amount:
        tag, outline = element.tag, element.get("d", "") + element.get("points", "")
        work = 1 + self._rules * _A_STYLE_RULE_TRIED + len(outline) * _A_PATH_LETTER
        if tag in ("text", "tspan", "textPath"):
            work += len(element.text or "") + sum(len(child.tail or "") for child in element)
        elif tag in ("image", "feImage"):
            work += self._embedded.get(element, 0)
        elif tag.startswith("fe"):
            work += _A_FILTER_STEP * max([1, *numbers_in(element.get("numOctaves", ""))])
        is_shape = not len(element) or tag == "text"
        return _Amount(work, is_shape, is_shape * max(4, len(outline) / 4))

    def _properties(self, element: Element) -> Iterator[tuple[str, str]]:
        yield from element.items()
        yield from _DECLARATION.findall(element.get("style", ""))
        classes = (f".{name}" for name in element.get("class", "").split())
        for name in ("*", element.tag, f"#{element.get('id')}", *classes):
            self._look_at(len(self._sheet.get(name, ())))
            yield from self._sheet.get(name, ())

    def _look_at(self, count: int) -> None:
        """Measuring must not take long either."""
        self._looked_at += count
        if self._looked_at > 10 * MAX_WORK:
            raise _too_complex()


def _too_complex() -> PaytableError:
    return PaytableError(
        tr(
            "it is too complex: drawing it is over the limit of {limit:,} shapes, with its copies, "
            "patterns and filters. Simplify it, or save it as PNG.",
            limit=MAX_WORK,
        )
    )
