"""The pays and notes to show, taken from the rules and features that really pay."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import product
from math import prod
from pathlib import Path

from luckyqt.engine.errors import RuleError
from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.paytable.translated import own_words
from luckyqt.engine.rules import LineRule, Note, Part, Prize, run_name
from luckyqt.engine.wins import guarded, line_pays, whole_answer
from luckyqt.language import language_in_use, tr

_MAX_LINES_TRIED = 20_000


def prizes_of(paytable: Paytable, rule: Part) -> list[Prize]:
    """A part's own list of prizes or, for a line rule without one, what it is seen to pay."""

    def stated() -> list[Prize] | None:
        prizes = rule.prizes(paytable)
        return None if prizes is None else [Prize(p.name, p.credits, p.symbols) for p in prizes]

    prizes = guarded(rule, stated)
    if prizes is not None or not isinstance(rule, LineRule):
        return prizes or []
    found: dict[tuple[str, int], Prize] = {}
    for line in _lines_to_try(paytable):
        # A line on which the rule fails pays nothing, and is reported when it comes up.
        with suppress(RuleError):
            for name, credits, reels, _ in line_pays(rule, line):
                example = tuple(line[reel] for reel in reels)
                found.setdefault((name, credits), Prize(name, credits, example))
    return sorted(found.values(), key=lambda prize: -prize.credits)


def shown_name(paytable: Paytable, name: str) -> str:
    """What the player calls a win, prize, effect or jackpot. Its `name` is English everywhere."""
    return _shown_names(paytable, language_in_use()).get(name) or own_words(paytable, name)


def listed_name(paytable: Paytable, name: str) -> str:
    """The same for a table of odds, where a run keeps its symbol's name, as the strips do."""
    count, _, symbol = name.partition(" × ")
    return name if count.isdigit() and symbol in paytable.symbols else shown_name(paytable, name)


@lru_cache(2)
def _shown_names(paytable: Paytable, language: str) -> dict[str, str]:
    def stated(feature: Feature) -> dict[str, str]:
        return {name: str(words) for name, words in feature.shown_names(paytable).items()}

    names = {
        run_name(symbol, n): tr("{n} × {symbol}", n=n, symbol=art.label)
        for symbol, art in paytable.symbols.items()
        for n in range(1, len(paytable.reels) * paytable.rows + 1)
    }
    for feature in paytable.features:
        names |= guarded(feature, partial(stated, feature))
    return names


def notes_of(paytable: Paytable, part: Part) -> list[Note]:
    """What a part tells players, as text that is safe to show."""

    def plain(note: Note) -> Note:
        symbols = tuple(symbol for symbol in note.symbols if symbol in paytable.symbols)
        title = own_words(paytable, str(note.title))
        return Note(str(note.text), title, symbols, note.image and Path(note.image))

    def stated() -> list[Note]:
        return [*map(plain, part.help_notes(paytable))]

    return [note for note in guarded(part, stated) if note.text]


def ladder_of(feature: Feature) -> tuple[int, ...]:
    return guarded(feature, lambda: tuple(map(whole_answer, feature.ladder())))


def rare_lines_of(feature: Feature) -> list[list[set[str]]]:
    return guarded(feature, lambda: [[*map(set, line)] for line in feature.rare_lines()])


def badges_of(paytable: Paytable, bet: int) -> dict[str, str]:
    """With no bet, those of a bet of one."""

    def stated(feature: Feature) -> dict[str, str]:
        return {str(symbol): str(text) for symbol, text in feature.badges(max(1, bet)).items()}

    answers = [guarded(feature, partial(stated, feature)) for feature in paytable.features]
    return {symbol: text for badges in answers for symbol, text in badges.items()}


def require_showable(paytable: Paytable) -> None:
    """Raises `RuleError` if a part fails to give what is shown of it."""
    for part in parts_of(paytable):
        guarded(part, part.describe)
        prizes_of(paytable, part)
        notes_of(paytable, part)
    for feature in paytable.features:
        ladder_of(feature)
        rare_lines_of(feature)
    badges_of(paytable, paytable.max_bet)
    _shown_names(paytable, language_in_use())


def _lines_to_try(paytable: Paytable) -> Iterable[tuple[str, ...]]:
    alphabets = [dict.fromkeys(reel.symbols) for reel in paytable.reels]
    if prod(map(len, alphabets)) <= _MAX_LINES_TRIED:
        return product(*alphabets)
    width, symbols = len(alphabets), list(paytable.symbols)
    return (
        (symbol,) * count + (filler,) * (width - count)
        for symbol, filler in product(symbols, symbols[:3])
        for count in range(1, width + 1)
    )
