"""Format 2 from its description, with none of LuckyQt's code. A grid is {(reel, row): symbol}."""

from collections import defaultdict
from math import inf, prod
from random import Random

JOIN = {"largest": max, "product": prod, "sum": sum}


class Streams:
    """Chance with a stream for each table of weights, so that the order of tables is no matter."""

    def __init__(self, seed):
        self._seed, self._streams = seed, {}

    def draw(self, weights):
        stream = self._streams.setdefault(key := tuple(weights), None) or Random(
            f"{self._seed}{key}"
        )
        self._streams[key] = stream
        return stream.choices(range(len(key)), key)[0]

    def next_stops(self, paytable, free):
        return [self.draw(reel.weights) for reel in (paytable.reels, paytable.free_reels)[free]]


def many(value):
    return [value] if isinstance(value, str) else list(value or ())


def looked_up(table, count):
    return next((table[str(n)] for n in range(count, 0, -1) if str(n) in table), 0)


def where(grid, symbols):
    return sorted(cell for cell in grid if grid[cell] in symbols)


def counting(keys, grid):
    cells = where(grid, many(keys["symbol"]))
    cells = [cell for cell in cells if cell[0] in keys.get("on_reels", [cell[0]])]
    return len({reel for reel, _ in cells} if keys.get("count") == "reels" else cells), cells


def worth(rule, symbol):
    table = rule.get("wild_multiplier", 1)
    if symbol not in many(rule.get("wild")):
        return 1
    return table.get(symbol, 1) if isinstance(table, dict) else table


def best_run(rule, grid, cells):
    """Of those that start at the first of `cells`."""
    wilds, symbols, options = many(rule.get("wild")), [grid[cell] for cell in cells], [(0, 0)]
    plain = [symbol for symbol in symbols if symbol not in wilds]
    for accepted, paying in ((wilds, wilds[:1]), (wilds + plain[:1], plain[:1])):
        length = [*(symbol in accepted for symbol in symbols), False].index(False)
        boosts = [
            n for s in symbols[:length] if (n := worth(rule, s)) > 1 and accepted is not wilds
        ]
        boost = JOIN[rule.get("combine", "largest")](boosts or [1])
        options += [(looked_up(rule["pays"].get(s, {}), length) * boost, length) for s in paying]
    pay, length = max(options)
    return pay, cells[:length]


