"""The grids of a part's keys: pays, tables by count or by symbol, patterns, and a line to match."""

from collections.abc import Mapping
from operator import eq
from typing import Any

from luckyqt.drafts.fields import Field, Sort
from luckyqt.drafts.parts import ANY_SYMBOL, new_record
from luckyqt.drafts.shares import pattern_name, shares_by_count
from luckyqt.drafts.taking_in import pays_as_keys
from luckyqt.drafts.typing_in import symbol_named, text_of, value_of
from luckyqt.drafts.window_size import fitted, reels_in
from luckyqt.engine.errors import KeyPath, LuckyQtError
from luckyqt.formats.importing.pays import pays_of_cells
from luckyqt.formats.keys import Keys, list_at, table_at, value_at, with_value
from luckyqt.language import tr
from luckyqt.odds.figures import Figure
from luckyqt.reports.entries import percent
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.grid import GridModel, Place
from luckyqt.ui.studio.forms.words import column_titles, key_title

_SYMBOLIC = (Sort.SYMBOL, Sort.SYMBOLS, Sort.SYMBOL_LIST, Sort.MATCH)


class KeyModel(GridModel):
    """Of the one key at `path`."""

    def __init__(self, bench: Bench, path: KeyPath, field: Field) -> None:
        super().__init__(bench)
        self.path, self.field = path, field

    def _put(self, keys: Keys, value: object) -> Keys:
        return with_value(keys, self.path, value if value or self.field.is_required else None)

    def _steps_inside(self, path: KeyPath) -> KeyPath:
        return path[len(self.path) :] if path[: len(self.path)] == self.path else ()

    def _shares(self) -> dict[str, Figure]:
        """Of this part's wins, by name."""
        figures, part = self.bench.odds.figures, part_at(self.bench.draft.keys, self.path)
        return (
            {name: s for (at, name), s in figures.shares.items() if at == part} if figures else {}
        )


def part_at(keys: Keys, path: KeyPath) -> int | None:
    """As the odds number them, with the features after the rules."""
    if len(path) < 2 or not isinstance(path[1], int):
        return None
    return path[1] + (len(list_at(keys, ("rules",))) if path[0] == "features" else 0)


def share_text(share: Figure | float | None) -> str:
    if share is None:
        return ""
    is_tiny = 0 < float(share) < 0.00005
    return "<" * is_tiny + percent(Figure(0.0001 if is_tiny else float(share)), 2).text


class PaysModel(KeyModel):
    """A row for each symbol and a column for each count."""

    def __init__(self, bench: Bench, path: KeyPath, field: Field) -> None:
        super().__init__(bench, path, field)
        self.more_counts: set[str] = set()
        """Columns stay while the page does, even with nothing in them."""

    def read(self) -> tuple[int, int]:
        draft = self.bench.draft
        self._pays, reels = table_at(draft.keys, self.path), reels_in(draft.keys)
        self._symbols = [*dict.fromkeys([*draft.symbols, *self._pays])]
        rows = {symbol: table_at(self._pays, (symbol,)) for symbol in self._symbols}
        counts = self.more_counts = self.more_counts.union(*rows.values())
        if all(_order(count) <= reels for count in counts):
            counts = counts | {str(count) for count in range(min(2, reels), reels + 1)}
        self.counts, shares = sorted(counts, key=_order), self._shares()
        self._notes = {name: shares_by_count(shares, row, name) for name, row in rows.items()}
        self._largest = max((n for own in self._notes.values() for n in own.values()), default=0)
        return len(self._symbols), len(self.counts)

    def text(self, row: int, column: int) -> str:
        return text_of(value_at(self._pays, (self._symbols[row], self.counts[column])), Sort.WHOLE)

    def note(self, row: int, column: int) -> str:
        return share_text(self._notes[self._symbols[row]].get(self.counts[column]))

    def bar(self, row: int, column: int) -> float:
        return self._notes[self._symbols[row]].get(self.counts[column], 0) / (self._largest or 1)

    def row_symbol(self, row: int) -> str:
        return self._symbols[row] if row < len(self._symbols) else ""

    def column_title(self, column: int) -> str:
        return tr("{count} ×", count=self.counts[column]) if column < len(self.counts) else ""

    def place_of(self, path: KeyPath) -> Place | None:
        symbol, count, *_ = [*map(str, self._steps_inside(path)), "", ""]
        if symbol not in self._symbols:
            return None
        return self._symbols.index(symbol), self.counts.index(count) if count in self.counts else 0

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        pays = self._pays
        for (row, column), text in cells.items():
            if row < self.rows and column < self.columns:
                symbol = self._symbols[row]
                own = with_value(
                    pays.get(symbol), (self.counts[column],), value_of(text, Sort.WHOLE)
                )
                pays = with_value(pays, (symbol,), _in_order(table_at(own, ())) or None)
            elif text.strip():
                raise LuckyQtError(tr("These cells do not fit in the grid from here."))
        return self._put(keys, pays)

    def paste(self, top: int, left: int, rows: list[list[str]]) -> None:
        """A table that has its own symbols and counts goes where they say."""
        names = {symbol_named(text, self._symbols) for row in rows for text in row}
        if not any(name in self._symbols and not name.isdigit() for name in names):
            super().paste(top, left, rows)
            return

        def merged(keys: Keys) -> Keys:
            return self._put(keys, self._pays | pays_as_keys(pays_of_cells(rows, self._symbols)))

        self.bench.draft.edit(tr("Paste"), merged)


def _order(count: str) -> int:
    return int(count) if count.isascii() and count.isdigit() and len(count) < 20 else 0


def _in_order(by_count: dict[str, Any]) -> dict[str, Any]:
    return dict(sorted(by_count.items(), key=lambda entry: _order(entry[0])))


