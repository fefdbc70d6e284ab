"""`kind = "cascade"`."""

from dataclasses import dataclass, field

from luckyqt import Multiplier, Note, Paytable, Play, Window, tr
from luckyqt.fastforms import Falls, FastFeature

from ._checks import MAX_FACTOR, Checks
from ._pictures import picture

_NAME = "Cascade"


@dataclass(frozen=True, kw_only=True)
class Cascade(FastFeature):
    """Winning symbols go, the rest fall, and new ones drop in."""

    kind = "cascade"
    original_keys = ()
    one_at_a_time = True

    multipliers: list[int] = field(default_factory=lambda: [1])
    carry: bool = False
    scatters_stay: bool = False

    def remove(self, window: Window, play: Play) -> set[tuple[int, int]]:
        winners = {cell for win in play.wins for cell in win.cells if cell not in win.staying}
        return winners.union(play.triggering)

    def multiply_window(self, window: Window, play: Play) -> Multiplier:
        rung = self._rung(play)
        return Multiplier(self.multipliers[rung], _NAME, (), rung if self.ladder() else None)

    def settle(self, window: Window, play: Play) -> None:
        if self.carry and play.free:
            play.state = self._rung(play)

    def _rung(self, play: Play) -> int:
        carried: int = play.state or 0
        return min(carried + play.falls, len(self.multipliers) - 1)

    def fast_form(self, paytable: Paytable) -> Falls:
        return Falls(_NAME, self.multipliers, self.carry, self.scatters_stay)

    def delays_scatters(self) -> bool:
        return self.scatters_stay

    def ladder(self) -> list[int]:
        return self.multipliers if self.multipliers[1:] else []

    def check(self, paytable: Paytable) -> None:
        with Checks() as checks:
            checks.entries(self.multipliers, "multipliers")
            for rung, factor in enumerate(self.multipliers):
                checks.number(factor, 1, MAX_FACTOR, "multipliers", rung)

    def shown_names(self, paytable: Paytable) -> dict[str, str]:
        return {_NAME: tr("Cascade")}

    def help_notes(self, paytable: Paytable) -> list[Note]:
        sentences = [tr("Winning symbols burst, and new ones fall in for another chance to win.")]
        factors = ", ".join(tr("×{n:,}", n=factor) for factor in self.multipliers)
        if self.ladder():
            sentences.append(tr("Each fall moves the multiplier on: {factors}.", factors=factors))
            if self.carry and paytable.free_spins:
                sentences.append(tr("It keeps its place from one free spin to the next."))
        elif self.multipliers != [1]:
            sentences.append(tr("Its wins count {factors}.", factors=factors))
        if self.scatters_stay and paytable.free_spins:
            name = paytable.label(paytable.free_spins.symbol, *paytable.free_spins.other_symbols)
            sentences.append(tr("{name} stays, and is counted when the falls end.", name=name))
        elif self.scatters_stay:
            sentences.append(tr("Scatters stay, and are counted when the falls end."))
        return [Note(" ".join(sentences), tr("Cascade"), image=picture("cascade"))]
