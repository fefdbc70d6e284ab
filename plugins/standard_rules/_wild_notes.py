"""What a player is told about each wild of a rule."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from luckyqt import Note, Paytable, tr

from ._counts import ByCount
from ._wilds import Wild, wilds_of


def wild_notes(
    paytable: Paytable,
    pays: Mapping[str, ByCount],
    wild: Wild,
    more: Callable[[str], Iterable[str]] = lambda _: (),
) -> Iterator[Note]:
    """`more` gives the rule's own sentences about one wild."""
    wilds = wilds_of(wild)
    paying = [symbol for symbol in pays if symbol not in wilds]
    for name in wilds:
        yield Note(" ".join([_stands_in(paytable, name, paying), *more(name)]), tr("Wild"), [name])


def _stands_in(paytable: Paytable, wild: str, paying: list[str]) -> str:
    """Lists the symbols that it serves or those that it does not, whichever are fewer."""
    label, served = paytable.label(wild), _served_by(paytable, wild)
    others = [symbol for symbol in paytable.symbols if symbol not in served]
    if not others:
        return tr("{wild} stands in for any symbol.", wild=label)
    if 0 < len(paying) < len(others):
        return tr("{wild} stands in for {symbols}.", wild=label, symbols=paytable.label(*paying))
    symbols = paytable.label(*others)
    return tr("{wild} stands in for any symbol except {symbols}.", wild=label, symbols=symbols)


def _served_by(paytable: Paytable, wild: str) -> set[str]:
    """Another rule may have the same wild, and a scatter or the free spins may count it too."""
    sets = [{*rule.named_symbols()} for rule in paytable.rules]
    if free := paytable.free_spins:
        sets.append({free.symbol, *free.other_symbols})
    return {symbol for symbols in sets if wild in symbols for symbol in symbols}
