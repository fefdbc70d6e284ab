"""The patterns that LuckyQt comes with. Their names are promised."""

from collections.abc import Iterable, Mapping
from functools import cache

from luckyqt.bingo.cards.patterns import Pattern, Way, drawn, moved, turned, way_of
from luckyqt.bingo.cards.variants import Variant, squares_of
from luckyqt.bingo.errors import BingoError
from luckyqt.engine.errors import did_you_mean
from luckyqt.language import looked_up, tr, tr_later


def bundled_patterns(variant: Variant) -> dict[str, Pattern]:
    """Their titles are English, as they are stored and sent. Show `pattern_title`."""
    return {pattern.name: pattern for pattern in _patterns(variant)}


def pattern_title(pattern: Pattern) -> str:
    """In the reader's language, unless the host has written it."""
    bundled = bundled_patterns(pattern.variant).get(pattern.name)
    return looked_up(pattern.title) if bundled and bundled.title == pattern.title else pattern.title


@cache
def _patterns(variant: Variant) -> list[Pattern]:
    return _for_75() if variant == 75 else _for_90()


def find_pattern(name: str, variant: Variant, own: Mapping[str, Pattern] = {}) -> Pattern:
    """Among the bundled ones and the user's `own`, which are all for 75 balls and come first."""
    known = bundled_patterns(variant) | (dict(own) if variant == 75 else {})
    if (name := name.strip()) not in known:
        missing = tr("There is no pattern “{name}” for {balls} balls.", name=name, balls=variant)
        choices = tr("Use one of: {all}.", all=", ".join(known))
        raise BingoError(f"{missing}{did_you_mean(name, known)} {choices}")
    return known[name]


def _way(rows: str) -> Way:
    return drawn(rows.split())


def _for_75() -> list[Pattern]:
    def any_of(name: str, title: str, ways: Iterable[Way], need: int = 1) -> Pattern:
        return Pattern(name, title, 75, tuple(ways), need)

    def shape(name: str, title: str, rows: str) -> Pattern:
        return any_of(name, title, [_way(rows)])

    rows, columns = moved(_way("XXXXX")), moved(_way("X X X X X"))
    diagonals = turned(_way("X.... .X... ..X.. ...X. ....X"))
    lines, stamps = [*rows, *columns, *diagonals], turned(_way("XX XX"))
    six_packs = moved(_way("XXX XXX")) + moved(_way("XX XX XX"))
    return [
        any_of("line", tr_later("Any line"), lines),
        any_of("two-lines", tr_later("Two lines"), lines, need=2),
        any_of("three-lines", tr_later("Three lines"), lines, need=3),
        shape("corners", tr_later("Four corners"), "X...X ..... ..... ..... X...X"),
        shape("x", tr_later("Letter X"), "X...X .X.X. ..X.. .X.X. X...X"),
        any_of("coverall", tr_later("Coverall"), [way_of(squares_of(75))]),
        any_of("row", tr_later("Any row"), rows),
        any_of("column", tr_later("Any column"), columns),
        any_of("diagonal", tr_later("Either diagonal"), diagonals),
        any_of("postage-stamp", tr_later("Postage stamp"), stamps),
        any_of("two-stamps", tr_later("Two stamps"), stamps, need=2),
        any_of("four-pack", tr_later("Four pack"), moved(_way("XX XX"))),
        any_of("six-pack", tr_later("Six pack"), six_packs),
        any_of("nine-pack", tr_later("Nine pack"), moved(_way("XXX XXX XXX"))),
        any_of("kite", tr_later("Kite"), turned(_way("XX... XX... ..X.. ...X. ....X"))),
        any_of("arrow", tr_later("Arrow"), turned(_way("XXX.. XX... X.X.. ...X. ....X"))),
        shape("plus", tr_later("Plus sign"), "..X.. ..X.. XXXXX ..X.. ..X.."),
        shape("small-diamond", tr_later("Small diamond"), "..... ..X.. .XXX. ..X.. ....."),
        shape("diamond", tr_later("Diamond"), "..X.. .X.X. X...X .X.X. ..X.."),
        shape("small-frame", tr_later("Small frame"), "..... .XXX. .X.X. .XXX. ....."),
        shape("frame", tr_later("Picture frame"), "XXXXX X...X X...X X...X XXXXX"),
        shape("top-and-bottom", tr_later("Top and bottom"), "XXXXX ..... ..... ..... XXXXX"),
        shape("railway", tr_later("Railway tracks"), ".X.X. .X.X. .X.X. .X.X. .X.X."),
        shape("chequers", tr_later("Chequerboard"), "X.X.X .X.X. X.X.X .X.X. X.X.X"),
        shape("pyramid", tr_later("Pyramid"), "..... ..... ..X.. .XXX. XXXXX"),
        shape("hourglass", tr_later("Hourglass"), "XXXXX .X.X. ..X.. .X.X. XXXXX"),
        shape("bow-tie", tr_later("Bow tie"), "..... XX.XX XXXXX XX.XX ....."),
        shape("heart", tr_later("Heart"), ".X.X. X.X.X X...X .X.X. ..X.."),
        shape("h", tr_later("Letter H"), "X...X X...X XXXXX X...X X...X"),
        shape("l", tr_later("Letter L"), "X.... X.... X.... X.... XXXXX"),
        shape("t", tr_later("Letter T"), "XXXXX ..X.. ..X.. ..X.. ..X.."),
        shape("z", tr_later("Letter Z"), "XXXXX ...X. ..X.. .X... XXXXX"),
    ]


def _for_90() -> list[Pattern]:
    rows = tuple(way_of((row, column) for column in range(9)) for row in range(3))
    return [
        Pattern("line", tr_later("One line"), 90, rows),
        Pattern("two-lines", tr_later("Two lines"), 90, rows, need=2),
        Pattern("coverall", tr_later("Full house"), 90, (way_of(squares_of(90)),)),
    ]
