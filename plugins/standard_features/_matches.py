"""The `match` key: for each reel a symbol, a list of symbols or "*", to find on the paylines."""

from collections.abc import Iterator

from luckyqt import Paytable, Window, tr

from ._checks import Checks

Match = list[str | list[str]]
Cells = list[tuple[int, int]]


def matching_lines(match: Match, window: Window, paytable: Paytable) -> Iterator[Cells]:
    """For each payline that fits, its cells on the reels that matter."""
    wanted = _wanted(match).items()
    if any({*symbols}.isdisjoint(window.columns[reel]) for reel, symbols in wanted):
        return
    for rows in paytable.paylines:
        if all(window.columns[reel][rows[reel]] in symbols for reel, symbols in wanted):
            yield [(reel, rows[reel]) for reel, _ in wanted]


def fitting_symbols(match: Match) -> list[list[str]]:
    return [_wanted(match).get(reel, []) for reel in range(len(match))]


def symbols_in(match: Match) -> list[str]:
    return [*dict.fromkeys(symbol for symbols in _wanted(match).values() for symbol in symbols)]


def in_words(match: Match, paytable: Paytable) -> str:
    wanted = _wanted(match)
    if len(wanted) == len(match) and all(symbols == wanted[0] for symbols in wanted.values()):
        return f"{len(match)} × {paytable.label(*wanted[0])}"
    return ", ".join(
        paytable.label(*wanted[reel]) if reel in wanted else tr("anything")
        for reel in range(len(match))
    )


def check_match(match: Match, paytable: Paytable, checks: Checks) -> None:
    if len(match) != len(paytable.reels) or not all(match):
        checks.add(tr("needs an entry for each reel, {n} in all.", n=len(paytable.reels)), "match")


def _wanted(match: Match) -> dict[int, list[str]]:
    return {
        reel: [entry] if isinstance(entry, str) else entry
        for reel, entry in enumerate(match)
        if entry != "*"
    }