class EntriesModel(KeyModel):
    """A row for each entry of a table, and an empty one in which to add another."""

    def read(self) -> tuple[int, int]:
        table = table_at(self.bench.draft.keys, self.path)
        self._entries, self._notes = [*table.items()], {}
        if self.field.name == "pays" and self.field.sort is Sort.BY_COUNT:
            self._notes = shares_by_count(self._shares(), table)
        elif self.field.name == "draw" and all(type(n) is int and n >= 0 for n in table.values()):
            self._notes = {key: n / max(1, sum(table.values())) for key, n in table.items()}
        return len(self._entries) + 1, 2

    def text(self, row: int, column: int) -> str:
        return text_of(self._entries[row][column], Sort.WHOLE) if row < len(self._entries) else ""

    def note(self, row: int, column: int) -> str:
        if row >= len(self._entries):
            return "" if column else tr("Type here to add")
        return share_text(self._notes.get(self._entries[row][0])) if column else ""

    def has_old_notes(self) -> bool:
        return self.field.name == "pays" and super().has_old_notes()

    def takes_symbols(self, column: int) -> bool:
        return column == 0 and self.field.sort is Sort.BY_SYMBOL

    def column_title(self, column: int) -> str:
        return column_titles(self.field)[column]

    def place_of(self, path: KeyPath) -> Place | None:
        key, names = [*map(str, self._steps_inside(path)), None][0], [*dict(self._entries)]
        return (names.index(key), 1) if key in names else None

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        rows: dict[int, list[Any]] = {at: [*entry] for at, entry in enumerate(self._entries)}
        for (row, column), text in cells.items():
            if column < 2:
                sort = Sort.SYMBOL if self.takes_symbols(column) else Sort.WHOLE
                value = value_of(text, sort, self.bench.draft.symbols)
                rows.setdefault(row, [None, 1])[column] = value
        entries = [(str(key), value) for key, value in rows.values() if None not in (key, value)]
        if len(dict(entries)) < len(entries):
            raise LuckyQtError(tr("The table has a row for that already."))
        return self._put(keys, dict(entries))


class MatchModel(KeyModel):
    """One row, with what each reel has to show."""

    def read(self) -> tuple[int, int]:
        keys = self.bench.draft.keys
        self._match, self._reels = list_at(keys, self.path), reels_in(keys)
        return 1, self._reels

    def text(self, row: int, column: int) -> str:
        return text_of(value_at(self._match, (column,)), Sort.SYMBOLS)

    def takes_symbols(self, column: int) -> bool:
        return True

    def column_title(self, column: int) -> str:
        return tr("Reel {n}", n=column + 1)

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        match = fitted(self._match, self._reels, ANY_SYMBOL)
        for (_, reel), text in cells.items():
            if reel < self._reels:
                match[reel] = value_of(text, Sort.SYMBOLS, self.bench.draft.symbols) or ANY_SYMBOL
        is_cleared = match.count(ANY_SYMBOL) == len(match) and not self.field.is_required
        return self._put(keys, None if is_cleared else match)


class RecordsModel(KeyModel):
    """A row for each record, such as a pattern, and an empty one in which to add another."""

    def read(self) -> tuple[int, int]:
        keys = self.bench.draft.keys
        self._records, self._reels = list_at(keys, self.path), reels_in(keys)
        self._columns: list[tuple[Field, KeyPath]] = [
            (field, (field.name, reel) if field.sort is Sort.MATCH else (field.name,))
            for field in self.field.fields
            for reel in range(self._reels if field.sort is Sort.MATCH else 1)
        ]
        shares = self._shares()  # Patterns of one name have one share, which the first shows.
        self._notes = [shares.pop(pattern_name(record), None) for record in self._records]
        return len(self._records) + 1, len(self._columns)

    def text(self, row: int, column: int) -> str:
        field, steps = self._columns[column]
        return text_of(value_at(self._records, (row, *steps)), field.sort)

    def note(self, row: int, column: int) -> str:
        if row >= len(self._records):
            return "" if column else tr("Type here to add")
        return share_text(self._notes[row]) if self._columns[column][0].name == "pay" else ""

    def takes_symbols(self, column: int) -> bool:
        return self._columns[column][0].sort in _SYMBOLIC

    def column_title(self, column: int) -> str:
        if column >= len(self._columns):
            return ""
        field, (_, *reel) = self._columns[column]
        return tr("Reel {n}", n=int(reel[0]) + 1) if reel else key_title(field.name)

    def place_of(self, path: KeyPath) -> Place | None:
        row, *steps = self._steps_inside(path) or [None]
        if not isinstance(row, int):
            return None
        fits = (at for at, (_, own) in enumerate(self._columns) if all(map(eq, own, steps)))
        return row, next(fits, 0)

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        records, symbols = dict(enumerate(self._records)), self.bench.draft.symbols
        needed = [field for field in self.field.fields if field.is_required]
        for (row, column), text in cells.items():
            if column < self.columns and (row in records or text.strip()):
                field, steps = self._columns[column]
                record = records.get(row, new_record(needed, [ANY_SYMBOL], self._reels))
                value = value_of(text, Sort.SYMBOLS if steps[1:] else field.sort, symbols)
                if steps[1:]:
                    match = fitted(list_at(record, steps[:1]), self._reels, ANY_SYMBOL)
                    record, value = with_value(record, steps[:1], match), value or ANY_SYMBOL
                records[row] = with_value(record, steps, value)
        columns = range(self.columns)
        kept = (
            own for row, own in records.items() if any(cells.get((row, c), "-") for c in columns)
        )
        return self._put(keys, [*kept])