def groups(grid, cells):
    label = {cell: cell for cell in cells}
    for _ in cells:
        for x, y in cells:
            around = [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            label[x, y] = min(label[cell] for cell in around if cell in label)
    return [[cell for cell in cells if label[cell] == root] for root in set(label.values())]


def wins_of(game, rule, grid):
    wilds, width = many(rule.get("wild")), len(game["reels"])
    if rule["kind"] == "scatter":
        count, cells = counting(rule, grid)
        return [(looked_up(rule["pays"], count) * game["cost"] ** rule.get("times_cost", 1), cells)]
    wins = []
    if rule["kind"] == "lines":
        for line in ([*enumerate(rows)] for rows in game["paylines"]):
            wins.append(best_run(rule, grid, line))
            if rule.get("direction") == "both" and not (wins[-1][0] and wins[-1][1] == line):
                wins.append(best_run(rule, grid, line[::-1]))
        return wins
    for symbol, table in rule["pays"].items():
        cells = where(grid, [symbol, *wilds])
        if rule["kind"] == "ways":
            length = min({*range(width + 1)} - {reel for reel, _ in cells})
            ways = (sum(worth(rule, grid[c]) for c in cells if c[0] == x) for x in range(length))
            wins.append(
                (looked_up(table, length) * prod(ways), [c for c in cells if c[0] < length])
            )
        elif rule["kind"] == "anywhere":
            wins.append((looked_up(table, len(cells)), cells))
        else:
            real = [group for group in groups(grid, cells) if symbol in map(grid.get, group)]
            wins += [(looked_up(table, len(group)), group) for group in real]
    return wins


class PlainRound:
    def __init__(self, game, chance, bet):
        self.game, self.chance, self.bet = game, chance, bet
        self.for_the_round, self.stuck, self.falls, self.jackpots = {}, {}, 0, 0

    def won(self, bought):
        game, total = self.game, 0
        cap = game.get("max_win", inf) * game["cost"]
        queue = [True] * game["free_spins"]["buy"]["spins"] if bought else [False]
        while queue and total < cap:
            self.free = queue.pop()
            pay, more = self.spin()
            total, queue = total + pay, queue + [True] * more
        return self.bet * min(total, cap) + self.jackpots

    def parts(self, key, *kinds):
        idle = "paid" if self.free else "free"
        parts = [part for part in self.game.get(key, ()) if part.get("during") != idle]
        return [part for part in parts if not kinds or part["kind"] in kinds]

    def pick(self, table, memory=None, key=None):
        memory = {} if memory is None else memory
        if key not in memory:
            memory[key] = [*table][self.chance.draw([*table.values()])]
        return memory[key]

    def spin(self):
        game, rows, free = self.game, self.game["rows"], self.game.get("free_spins", {})
        strips = free.get("reels", game["reels"]) if self.free else game["reels"]
        self.below = [self.chance.draw([1] * len(s)) + rows - rows // 2 for s in strips]
        self.for_the_spin, grid = {}, {}
        [cascade, *_] = self.parts("features", "cascade") or [None]
        falls = self.falls if self.free and cascade and cascade.get("carry") else 0
        totals = defaultdict(int)
        for number in range(100):
            grid = self.filled(grid, strips)
            if self.free and not number:
                grid |= self.stuck
                for sticky in self.parts("features", "sticky"):
                    self.stuck |= {cell: grid[cell] for cell in counting(sticky, grid)[1]}
            gone = self.window(grid, cascade, number, falls, totals)
            if not gone:
                break
            grid, falls = {cell: grid[cell] for cell in grid.keys() - gone}, falls + 1
        self.falls = falls * self.free
        if totals["wins"]:
            totals["wins"] *= self.factor(grid, "spin", "round")
        boost = free.get("multiplier", 1) if self.free else 1
        return totals["wins"] * boost + totals["prizes"] + self.coins(grid), totals["spins"]

    def filled(self, grid, strips):
        full = {}
        for x, strip in enumerate(strips):
            stack = [grid[cell] for cell in sorted(grid, reverse=True) if cell[0] == x]
            while len(stack) < self.game["rows"]:
                self.below[x] -= 1
                symbol = strip[self.below[x] % len(strip)]
                for mystery in self.parts("features", "mystery"):
                    if symbol == mystery["symbol"]:
                        each = mystery.get("each", "spin")
                        memory = None if each == "cell" else self.for_the_spin
                        symbol = self.pick(
                            mystery["draw"], memory, (id(mystery), each == "reel" and x)
                        )
                stack.append(symbol)
            full |= {(x, y): symbol for y, symbol in enumerate(reversed(stack))}
        return full

    def window(self, grid, cascade, number, falls, totals):
        """Adds to the `totals`, and returns the cells that go."""
        grown, game = self.grown(grid), self.game
        can_fall, waits = cascade and number < 99, cascade and cascade.get("scatters_stay")

        def wins_in(view, *kinds):
            rules = self.parts("rules", *kinds)
            return [win for rule in rules for win in wins_of(game, rule, view) if win[0]]

        wins, gone = wins_in(grown, "lines", "ways", "anywhere", "clusters"), set()
        if not (waits and can_fall and wins):
            wins += wins_in(grid, "scatter")
            gone, can_fall = self.triggers(grid, grown, totals), can_fall and not waits
        if wins:
            ladder = (cascade or {}).get("multipliers", [1])
            boost = ladder[min(falls, len(ladder) - 1)] * self.factor(grid, "window")
            totals["wins"] += boost * sum(pay for pay, _ in wins)
        for chosen in self.parts("features", "chosen_symbol") * (self.free and not number):
            symbol = self.pick(dict.fromkeys(chosen["pays"], 1), self.for_the_round, id(chosen))
            reels = len({x for x, _ in where(grid, [symbol])})
            totals["wins"] += looked_up(chosen["pays"][symbol], reels) * game["cost"]
        for jackpot in self.parts("features", "jackpot") * (not number):
            if self.lines_like(jackpot["match"], grown) and self.bet >= jackpot.get("min_bet", 1):
                self.jackpots += jackpot["credits"]
        return gone.union(*(cells for _, cells in wins)) if can_fall else set()

    def grown(self, grid):
        grown = dict(grid)
        for expand in self.parts("features", "expand"):
            reach = expand.get("reach", {})
            for x, y in counting(expand, grid)[1]:
                for i in range(x - reach.get("left", 0), x + reach.get("right", 0) + 1):
                    for j in range(y - reach.get("up", 10), y + reach.get("down", 10) + 1):
                        if (i, j) in grid and grid[i, j] not in expand.get("spares", ()):
                            grown[i, j] = expand.get("becomes", grid[x, y])
        return grown

    def lines_like(self, match, grid):
        lines = [
            [(x, y) for x, y in enumerate(rows) if match[x] != "*"]
            for rows in self.game["paylines"]
        ]
        return [line for line in lines if all(grid[cell] in many(match[cell[0]]) for cell in line)]

    def triggers(self, grid, grown, totals):
        used, free = set(), self.game.get("free_spins")
        if free and (free.get("retrigger", True) or not self.free):
            count, cells = counting(free, grid)
            key = "retrigger_awards" if self.free and "retrigger_awards" in free else "awards"
            if spins := looked_up(free[key], count):
                totals["spins"] += spins
                used.update(cells)
        for bonus in self.parts("features", "bonus"):
            if "match" in bonus:
                draws = self.lines_like(bonus["match"], grown)
            else:
                count, cells = counting(bonus, grid)
                draws = [cells] * looked_up(bonus["awards"], count)
            for cells in draws:
                totals["prizes"] += int(self.pick(bonus["draw"]))
                used.update(cells)
        return used

    def factor(self, grid, *scopes):
        factors = []
        for keys in self.parts("features", "multiplier"):
            if (each := keys.get("each", "spin")) in scopes and "draw" in keys:
                memory = self.for_the_round if each == "round" else None
                factors.append(int(self.pick(keys["draw"], memory, id(keys))))
            elif each in scopes:
                shown = [keys["symbols"][grid[cell]] for cell in where(grid, keys["symbols"])]
                factors.append(JOIN[keys.get("combine", "sum")](shown or [1]))
        return prod(factors)

    def coins(self, grid):
        total = 0
        for keys in self.parts("features", "hold_and_spin"):
            values, misses = keys["values"], 0
            held = [values[grid[cell]] for cell in where(grid, values)]
            if len(held) < keys["at_least"]:
                continue
            while misses < keys.get("respins", 3) and (empty := len(grid) - len(held)):
                drawn = [self.pick(keys["draw"]) for _ in range(empty)]
                held += [values[name] for name in drawn if name in values]
                misses = 0 if values.keys() & drawn else misses + 1
            total += sum(held) + (keys.get("full", 0) if len(held) == len(grid) else 0)
        return total
