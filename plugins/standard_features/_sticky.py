"""`kind = "sticky"`."""

from dataclasses import dataclass

from luckyqt import Counted, Note, Paytable, Play, Problem, Window, tr
from luckyqt.fastforms import Count, FastFeature, Hold

from ._checks import Checks, needs_free_spins


@dataclass(frozen=True, kw_only=True)
class Sticky(Counted, FastFeature):
    """In free spins, a symbol stays where it lands for the rest of the round."""

    kind = "sticky"
    original_keys = ()

    def hold(self, window: Window, play: Play) -> tuple[tuple[int, int], ...]:
        return self.counted_cells(window)

    def fast_form(self, paytable: Paytable) -> Hold:
        return Hold(Count.of(self))

    def named_symbols(self) -> tuple[str, ...]:
        return self.counted_symbols

    def check(self, paytable: Paytable) -> None:
        with Checks(self.counting_problems(len(paytable.reels))) as checks:
            if self._would_retrigger_for_ever(paytable):
                cause = tr(
                    "the free spins might never end, as the symbol that awards them would stay. "
                    "Set retrigger = false in [free_spins], or a max_win."
                )
                checks.add(cause, "symbol")

    def _would_retrigger_for_ever(self, paytable: Paytable) -> bool:
        free = paytable.free_spins
        if not (free and free.retrigger) or paytable.max_win:
            return False
        both = {free.symbol, *free.other_symbols} & {*self.counted_symbols}
        reels = [
            at
            for at, reel in enumerate(paytable.free_reels)
            if both & {*reel.symbols}
            and all(only is None or at in only for only in (self.on_reels, free.on_reels))
        ]
        most = len(reels) * (1 if free.count == "reels" else paytable.rows)
        awards = free.awards if free.retrigger_awards is None else free.retrigger_awards
        return any(spins and 0 < count <= most for count, spins in awards.items())

    def doubts(self, paytable: Paytable) -> list[Problem]:
        return needs_free_spins(paytable)

    def help_notes(self, paytable: Paytable) -> list[Note]:
        text = tr(
            "In free spins, {name} stays where it lands until they end.",
            name=paytable.label(*self.counted_symbols),
        )
        return [Note(f"{text} {self.which_reels()}".strip(), tr("Sticky"), self.counted_symbols)]
