"""What comes into a draft whole: an import, tuned strips, or new names for its pictures."""

from collections.abc import Mapping

from luckyqt.drafts.fields import Kinds, Sort
from luckyqt.drafts.parts import FREE_SPINS, new_free_spins, part_tables
from luckyqt.drafts.strips import Strip, has_own_free_strips, strips_in, with_strips
from luckyqt.drafts.symbols import symbols_in, unused_symbols, without_symbol
from luckyqt.drafts.window_size import reels_in, rows_in, with_strips_across
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.formats.file_keys import pictures_named
from luckyqt.formats.importing.parts import Imported, Shape
from luckyqt.formats.keys import Keys, list_at, table_at, value_at, with_value
from luckyqt.language import tr


def shape_of(keys: Keys) -> Shape:
    base, free = ((*(len(s.symbols) for s in strips_in(keys, free)),) for free in (False, True))
    return Shape(
        symbols=(*symbols_in(keys),),
        lengths=base,
        rows=(rows_in(keys),) * reels_in(keys),
        free_lengths=free if has_own_free_strips(keys) else (),
    )


def with_imported(keys: Keys, kinds: Kinds, imported: Imported) -> Keys:
    if (imported.free_reels or imported.free_weights) and "free_spins" not in keys:
        keys = with_value(keys, FREE_SPINS, new_free_spins(keys, kinds, symbols_in(keys)))
    for free, reels, weights in (
        (False, imported.reels, imported.weights),
        (True, imported.free_reels, imported.free_weights),
    ):
        if reels:
            keys = with_strips_across(keys, kinds, [*map(Strip.even, reels)], free)
        if weights:
            symbols = [strip.symbols for strip in strips_in(keys, free)]
            if [*map(len, symbols)] != [*map(len, weights)]:
                raise LuckyQtError(tr("These weights do not have the shape of the strips."))
            keys = with_strips(keys, [*map(Strip, symbols, weights)], free)
    if imported.paylines:
        keys = with_value(keys, ("paylines",), imported.paylines)
    if imported.pays:
        keys = _with_pays(keys, kinds, pays_as_keys(imported.pays))
        keys = _with_symbols_of_the_pays(keys, kinds, [*imported.pays])
    return keys


def pays_as_keys(pays: Mapping[str, Mapping[int, int]]) -> dict[str, dict[str, int]]:
    return {name: {str(count): pay for count, pay in row.items()} for name, row in pays.items()}


def _with_pays(keys: Keys, kinds: Kinds, pays: dict[str, dict[str, int]]) -> Keys:
    """A scatter's row goes to its own rule, and the rest to the first that has a grid of pays."""
    grids = []
    for path, fields in part_tables(keys, kinds):
        symbol = str(value_at(keys, (*path, "symbol")))
        for field in fields if path[0] == "rules" else ():
            if field.sort is Sort.PAYS:
                grids.append((*path, field.name))
            elif field.sort is Sort.BY_COUNT and field.name == "pays" and symbol in pays:
                keys = with_value(keys, (*path, "pays"), pays.pop(symbol))
    if not pays:
        return keys
    if grids:
        return with_value(keys, grids[0], pays)
    rule = {"kind": "lines", "pays": pays}
    return with_value(keys, ("rules", len(list_at(keys, ("rules",)))), rule)


def _with_symbols_of_the_pays(keys: Keys, kinds: Kinds, paid: list[str]) -> Keys:
    """New symbols are listed as the table has them, and those that they have replaced go."""
    entries, symbols = table_at(keys, ("symbols",)), symbols_in(keys)
    paid = [name for name in paid if name in symbols]
    if not entries or all(name in entries for name in paid):
        return keys
    rest = with_value(keys, ("symbols",), None)
    gone = {s for s in unused_symbols(keys, kinds) if without_symbol(rest, kinds, s) == rest}
    listed = {name: entries.get(name, {}) for name in (*paid, *entries) if name not in gone}
    return with_value(keys, ("symbols",), listed)


def with_tuned_strips(keys: Keys, tuned: Paytable) -> Keys:
    free_reels = tuned.free_spins.reels if tuned.free_spins else ()
    for free, reels in ((False, tuned.reels), (True, free_reels)):
        if reels:
            keys = with_strips(keys, [Strip([*r.symbols], [*r.weights]) for r in reels], free)
    return keys


def with_pictures_renamed(keys: Keys, new_names: Mapping[str, str]) -> Keys:
    for path, name in pictures_named(keys).items():
        keys = with_value(keys, path, new_names[name]) if name in new_names else keys
    return keys
