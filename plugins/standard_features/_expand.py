"""`kind = "expand"`."""

from dataclasses import asdict, dataclass, field

from luckyqt import Counted, Note, Paytable, Play, Window, tr
from luckyqt.fastforms import Count, FastFeature, Spread

from ._checks import Checks

_WHOLE_REEL = 9
_FURTHEST = 100


@dataclass(frozen=True)
class Reach:
    left: int = 0
    right: int = 0
    up: int = _WHOLE_REEL
    down: int = _WHOLE_REEL


@dataclass(frozen=True, kw_only=True)
class Expand(Counted, FastFeature):
    """A symbol grows over its reel, or over the cells within its reach."""

    kind = "expand"
    original_keys = ()

    becomes: str | None = None
    reach: Reach = Reach()
    spares: list[str] = field(default_factory=list)

    def expand(self, window: Window, play: Play) -> Window:
        # From the window as it landed, so that what has grown does not grow in its turn.
        landed, reach, covered = play.landed, self.reach, {}
        for reel, row in self.counted_cells(landed):
            for cell in landed.cells():
                if (
                    -reach.left <= cell[0] - reel <= reach.right
                    and -reach.up <= cell[1] - row <= reach.down
                    and landed.at(cell) not in self.spares
                ):
                    covered[cell] = self.becomes or landed.at((reel, row))
        return window.replaced(covered)

    def fast_form(self, paytable: Paytable) -> Spread:
        return Spread(Count.of(self), self.becomes, spares=self.spares, **asdict(self.reach))

    def named_symbols(self) -> list[str]:
        return [*self.counted_symbols, *self.brought_symbols(), *self.spares]

    def brought_symbols(self) -> list[str]:
        return [] if self.becomes is None else [self.becomes]

    def check(self, paytable: Paytable) -> None:
        with Checks(self.counting_problems(len(paytable.reels))) as checks:
            for side, cells in asdict(self.reach).items():
                checks.number(cells, 0, _FURTHEST, "reach", side)

    def help_notes(self, paytable: Paytable) -> list[Note]:
        sentences = [self._growth(paytable), self.which_reels()]
        if self.becomes and (self.becomes,) != self.counted_symbols:
            sentences.append(tr("Those places become {name}.", name=paytable.label(self.becomes)))
        if self.spares:
            sentences.append(tr("It never covers {name}.", name=paytable.label(*self.spares)))
        return [Note(" ".join(filter(None, sentences)), tr("Expands"), self.counted_symbols)]

    def _growth(self, paytable: Paytable) -> str:
        name, reach = paytable.label(*self.counted_symbols), self.reach
        if not (reach.left or reach.right) and min(reach.up, reach.down) >= paytable.rows - 1:
            return tr("{name} grows to fill its reel.", name=name)
        if reach == Reach(1, 1, 1, 1):
            return tr("{name} spreads to all the places around it.", name=name)
        up, down = (min(cells, paytable.rows - 1) for cells in (reach.up, reach.down))
        sides = [
            (reach.left, tr("{n} to the left", n=reach.left)),
            (reach.right, tr("{n} to the right", n=reach.right)),
            (up, tr("{n} up", n=up)),
            (down, tr("{n} down", n=down)),
        ]
        if words := ", ".join(text for cells, text in sides if cells):
            return tr("{name} spreads over a block that reaches {sides}.", name=name, sides=words)
        return tr("{name} covers only its own place.", name=name)
