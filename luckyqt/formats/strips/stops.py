"""From each reel's cells to its symbol names: padding goes, and what is no symbol is refused."""

import re

from luckyqt.engine.limits import MAX_STOPS
from luckyqt.formats.strips.cells import TableCell, too_many_stops
from luckyqt.formats.strips.files.text import SEPARATORS
from luckyqt.formats.strips.spelling import KnownNames, fold
from luckyqt.language import tr

_FAILED_VALUE = re.compile(r"#[a-z/0]+[!?]|#?n/a|nan|-?inf(?:inity)?")
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_OTHER_PADDING = {"-", "--", "—", "na", "null", "none"}


def symbol_names(reels: list[list[TableCell]], known: KnownNames) -> list[list[str]]:
    strips = [_without_padding(cells) for cells in reels]
    _check_ends(strips)
    symbols = {cell.plain for strip in strips for cell in strip}
    if len(strips) == 1:
        _check_not_spaced(strips[0], known)
    return [[symbol_name(cell, symbols, known) for cell in strip] for strip in strips]


def _without_padding(cells: list[TableCell]) -> list[TableCell]:
    filled = [bool(c.folded) and (c.plain != "-1" or c.is_known) for c in cells]
    length = sum(filled)
    if not length:
        raise cells[0].error(tr("this reel has no symbols. Fill it or delete it."))
    if not all(filled[:length]):
        gap = filled.index(False)
        following = cells[filled.index(True, gap)]
        raise cells[gap].error(
            tr(
                "the reel has a gap, and goes on with “{text}” at {place}. Close the gap, or "
                "name a symbol for it, such as “blank”.",
                text=following.shown,
                place=following.place,
            )
        )
    if length > MAX_STOPS:
        raise too_many_stops(cells[MAX_STOPS])
    return cells[:length]


def _check_ends(strips: list[list[TableCell]]) -> None:
    """Refuses what may have been put below the reels: other padding, or their lengths."""
    for strip in strips:
        last = strip[-1]
        if last.plain in _OTHER_PADDING and not last.is_known:
            # A blank symbol would also come before another one somewhere.
            marks = [[cell.plain == last.plain for cell in other] for other in strips]
            if all(mark == sorted(mark) for mark in marks):
                raise last.error(
                    tr(
                        "it is ambiguous whether “{text}” is padding or a symbol. Pad with empty "
                        "cells or -1, or list the symbol under [symbols].",
                        text=last.shown,
                    )
                )
    inner = {cell.plain for strip in strips for cell in strip[:-1]}
    if len(strips[0]) > 2 and all(
        last.number == len(rest) and last.plain not in inner and not last.is_known
        for *rest, last in strips
    ):
        raise strips[0][-1].error(
            tr("this looks like the reel’s length. Delete it, or list it under [symbols].")
        )


def _check_not_spaced(strip: list[TableCell], known: KnownNames) -> None:
    """Refuses a lone reel that is really several, with spaces between them."""
    words = strip[0].folded.split()
    if (
        all(" " in cell.folded for cell in strip[:3])
        and not any(cell.is_known and " " in cell.folded for cell in strip)
        and (len(words) > 2 or any(word in known for word in words))
    ):
        raise _run_together(strip[0])


def symbol_name(cell: TableCell, symbols: set[str], known: KnownNames) -> str:
    if cell.fault:
        raise cell.error(cell.fault)
    if spelling := known.spelling(cell.text, cell.place):
        return spelling
    if cell.number is not None:
        return cell.plain
    if _FAILED_VALUE.fullmatch(cell.folded) or _NOT_TEXT.search(cell.text.strip()):
        raise cell.error(tr("“{text}” is not a symbol’s name.", text=cell.shown))
    parts = [fold(part) for part in _SEPARATOR.split(cell.text.strip())]
    if len(parts) > 1 and all(not part or part in symbols or part in known for part in parts):
        raise _run_together(cell)
    stem = cell.folded.rstrip(".")
    if stem != cell.folded and (stem in symbols or stem in known):
        raise cell.error(
            tr(
                "“{text}” differs from another symbol only by a full stop. Remove that, or list "
                "the symbol under [symbols].",
                text=cell.shown,
            )
        )
    return cell.text


def _run_together(cell: TableCell) -> Exception:
    return cell.error(
        tr(
            "“{text}” looks like several cells in one. Separate all cells in the same way, with "
            "commas, semicolons or tabs, or list the symbol under [symbols].",
            text=cell.shown,
        )
    )
