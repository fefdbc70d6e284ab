"""Tables of reel strips, as people keep them: CSV, TSV, XLSX and JSON."""

from luckyqt.formats.strips.reader import read_strips
from luckyqt.formats.strips.spelling import respell

__all__ = ["read_strips", "respell"]
