"""The `Paytable` class."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from inspect import signature
from itertools import islice
from pathlib import Path
from typing import Final

from luckyqt.engine import limits
from luckyqt.engine.errors import MAX_PROBLEMS, Problem, refuse
from luckyqt.engine.features import Feature, Jackpot
from luckyqt.engine.limits import is_whole, listed, size_problems, whole_problems
from luckyqt.engine.paytable import part_checks, validation
from luckyqt.engine.paytable.appearance import SymbolArt, Theme
from luckyqt.engine.paytable.fingerprint import PartFacts, digest, earlier_part_facts, part_facts
from luckyqt.engine.paytable.free_spins import Buy, FreeSpins
from luckyqt.engine.paytable.lineup import During, Lineup, When, unwrapped
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import LineRule, WindowRule
from luckyqt.language import tr


class Paytable:
    """A machine's definition. The arguments are the keys of a paytable file, with their defaults.

    Invariants: a paytable never changes, and is within the limits of the format. `symbols` has
    an entry with a label for every symbol that is on a reel or that a feature brings.
    """

    def __init__(
        self,
        *,
        id: str,
        reels: Iterable[Reel | Iterable[str]],
        rules: Iterable[LineRule | WindowRule | During[LineRule | WindowRule]],
        name: str = "",
        description: str = "",
        cabinet: str = "reels",
        rows: int = 1,
        paylines: Iterable[Iterable[int]] | None = None,
        cost: int | None = None,
        max_bet: int = 3,
        starting_credits: int | None = None,
        result_patterns: Iterable[Iterable[int]] = (),
        symbols: Mapping[str, SymbolArt] | None = None,
        free_spins: FreeSpins | None = None,
        theme: Theme | None = None,
        features: Iterable[Feature | During[Feature]] = (),
        max_win: int | None = None,
    ) -> None:
        """Precondition: the arguments meet the invariants, else `PaytableError` names the keys."""
        refuse(validation.type_problems(symbols, free_spins, theme))
        self.id: Final = id
        self.name: Final = name or id
        self.description: Final = description
        self.cabinet: Final = cabinet
        self.reels: Final = tuple(
            reel if isinstance(reel, Reel) else Reel(reel) for reel in listed(("reels",), reels)
        )
        rules, features = listed(("rules",), rules), listed(("features",), features)
        self.rules: Final[tuple[LineRule | WindowRule, ...]] = unwrapped(rules)
        self.features: Final[tuple[Feature, ...]] = unwrapped(features)
        self._during = [p.when if isinstance(p, During) else None for p in (*rules, *features)]
        self.max_win: Final = max_win
        self.rows: Final = rows
        middle = [[rows // 2 if is_whole(rows) else 0] * len(self.reels)]
        self.paylines: Final = _lists("paylines", middle if paylines is None else paylines)
        self.cost: Final = len(self.paylines) if cost is None else cost
        self.max_bet: Final = max_bet
        ten_bets = 10 * self.cost if is_whole(self.cost) else 0
        self.starting_credits: Final = ten_bets if starting_credits is None else starting_credits
        self.result_patterns: Final = _lists("result_patterns", result_patterns)
        self.free_spins: Final = free_spins
        self.free_reels: Final = tuple((free_spins and free_spins.reels) or self.reels)
        self.theme: Final = theme or Theme()
        art = dict(symbols or {})
        names = [name for reel in self.reels + self.free_reels for name in reel.symbols]
        names += part_checks.brought_symbols(self.features)
        self.symbols: Final[Mapping[str, SymbolArt]] = {
            name: _labelled(name, art.get(name, SymbolArt())) for name in dict.fromkeys(names)
        }
        self._lineups = [Lineup(parts_of(self), self._during, free) for free in (False, True)]
        refuse(_problems(self))
        self._jackpots = {meter.name: meter for part in self.features for meter in part.jackpots()}

    def __repr__(self) -> str:
        return f"<Paytable {self.id}>"

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that decides the odds, and of nothing that only changes the look."""
        return _fingerprint(self, part_facts(parts_of(self)))

    def label(self, *symbols: str) -> str:
        """What players call these symbols, for a sentence: “Bell”, or “Bell” or “Star”."""
        *others, last = [tr("“{name}”", name=self.symbols[name].label) for name in symbols]
        return tr("{some} or {last}", some=", ".join(others), last=last) if others else last


def parts_of(paytable: Paytable) -> tuple[LineRule | WindowRule | Feature, ...]:
    """In the order of `Win.rule`."""
    return (*paytable.rules, *paytable.features)


def during_of(paytable: Paytable, part: int) -> When | None:
    return paytable._during[part]


