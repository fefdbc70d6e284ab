"""Small format-2 games with any mix of keys, as the plain data of their files."""

from functools import cache
from pathlib import Path

import tomlkit

from luckyqt.formats.document import Document
from luckyqt.formats.loading.paytable_file import load_document
from luckyqt_standard_features import luckyqt_feature_kinds
from luckyqt_standard_rules import luckyqt_rule_kinds

SYMBOLS = [*"abcwvsm"]
FEATURE_KINDS = {kind.kind: kind for kind in luckyqt_feature_kinds()}


def paytable_of(game):
    """From a file's text, or its data."""
    return _loaded(game if isinstance(game, str) else tomlkit.dumps(game))


@cache
def _loaded(text):
    rule_kinds = {kind.kind: kind for kind in luckyqt_rule_kinds()}
    document = Document(Path("game.toml"), text.encode())
    return load_document(document, rule_kinds, feature_kinds=FEATURE_KINDS).paytable


class RandomGame:
    def __init__(self, random):
        self.random, self.tables = random, 0
        self.width, self.rows = random.randint(2, 4), random.randint(1, 4)

    def game(self):
        pick, between = self.random.choice, self.random.randint
        kinds = self.random.choices([*FEATURE_KINDS], k=between(1, 5))
        game = {
            "format": 2,
            "rows": self.rows,
            "cost": between(1, 4),
            "reels": self.strips(),
            "paylines": [[between(0, self.rows - 1) for _ in range(self.width)] for _ in range(3)],
            **self.some(max_win=between(3, 200)),
            "rules": [self.part(pick(["lines", "ways", "anywhere", "clusters"])) for _ in "12"],
            "features": [self.part(kind) for kind in kinds],
        }
        game["rules"].insert(between(0, 2), self.part("scatter"))
        if between(0, 4):
            game["free_spins"] = self.free_spins()
        return game

    def some(self, **keys):
        return {key: value for key, value in keys.items() if self.random.random() < 0.5}

    def strips(self):
        stops = (SYMBOLS + self.random.choices("aabbcw", k=5) for _ in range(self.width))
        return [self.random.sample(strip, len(strip)) for strip in stops]

    def by_count(self, least, most):
        return {str(n): self.random.randint(0, most) for n in range(least, least + 3)}

    def draw(self, entries):
        """No two have the same weights, and so each has its own stream of chance."""
        self.tables += 1
        weights = [20 + self.tables, *(self.random.randint(0, 20) for _ in entries[1:])]
        return dict(zip(map(str, entries), weights, strict=True))

    def counted(self, *symbols):
        reels = self.random.sample(range(self.width), self.random.randint(1, self.width))
        symbol = self.random.choice([symbols[0], [*symbols]])
        return {"symbol": symbol, **self.some(on_reels=reels, count="reels")}

    def match(self):
        return ["a", *self.random.choices(["*", "a", ["a", "w", "b"]], k=self.width - 1)]

    def free_spins(self):
        keys = {**self.counted("s", "m"), "awards": self.by_count(1, 3), "retrigger": False}
        keys["buy"] = {"price": 10, "spins": 4}
        if self.random.random() < 0.4:
            keys |= {"retrigger": True, "retrigger_awards": {str(self.width + 1): 1}}
        return keys | self.some(multiplier=3, reels=self.strips())

    def part(self, kind):
        pick = self.random.choice
        during = {"during": pick(["paid", "free"])} if self.random.random() < 0.3 else {}
        return {"kind": kind, **during, **self.keys(kind)}

    def keys(self, kind):
        pick, between, some = self.random.choice, self.random.randint, self.some
        least = {"anywhere": self.width * self.rows // 2 + 2, "clusters": 4}.get(kind, 3)
        pays = {"pays": {s: self.by_count(min(least, self.width * self.rows), 9) for s in "abw"}}
        wilds = {"wild": pick(["w", ["w", "v"], ["v", "w"]])}
        boosts = some(wild_multiplier=pick([2, {"w": 3}]))
        each = pick(["spin", "window", "round"])
        match kind:
            case "lines":
                return (
                    pays | wilds | boosts | some(direction="both", combine=pick(["sum", "product"]))
                )
            case "ways":
                return pays | wilds | boosts
            case "anywhere" | "clusters":
                return pays | some(**wilds)
            case "scatter":
                return (
                    self.counted("s", "c") | {"pays": self.by_count(2, 5)} | some(times_cost=False)
                )
            case "mystery":
                keys = {"symbol": pick("mmv"), "draw": self.draw(self.random.sample("abwsv", 3))}
                return keys | some(each=pick(["reel", "cell"]))
            case "sticky":
                return self.counted("w", "c")
            case "expand":
                reach = some(**{side: between(0, 2) for side in ("left", "right", "up", "down")})
                return self.counted("v", "m") | some(becomes=pick("wb"), reach=reach, spares=["s"])
            case "cascade":
                return some(multipliers=[1, 2, 4, 7], carry=True, scatters_stay=True)
            case "multiplier" if between(0, 1):
                return {"draw": self.draw([1, 2, 5]), "each": each}
            case "multiplier":
                combine = pick(["sum", "product", "largest"])
                return {"symbols": {"v": 2, "m": 3}, "each": each, "combine": combine}
            case "bonus" if between(0, 1):
                return {"match": self.match(), "draw": self.draw([0, 7, 30])}
            case "bonus":
                keys = {"awards": self.by_count(2, 2), "draw": self.draw([4, 9])}
                return self.counted("m", "s") | keys
            case "chosen_symbol":
                return {"pays": {symbol: self.by_count(2, 6) for symbol in "abc"}}
            case "hold_and_spin":
                keys = {"values": {"c": 2, "v": 5}, "at_least": 2, "draw": self.draw([*"-cv"])}
                return keys | some(respins=between(1, 2), full=50)
        self.tables += 1
        keys = {"name": f"Pot {self.tables}", "match": self.match(), "credits": 101}
        return keys | some(min_bet=2, grows=1.5)
