"""The odds by one solver alone, and random games that are small enough for several."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

from helpers.random_games import FEATURE_KINDS, SYMBOLS, RandomGame, paytable_of
from luckyqt import PaytableError
from luckyqt.engine.paytable import parts_of
from luckyqt.engine.rules import kind_of
from luckyqt.odds import analysis
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.sampling import estimate
from luckyqt.odds.solvers import automata, every_draw, falls
from luckyqt.odds.wager import wager_on

SOLVERS = {"automata": automata.solve, "falls": falls.solve, "every draw": every_draw.solve}
RULE_KINDS = ["lines", "patterns", "ways", "anywhere", "clusters"]
_AMPLE_SECONDS = 1_024


def stages(solve, paytable, wager):
    """All that a solver yields before it stops."""
    found = []
    with suppress(OverBudgetError):
        for facts in solve(paytable, wager, Budget()):
            found.append(facts)
    return found


def sample_only(monkeypatch, rounds):
    """Any sample has so many rounds, and the same ones, however slow the machine."""
    for name in ("_FEWEST_SECONDS", "_USUAL_SECONDS", "_DETAIL_SECONDS"):
        monkeypatch.setattr(estimate, name, _AMPLE_SECONDS)
    monkeypatch.setattr(estimate, "ROUNDS_A_SECOND", rounds / _AMPLE_SECONDS)
    monkeypatch.setattr(estimate, "DETAIL_ROUNDS", rounds)


def without_solvers(monkeypatch):
    monkeypatch.setattr(analysis, "_solvers", lambda has_return: ())


def numbers_in(facts, paytable):
    """Each group of figures that is known, as a number for each name. What is 0 is left out.

    How several multipliers share their gain depends on the order in which a solver applies them,
    so they count as one. Hold and spin names a full window apart only where it is played.
    """
    names = ("trigger", "free_spins", "hit", "variance", "profit")
    groups = {name: {"": vars(facts)[name]} for name in names if vars(facts)[name] is not None}
    kinds = [*map(kind_of, parts_of(paytable)), "max_win"]
    factors = {part for part, kind in enumerate(kinds) if kind in ("multiplier", "cascade")}
    for part, rows in facts.credits.items():
        if part not in factors or factors <= facts.credits.keys():
            own = groups.setdefault(("credits", "factors" if part in factors else part), Counter())
            is_one_row = part in factors or kinds[part] == "hold_and_spin"
            for (free, row), credits in rows.items():
                own[free, "" if is_one_row else row.name] += credits
    for part, rows in facts.times.items():
        if part not in factors and kinds[part] != "hold_and_spin":
            groups["times", part] = rows
    if facts.changes is not None:
        groups["changes"] = {(key, n): own[n] for key, own in facts.changes.items() for n in (0, 1)}
    if facts.wins:
        groups["wins"] = {win: chance.value for win, chance in facts.wins}
    for name, top in {"top": facts.top, "max": facts.shape and facts.shape.max_win}.items():
        groups |= {name: {"credits": top.credits, "chance": top.chance.value}} if top else {}
    return {name: {k: float(n) for k, n in own.items() if n} for name, own in groups.items()}


class SmallGame(RandomGame):
    """On few and short reels, which may have weights."""

    def __init__(self, random, widths, rows):
        super().__init__(random)
        self.width, self.rows = random.choice(widths), random.choice(rows)

    def game(self):
        chance, game = self.random.random, super().game()
        game["features"] = game["features"][:3]
        game["rules"][self.random.randrange(3)] = self.part(self.random.choice(RULE_KINDS))
        game.pop("max_win", None)
        if chance() < (0.2 if "free_spins" in game else 0.6):
            game["max_win"] = self.random.randint(2, 30)
        if free := game.get("free_spins"):
            free["buy"]["spins"] = 2
            free["awards"] = {"1": self.random.randint(0, 1), "2": 2}
            if free["retrigger"]:
                free["retrigger_awards"] = {"2": 1}
        if chance() < 0.1 and "reels" not in (free or {}):
            game["result_patterns"] = [
                [self.random.randrange(len(strip)) for strip in game["reels"]] for _ in range(6)
            ]
            return game
        for keys in (game, free or {}):
            if "reels" in keys and chance() < 0.5:
                weights = (self.random.choices([0, 1, 2, 9], k=len(s) - 1) for s in keys["reels"])
                keys["weights"] = [[3, *own] for own in weights]
        return game

    def strips(self):
        stops = SYMBOLS + self.random.choices("aabws", k=2 * self.width)
        self.random.shuffle(stops)
        return [stops[reel :: self.width] for reel in range(self.width)]

    def part(self, kind):
        """With fewer clusters, as one such rule keeps the automata out."""
        is_swapped = kind == "clusters" and self.random.random() < 0.6
        return super().part("lines" if is_swapped else kind)

    def keys(self, kind):
        if kind == "patterns":
            patterns = [{"match": self.match(), "pay": pay} for pay in (9, 4)]
            return {"patterns": patterns}
        keys = super().keys(kind)
        if kind in ("lines", "ways"):
            keys["pays"] = {symbol: self.by_count(min(3, self.width), 9) for symbol in "abw"}
        return keys | (self.some(direction="anywhere") if kind == "lines" else {})


def small_game(seed, widths=(2, 3), rows=(1, 2), kinds=FEATURE_KINDS):
    """The data of a file that loads, with features of those kinds, and a wager on it."""
    random = Random(seed)
    while True:
        game = SmallGame(random, widths, rows).game()
        game["features"] = [keys for keys in game["features"] if keys["kind"] in kinds]
        with suppress(PaytableError):
            bought = "free_spins" in game and random.random() < 0.35
            return game, wager_on(paytable_of(game), random.randint(1, 3), bought)


class _Path:
    """Follows one path of draws, and lists the paths that branch off it."""

    def __init__(self, taken, waiting):
        self.taken, self.waiting, self.chance, self.depth = taken, waiting, Fraction(1), 0

    def draw(self, weights):
        if self.depth == len(self.taken):
            first, *others = (index for index, weight in enumerate(weights) if weight)
            self.waiting += ([*self.taken, other] for other in others)
            self.taken.append(first)
            if self.depth > 40:
                raise OverBudgetError
        index, self.depth = self.taken[self.depth], self.depth + 1
        self.chance *= Fraction(weights[index], sum(weights))
        return index


def by_every_path(play, most_paths):
    """The chance of each thing that `play` gives from a source of draws, if its paths are few."""
    chances, waiting = Counter(), [[]]
    with suppress(OverBudgetError):
        for _ in range(most_paths):
            path = _Path(waiting.pop(), waiting)
            result = play(path)
            chances[result] += path.chance
            if not waiting:
                return chances
    return None
