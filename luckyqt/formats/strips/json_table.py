"""JSON to a list of cells for each reel."""

import json
import re
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Any

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_STOPS
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import (
    MAX_COLUMNS,
    Row,
    TableCell,
    add_row,
    counts_up,
    too_many_reels,
    too_many_stops,
)
from luckyqt.formats.strips.columns import check_index, reel_columns, weights_among_stops
from luckyqt.formats.strips.gaps import Warn, warn_of_gaps, without_totals
from luckyqt.formats.strips.spelling import KnownNames, fold
from luckyqt.language import tr

Record = dict[str, Any]
LIST_KEYS = ("reels", "strips", "stops", "rows", "records", "data")
_SYMBOL_KEYS = ("symbol", "name")
_REEL_KEY = re.compile(r"reel[ _]?(id|index|no|number)?")


def read_json(text: str, known: KnownNames, warn: Warn) -> list[list[TableCell]]:
    items = _the_list(parsed(text, once=("reels", "symbol")))
    if all(isinstance(item, dict) for item in items):
        if any(map(_names_a_reel, items[0])) or not _are_stops(items):
            return _reels_of_rows(items, known, warn)
        items = grouped_by_reel(items)
    if len(items) > MAX_REELS:
        raise too_many_reels(TableCell(f"reels[{MAX_REELS}]"))
    return [_reel(f"reels[{index}]", reel, known) for index, reel in enumerate(items)]


def _are_stops(items: list[Any]) -> bool:
    return all(isinstance(item, dict) and item.keys() & _SYMBOL_KEYS for item in items)


def parsed(text: str, once: Container[str]) -> object:
    """No object may repeat a key in `once`, or one that names a reel."""
    record = partial(_record, once)
    try:
        # Numbers stay as written, since they are names here.
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=record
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


def _record(once: Container[str], pairs: list[tuple[str, object]]) -> Record:
    record: Record = {}
    for key, value in pairs:
        folded = fold(key)
        if folded in record and (folded in once or _names_a_reel(key)):
            raise PaytableError(
                tr("the key “{key}” appears more than once. Keep one.", key=key[:40])
            )
        record[folded] = value
    return record


def _names_a_reel(key: str) -> bool:
    return labels.reel_label(TableCell("", key)) is not None


def list_in(document: object, keys: Iterable[str]) -> list[Any]:
    """The document itself, or what is under the first of `keys` that has a list. Else empty."""
    choices = map(document.get, keys) if isinstance(document, dict) else [document]
    return next((choice for choice in choices if isinstance(choice, list)), [])


def _the_list(document: object) -> list[Any]:
    """Of reels or of stops."""
    if not (items := list_in(document, LIST_KEYS)):
        raise PaytableError(
            tr(
                "the JSON must hold a list of symbols for each reel, like {reels}, or an object "
                "for each stop, like {stops}.",
                reels='{"reels": [["bell", "bar"], ["bar", "bell"]]}',
                stops='[{"Reel 1": "bell", "Reel 2": "bar"}]',
            )
        )
    return items


def _reels_of_rows(records: list[Record], known: KnownNames, warn: Warn) -> list[list[TableCell]]:
    header, rows = rows_of_records(records, partial(_cell, known=known))
    if not rows:
        raise PaytableError(tr("the table holds no symbols."))
    stops = without_totals(rows, warn)
    warn_of_gaps(stops, warn, tr("Delete the empty rows, or give each table a file of its own."))
    return reel_columns(header, stops)


def rows_of_records(
    records: list[Record], cell: Callable[[str, object], TableCell]
) -> tuple[Row, list[Row]]:
    """Each object is a row of a table, and their keys are its header."""
    keys = [*dict.fromkeys(key for record in records for key in record)]
    if len(keys) > MAX_COLUMNS:
        raise too_many_reels(TableCell(keys[MAX_REELS][:40]))

    def name(column: int, row: int) -> str:
        return f"[{max(0, row - 1)}].{keys[column][:40]}"

    rows: list[Row] = []
    for number, record in enumerate(records, 1):
        cells = (cell(name(at, number), record.get(key)) for at, key in enumerate(keys))
        add_row(rows, number, enumerate(cells))
    header = {column: TableCell(name(column, 0), key) for column, key in enumerate(keys)}
    return Row(0, header, name), [row._replace(name=name) for row in rows]


def grouped_by_reel(records: list[Record]) -> list[list[Record]]:
    """Each object is one stop of the reel that it names."""
    key = next(filter(_REEL_KEY.fullmatch, records[0]), None)
    if key is None:
        return [records]
    reels: dict[int, list[Record]] = {}
    for index, record in enumerate(records):
        cell = _cell(f"[{index}].{key}", record.get(key), ())
        label = labels.reel_label(cell)
        number = label.number if label else cell.number
        if number is None:
            raise cell.error(tr("must be the number of a reel."))
        reels.setdefault(number, []).append(record)
    if not counts_up(sorted(reels)):
        raise PaytableError(tr("the reels must be numbered from 0 or 1, with none left out."))
    return [reels[number] for number in sorted(reels)]


def _reel(place: str, reel: object, known: KnownNames) -> list[TableCell]:
    if not isinstance(reel, list) or not reel:
        raise PaytableError(tr("{place}: must be a list of one or more symbols.", place=place))
    if len(reel) > MAX_STOPS:
        raise too_many_stops(TableCell(place))
    if _are_stops(reel):
        return _reel_of_objects(place, reel, known)
    return [_cell(f"{place}[{index}]", stop, known) for index, stop in enumerate(reel)]


def _reel_of_objects(place: str, stops: list[Record], known: KnownNames) -> list[TableCell]:
    cells = [
        _cell(f"{place}[{position}]", next(stop[key] for key in _SYMBOL_KEYS if key in stop), known)
        for position, stop in enumerate(stops)
    ]
    for key in [*dict.fromkeys(key for stop in stops for key in stop)][:MAX_COLUMNS]:
        _check_can_drop(key, [stop.get(key) for stop in stops], cells)
    return cells


def _check_can_drop(key: str, values: list[object], symbols: list[TableCell]) -> None:
    """Another key of a stop may count the stops, hold notes, or tell more of the symbol."""
    heading = TableCell(f"{symbols[0].place}.{key[:40]}", key)
    if labels.is_weights(heading):
        if not {*map(str, values)} <= {"1", "1.0", "None"}:
            raise weights_among_stops(heading)
    elif labels.is_index(heading) and key != "id":
        check_index([_cell(s.place, value, ()) for s, value in zip(symbols, values, strict=True)])
    elif not (labels.is_notes(heading) or key == "id"):
        pairs = {(symbol.plain, str(value)) for symbol, value in zip(symbols, values, strict=True)}
        if len(pairs) > len({symbol.plain for symbol in symbols}):
            raise heading.error(
                tr("this key may set some stops apart. Remove it, and keep one set of reels.")
            )


def _cell(place: str, value: object, known: Container[str]) -> TableCell:
    cell = TableCell(place, value if isinstance(value, str) else "", known)
    if not isinstance(value, str | None):
        raise cell.error(tr("must be a symbol’s name in quotes, or a number."))
    return cell
