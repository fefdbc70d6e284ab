"""Lucky Sevens, the default machine: three reels of six symbols."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random

from luckyqt import LineRule, Pay, Paytable, Reel, Rule, SymbolArt, hookimpl, tr

_FOLDER = Path(__file__).parent
# An unseeded game needs the same strips at every start, or its statistics could not carry on.
_USUAL_LAYOUT = 10


class Symbol(Enum):
    """Each symbol, with what three of it pay for each credit bet."""

    seven = 12
    watermelon = 10
    orange = 8
    plum = 6
    lemon = 4
    cherry = 2


@dataclass(frozen=True)
class Alike(LineRule):
    kind = "alike"
    original_keys = ("values",)

    values: dict[str, int]

    def pay(self, line: tuple[str, ...]) -> Pay | None:
        if len({*line}) == len(line):
            return None
        symbol = max(line, key=line.count)
        reels = [reel for reel, shown in enumerate(line) if shown == symbol]
        value = self.values.get(symbol, 0)
        return Pay(value if len(reels) > 2 else value // 2, reels=reels)

    def describe(self) -> str:
        return tr("Three alike pay the symbol’s value. Two alike, on any two reels, pay half.")

    def named_symbols(self) -> Iterable[str]:
        return self.values


def _shuffled_reel(seed: int) -> Reel:
    names = [symbol.name for symbol in Symbol]
    Random(seed).shuffle(names)
    return Reel(names)


@hookimpl
def luckyqt_paytables(seed: int | None) -> list[Paytable | Path]:
    first_seed = _USUAL_LAYOUT if seed is None else seed
    lucky_sevens = Paytable(
        id="lucky-sevens",
        name="Lucky Sevens",
        description="The generous classic. Stop each reel yourself, and match two or three.",
        reels=[_shuffled_reel(first_seed + reel) for reel in range(3)],
        rules=[Alike({symbol.name: symbol.value for symbol in Symbol})],
        symbols={s.name: SymbolArt(image=_FOLDER / "art" / f"{s.name}.svg") for s in Symbol},
    )
    return [lucky_sevens, _FOLDER / "lucky-sevens-house.toml"]


@hookimpl
def luckyqt_rule_kinds() -> list[type[Rule]]:
    return [Alike]
