"""Colours as draw.io, Figma and Inkscape write them, in forms that resvg would paint black."""

import re
from xml.etree.ElementTree import Element

_PAINTS = {"color", "fill", "flood-color", "stop-color", "stroke", "style"}
_ARGUMENT = r"(?:[^(),]|\([^()]{0,99}\)){0,200}"
_VARIABLE = re.compile(r"(--[\w-]{1,99})\s*:\s*([^;}]{1,200})")
_USE_OF_A_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,({_ARGUMENT}))?\)")
_LIGHT_AND_DARK = re.compile(rf"light-dark\(({_ARGUMENT}),{_ARGUMENT}\)")
# Each follows the same colour in sRGB.
_IN_A_PROFILE = re.compile(r";\s*+[\w-]++\s*+:\s*+color\([^;}]*+|icc-color\([^()]*+\)")
_WITH_SPACES = re.compile(
    r"(rgb|hsl)a?\(\s*+([\w.%]++)\s++([\w.%]++)\s++([\w.%]++)\s*+(?:/\s*+(\d*\.?\d+)(%?)\s*+)?\)"
)
_DEEPEST_NESTING = 3


def simplify_colours(root: Element) -> None:
    sheets = [*root.iter("style")]
    styles = [sheet.text or "" for sheet in sheets] + [e.get("style", "") for e in root.iter()]
    variables = dict(_VARIABLE.findall(";".join(styles)))
    for sheet in sheets:
        sheet.text = _simplified(sheet.text or "", variables)
    for element in root.iter():
        for name in _PAINTS.intersection(element.keys()):
            element.set(name, _simplified(element.attrib[name], variables))


def _simplified(style: str, variables: dict[str, str]) -> str:
    if "(" not in style:
        return style
    for _ in range(_DEEPEST_NESTING):
        style = _LIGHT_AND_DARK.sub(r"\1", style)
        style = _USE_OF_A_VARIABLE.sub(
            lambda use: variables.get(use[1], use[2] or "none"), style, count=10_000
        )
    return _WITH_SPACES.sub(_with_commas, _IN_A_PROFILE.sub("", style)).strip()


def _with_commas(colour: re.Match[str]) -> str:
    kind, *channels, alpha, percent = colour.groups()
    return f"{kind}a({', '.join(channels)}, {float(alpha or 1) / (100 if percent else 1)})"