def lineup_of(paytable: Paytable, free: bool) -> Lineup:
    return paytable._lineups[free]


def jackpots_of(paytable: Paytable) -> Mapping[str, Jackpot]:
    return paytable._jackpots


def buy_of(paytable: Paytable) -> Buy | None:
    return paytable.free_spins.buy if paytable.free_spins else None


def cap_of(paytable: Paytable) -> int | None:
    """`max_win` in credits for each unit bet."""
    return None if paytable.max_win is None else paytable.max_win * paytable.cost


def with_reels(paytable: Paytable, base: Sequence[Reel], free: Sequence[Reel]) -> Paytable:
    """The same on other strips. With no `free` ones, the free spins use the base reels."""
    keys = {key: getattr(paytable, key) for key in signature(Paytable).parameters}
    parts = [
        During(when, part) if when else part
        for when, part in zip(paytable._during, parts_of(paytable), strict=True)
    ]
    keys["rules"], keys["features"] = parts[: len(paytable.rules)], parts[len(paytable.rules) :]
    keys["free_spins"] = paytable.free_spins and replace(paytable.free_spins, reels=free)
    keys["reels"] = base
    return Paytable(**keys)


def earlier_fingerprints(paytable: Paytable) -> Iterator[str]:
    """Those that `paytable` may have had before a plugin gave its kinds more keys."""
    return (_fingerprint(paytable, parts) for parts in earlier_part_facts(parts_of(paytable)))


def _fingerprint(paytable: Paytable, parts: PartFacts) -> str:
    free = paytable.free_spins
    # These four are release 1.0's. Append a newer key only while it differs from its default.
    facts: list[object] = [
        [(reel.symbols, reel.weights) for reel in paytable.reels + paytable.free_reels],
        [paytable.rows, paytable.paylines, paytable.cost, paytable.result_patterns],
        parts,
        free and [free.symbol, free.awards, free.multiplier, free.retrigger],
    ]
    newer: dict[str, object] = {
        "features": len(paytable.features),
        "during": any(paytable._during) and paytable._during,
        "max_win": paytable.max_win,
    }
    if free:
        keys = ("other_symbols", "on_reels", "buy")
        newer["retrigger_awards"] = free.retrigger_awards is not None and [free.retrigger_awards]
        newer |= {key: getattr(free, key) for key in keys} | {"by_reels": free.count == "reels"}
    return digest(facts + [fact for fact in newer.items() if fact[1]])


def _problems(paytable: Paytable) -> Iterator[Problem]:
    texts = ("id", "name", "description", "cabinet")
    yield from validation.text_problems(**{key: getattr(paytable, key) for key in texts})
    yield from validation.theme_problems(paytable.theme)
    yield from whole_problems(("max_bet",), paytable.max_bet, 1)
    if paytable.max_win is not None:
        yield from whole_problems(("max_win",), paytable.max_win, 1, limits.MAX_AMOUNT)
    # The rest, and the code of plugins, can be judged only against a sound shape.
    if shape := list(_shape_problems(paytable)):
        yield from shape
        return
    reels, free, patterns = paytable.reels, paytable.free_spins, paytable.result_patterns
    yield from whole_problems(("starting_credits",), paytable.starting_credits, 0)
    yield from part_checks.rule_problems(paytable)
    yield from part_checks.feature_problems(paytable)
    bad_patterns = list(islice(validation.pattern_problems(patterns, reels, free), MAX_PROBLEMS))
    yield from bad_patterns
    if free:
        yield from validation.free_spin_problems(free, len(reels), paytable.symbols)
        # A cap ends free spins that would not end by themselves.
        if not bad_patterns and paytable.max_win is None:
            free_reels, rows = paytable.free_reels, paytable.rows
            yield from validation.runaway_problems(free, free_reels, rows, patterns)


def _shape_problems(paytable: Paytable) -> Iterator[Problem]:
    window = [
        *size_problems(("reels",), paytable.reels, limits.MAX_REELS),
        *whole_problems(("rows",), paytable.rows, 1, limits.MAX_ROWS),
    ]
    lines = window or [
        *validation.payline_problems(paytable.paylines, len(paytable.reels), paytable.rows)
    ]
    yield from lines
    if paytable.reels:
        yield from size_problems(("symbols",), paytable.symbols, limits.MAX_SYMBOLS)
    if not lines:  # The cost may have come from the paylines.
        yield from whole_problems(("cost",), paytable.cost, 1, limits.MAX_AMOUNT)


def _lists(key: str, lists: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(listed((key, index), items) for index, items in enumerate(listed((key,), lists)))


def _labelled(name: str, art: SymbolArt) -> SymbolArt:
    return SymbolArt(str(art.label or name), art.image and Path(art.image))
