"""Chooses a workbook's sheet: by its name, or as the only one with a table."""

from collections.abc import Collection
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError, did_you_mean
from luckyqt.formats.strips.cells import Row, StripTable, first_few
from luckyqt.formats.strips.keys import TableKeys, example, key_error
from luckyqt.formats.strips.labels import reel_label
from luckyqt.formats.strips.spelling import fold
from luckyqt.language import tr

_SHEETS_NAMED = 30


class SheetName(NamedTuple):
    name: str
    key: str
    """The key that gives it, since a range may start with a sheet."""


def find_sheet(wanted: SheetName, names: Collection[str]) -> str:
    if wanted.name in names:
        return wanted.name
    alike = [name for name in names if fold(name) == fold(wanted.name)]
    if len(alike) == 1:
        return alike[0]
    if alike:
        cause = tr(
            "“{name}” is ambiguous. Spell it exactly as one of the sheets {names}.",
            name=wanted.name[:60],
            names=_listed(alike),
        )
    else:
        choices = " " + tr("The sheets are: {names}.", names=_listed(names))
        cause = tr("there is no sheet “{name}”.", name=wanted.name[:60])
        cause += did_you_mean(wanted.name, names) or choices
    raise key_error(wanted.key, cause)


def only_table(sheets: dict[str, list[Row]], keys: TableKeys) -> str | None:
    names = [name for name, rows in sheets.items() if may_be_a_table(rows)] or list(sheets)
    if len(names) > 1:
        raise PaytableError(
            tr(
                "it is ambiguous which sheet holds the table: {names}. Hide or delete the others "
                "or, with format = 2, name one: {example}",
                names=_listed(names),
                example=example(keys, sheet=names[0]),
            )
        )
    return next(iter(names), None)


def may_be_a_table(rows: list[Row]) -> bool:
    """False for titles and notes."""
    table = StripTable(rows)
    cells = (cell for row in rows for cell in row.cells.values())
    return any(table.is_symbol(cell) or reel_label(cell) for cell in cells)


def _listed(names: Collection[str]) -> str:
    return first_few([f"“{name}”" for name in names], _SHEETS_NAMED)
