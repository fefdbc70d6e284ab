"""Which of a spin's steps are shown when, and what a cabinet that knows no steps is given."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from luckyqt.engine.features import Multiplier, Respin
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Spin, Step
from luckyqt.engine.rules import Win
from luckyqt.engine.window import Cell, Window
from luckyqt.ui.slot.steps.cue import Cue


class Script:
    def __init__(self, spin: Spin, bet: int, before: Window, held: Mapping[Cell, str]) -> None:
        """`before` is on show as the spin starts, and `held` has stuck in earlier ones."""
        self.cues = cues = [*cues_of(spin, bet, before, held)]
        lands = next(at for at, cue in enumerate(cues) if cue.step.kind == "land")
        # A step before the landing has the window that is to come, which it must not give away.
        self.opening = [
            cue._replace(step=replace(cue.step, window=before), before=before)
            for cue in cues[:lands]
        ]
        self.rest = cues[lands + 1 :]
        """The cues before the reels turn, and after they have stopped."""
        self.first: Spin
        """Where the cabinet is to land."""
        landed = cues[lands].step.window
        if all(cue.step.kind == "win" for cue in self.rest):
            self.rest = []  # Any cabinet can light those.
            self.first = result_of(spin)
        else:
            self.first = Spin(spin.stops, landed, (), spin.free, spin.multiplier, 0)


def result_of(spin: Spin) -> Spin:
    """With its last window, and only the wins that can be seen in that."""
    if not spin.steps:
        return spin
    window, wins = spin.steps[-1].window, list[Win]()
    for step in spin.steps:
        if step.kind == "fall":
            wins = []
        elif step.window == window:
            wins += step.wins
    is_the_same = window == spin.window and len(wins) == len(spin.wins)
    return spin if is_the_same else replace(spin, window=window, wins=tuple(wins))


def without_features_wins(spin: Spin, paytable: Paytable) -> Spin:
    """A cabinet that knows no features may look each win's rule up in the paytable."""
    wins = tuple(win for win in spin.wins if win.rule < len(paytable.rules))
    return spin if wins == spin.wins else replace(spin, wins=wins)


def held_after(spin: Spin) -> dict[Cell, str]:
    return {c: step.window.at(c) for step in spin.steps if step.kind == "hold" for c in step.cells}


def cues_of(spin: Spin, bet: int, before: Window, held: Mapping[Cell, str]) -> Iterator[Cue]:
    coins: Mapping[Cell, str] | None = None
    respins: tuple[int, ...] = ()
    rung, last_kind = None, ""
    for step in spin.steps:
        if step.kind == "fall":  # They move with the rest, until the next spin.
            held = {}
        # Respins end with their prizes, and others may then begin.
        if step.kind not in ("respin", "bonus") or (step.kind, last_kind) == ("respin", "bonus"):
            coins, respins = None, ()
        if not _is_old_news(step, held, rung):
            yield Cue(step, before, bet, held, coins, respins)
        before, last_kind = step.window, step.kind
        if isinstance(step.effect, Respin):
            coins, respins = step.effect.coins, (*respins, step.effect.left)
        elif isinstance(step.effect, Multiplier) and step.kind == "climb":
            rung = step.effect.rung
        elif step.kind == "hold":
            held = held_after(spin)


def _is_old_news(step: Step, held: Mapping[Cell, str], rung: int | None) -> bool:
    """A ladder is lit at its first rung as the spin starts."""
    if isinstance(step.effect, Multiplier) and step.kind == "climb":
        return rung in (None, step.effect.rung)
    return step.kind == "hold" and len(step.cells) == len(held)
