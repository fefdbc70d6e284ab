"""The scenes in which symbols turn over, grow, lock, burst and fall."""

from functools import cached_property

from luckyqt.engine.window import Cell
from luckyqt.ui.slot.steps.canvas import overshoot, progress, slowing, swell
from luckyqt.ui.slot.steps.scene import Scene


class TurningOver(Scene):
    seconds, reveals_at = 0.85, 0.5

    def paint(self, time: float) -> None:
        canvas, before, after = self.canvas, self.cue.before, self.step.window
        canvas.symbols(after, but=self.step.cells)
        for cell in self.step.cells:
            share = progress(time, 0.05 + 0.2 * cell[0] / len(after.columns), 0.55)
            box, window = canvas.box(cell), before if share < 0.5 else after
            canvas.glow(box.center(), canvas.side * 0.75, swell(share))
            canvas.symbol(window.at(cell), box, 1 + 0.15 * swell(share), turned=swell(share) ** 2)
            canvas.sparks(box.center(), canvas.side * 0.7, progress(share, 0.45, 0.55))


class Growing(Scene):
    seconds, reveals_at = 0.85, 0.45

    def paint(self, time: float) -> None:
        canvas, before, after = self.canvas, self.cue.before, self.step.window
        share, light = progress(time, 0.15, 0.45), swell(progress(time, 0, self.seconds))
        sources = {cell: self._source_of(cell) for cell in self.step.cells}
        for cell in {*sources, *sources.values()}:
            canvas.glow(canvas.box(cell).center(), canvas.side * 0.85, light)
        canvas.symbols(after, but=sources)
        for cell, source in sources.items():
            box = canvas.box(cell)
            canvas.symbol(before.at(cell), box, 1 - 0.5 * share, 1 - slowing(share))
            start = canvas.box(source).center()
            box = box.translated((start - box.center()) * (1 - slowing(share)))
            canvas.symbol(after.at(cell), box, 0.4 + 0.6 * overshoot(share), min(1.0, share * 4))
            canvas.sparks(canvas.box(cell).center(), canvas.side * 0.7, progress(time, 0.45, 0.4))

    def _source_of(self, cell: Cell) -> Cell:
        """The nearest symbol like the one that comes to `cell`, on its own reel by preference."""
        alike = self.cue.before.cells(self.step.window.at(cell))
        return min(alike or [cell], key=lambda at: (abs(at[0] - cell[0]), abs(at[1] - cell[1])))


class Locking(Scene):
    seconds, reveals_at = 0.6, 0.2

    def paint(self, time: float) -> None:
        canvas, share = self.canvas, progress(time, 0, 0.3)
        new = [cell for cell in self.step.cells if cell not in self.cue.held]
        for cell in new:
            canvas.glow(canvas.box(cell).center(), canvas.side * 0.8, swell(time / self.seconds))
        canvas.symbols(self.step.window)
        for cell in new:
            canvas.frame(cell, 1.5 - 0.5 * overshoot(share), share, locked=True)


class Falling(Scene):
    """The winners burst, and then the rest drop into the gaps."""

    seconds, reveals_at, at_rest = 0.82, 0.28, 0.45

    def paint(self, time: float) -> None:
        canvas, gone = self.canvas, self.step.cells
        if time < self.reveals_at:
            share = time / self.reveals_at
            canvas.symbols(self.cue.before, but=gone)
            for cell in gone:
                box = canvas.box(cell)
                canvas.glow(box.center(), canvas.side * (0.4 + 0.35 * share), swell(share))
                canvas.symbol(self.cue.before.at(cell), box, 1 + 0.45 * share, 1 - share**2)
        else:
            self._paint_falling(time - self.reveals_at)
        for cell in gone:
            canvas.sparks(canvas.box(cell).center(), canvas.side * 0.85, progress(time, 0.1, 0.42))

    def _paint_falling(self, time: float) -> None:
        canvas, window, drops = self.canvas, self.step.window, self._drops
        canvas.symbols(window, but=drops)
        for cell, rows in drops.items():
            share = progress(time, 0.12 * cell[0] / len(window.columns), 0.42)
            box = canvas.box(cell)
            canvas.symbol(window.at(cell), box.translated(0, -_height(share, rows) * box.height()))

    @cached_property
    def _drops(self) -> dict[Cell, int]:
        """For each symbol that falls, where it lands and from how many rows up."""
        drops: dict[Cell, int] = {}
        for reel, column in enumerate(self.step.window.columns):
            kept = [row for row in range(len(column)) if (reel, row) not in self.step.cells]
            starts = enumerate([*range(len(kept) - len(column), 0), *kept])
            drops |= {(reel, row): row - start for row, start in starts if row != start}
        return drops


def _height(share: float, rows: int) -> float:
    """It falls as a stone does, and hops once."""
    lands = 0.7
    if share < lands:
        return rows * (1 - (share / lands) ** 2)
    return 0.1 * swell(progress(share, lands, 1 - lands))
