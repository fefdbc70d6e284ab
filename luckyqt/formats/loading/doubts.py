"""What a file is allowed to say, but is likely not to mean."""

from collections.abc import Collection, Iterator

from luckyqt.engine.errors import Problem, did_you_mean, under
from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable, during_of, lineup_of, parts_of
from luckyqt.engine.prizes import prizes_of
from luckyqt.engine.wins import guarded
from luckyqt.language import tr


def doubts(paytable: Paytable, named: set[str], with_art: Collection[str]) -> Iterator[object]:
    """`named` are all the symbols that the keys mention, and `with_art` those under [symbols]."""
    yield from _likely_typos(paytable, named)
    yield from _idle_parts(paytable)
    for index, feature in enumerate(paytable.features):
        yield from under(("features", index), _of_feature(paytable, feature, with_art))


def _of_feature(
    paytable: Paytable, feature: Feature, with_art: Collection[str]
) -> Iterator[Problem]:
    yield from guarded(feature, lambda: [*feature.doubts(paytable)])
    known = {symbol for reel in paytable.reels + paytable.free_reels for symbol in reel.symbols}
    known.update(with_art, *(prize.symbols for prize in prizes_of(paytable, feature)))
    known.update(*(part.named_symbols() for part in parts_of(paytable) if part is not feature))
    for symbol in sorted({*feature.brought_symbols()} - known):
        cause = tr("it brings “{symbol}”, which nothing else names.", symbol=symbol)
        yield Problem((), cause + did_you_mean(symbol, known))


def _likely_typos(paytable: Paytable, named: set[str]) -> Iterator[str]:
    for symbol in paytable.symbols:
        if symbol not in named:
            yield tr(
                "“{symbol}” is on a reel, but no rule or [symbols] entry names it.", symbol=symbol
            ) + did_you_mean(symbol, named)
    for symbol in sorted(named - paytable.symbols.keys()):
        cause = tr("is on no reel.") + did_you_mean(symbol, paytable.symbols)
        yield str(Problem(("symbols", symbol), cause))


def _idle_parts(paytable: Paytable) -> Iterator[Problem]:
    playing = {i for free in {False, bool(paytable.free_spins)} for i in _indices(paytable, free)}
    for index in range(len(parts_of(paytable))):
        if index not in playing:
            cause = tr("never applies: an earlier feature of its kind always does.")
            if during_of(paytable, index) == "free" and not paytable.free_spins:
                cause = tr("never applies: it is for free spins, and there is no [free_spins].")
            feature = index - len(paytable.rules)
            yield Problem(("rules", index) if feature < 0 else ("features", feature), cause)


def _indices(paytable: Paytable, free: bool) -> list[int]:
    lineup = lineup_of(paytable, free)
    return [index for index, _ in (*lineup.rules, *lineup.features)]
