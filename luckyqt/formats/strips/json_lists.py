"""JSON text, to a list of cells for each reel."""

import json

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_STOPS
from luckyqt.formats.strips.grid import Cell, too_many_reels, too_many_stops
from luckyqt.formats.strips.spelling import fold
from luckyqt.language import tr


def read_json(text: str) -> list[list[Cell]]:
    try:
        # Numbers stay as written, since they are names here.
        document = json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_only_reels
        )
    except json.JSONDecodeError as error:
        raise PaytableError(
            tr(
                "line {line}, column {column}: this is not valid JSON ({cause}). "
                "JSON needs double quotes, and allows no comments or comma after the last item.",
                line=error.lineno,
                column=error.colno,
                cause=error.msg,
            )
        ) from error
    except RecursionError as error:
        raise PaytableError(tr("the JSON is nested too deeply.")) from error
    reels = document.get("reels") if isinstance(document, dict) else document
    if not isinstance(reels, list) or not reels:
        raise PaytableError(
            tr(
                "the JSON must hold a list of symbols for each reel, like {example}.",
                example='{"reels": [["bell", "bar"], ["bar", "bell"]]}',
            )
        )
    if len(reels) > MAX_REELS:
        raise too_many_reels(f"reels[{MAX_REELS}]")
    return [_cells(f"reels[{index}]", reel) for index, reel in enumerate(reels)]


def _only_reels(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = [value for key, value in pairs if fold(key) == "reels"]
    if len(values) > 1:
        raise PaytableError(tr("the key “reels” appears more than once. Keep one."))
    return {"reels": values[0]} if values else {}


def _cells(place: str, reel: object) -> list[Cell]:
    if not isinstance(reel, list) or not reel:
        raise PaytableError(tr("{place}: must be a list of one or more symbols.", place=place))
    if len(reel) > MAX_STOPS:
        raise too_many_stops(place)
    cells = []
    for stop, value in enumerate(reel):
        cell = Cell.of(f"{place}[{stop}]", value if isinstance(value, str) else "")
        if not isinstance(value, str | None):
            raise cell.error(tr("must be a symbol’s name in quotes, or a number."))
        cells.append(cell)
    return cells
