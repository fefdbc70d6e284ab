"""What can be asked for, and how to tell that a spin shows it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from luckyqt.engine.features import Bonus, Feature, Jackpot, Respin
from luckyqt.engine.features.feature import title_of
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.paytable.free_spins import awards_in, trigger_of
from luckyqt.engine.prizes import prizes_of, shown_name
from luckyqt.engine.round import Spin, Step
from luckyqt.engine.rules import Prize, kind_of, run_name
from luckyqt.engine.wins import guarded
from luckyqt.language import tr, tr_count

Sort = Literal["prize", "bonus", "jackpot", "anything", "free spins", "retrigger"]


@dataclass(frozen=True)
class Goal:
    """One thing to force. "anything" is whatever its part can pay or do."""

    title: str
    sort: Sort
    part: int | None = None
    """The rule or feature, numbered as in `Win.rule`."""
    name: str = ""
    amount: int | None = None
    """The credits or free spins, if the name does not tell it from other goals."""
    symbols: tuple[str, ...] = ()
    """An example, as in `Prize`. It guides the search."""
    credits: int | None = None
    """What the pays on screen say of it."""

    def is_shown_by(self, spin: Spin) -> bool:
        if self.sort in ("free spins", "retrigger") and spin.free != (self.sort == "retrigger"):
            return False
        return any(map(self.is_shown_in, spin.steps))

    def is_shown_in(self, step: Step) -> bool:
        effect = step.effect if self.part in step.by else None
        match self.sort:
            case "free spins" | "retrigger":
                return step.awarded > 0 and self.amount in (None, step.awarded)
            case "anything":
                return has_acted(self.part, step)
            case "jackpot":
                return isinstance(effect, Jackpot) and effect.name == self.name
            case "bonus":
                return isinstance(effect, Bonus) and self._is(effect.name, effect.credits)
        if isinstance(effect, Respin):  # A coin's prize is paid as a part of one sum.
            return len(self.symbols) == 1 and self.symbols[0] in effect.coins.values()
        return any(win.rule == self.part and self._is(win.name, win.credits) for win in step.wins)

    def _is(self, name: str, credits: int) -> bool:
        return name == self.name and self.amount in (None, credits)


def has_acted(part: int | None, step: Step) -> bool:
    # A ladder climbs in every window, even one in which nothing happens.
    return (part in step.by and step.kind != "climb") or any(win.rule == part for win in step.wins)


def stated_goals(paytable: Paytable) -> list[Goal]:
    """Those that are known without playing: the free spins, each feature's, then each rule's."""
    parts, rules = range(len(parts_of(paytable))), len(paytable.rules)
    of_parts = (_goals_of(paytable, part) for part in (*parts[rules:], *parts[:rules]))
    return [*_free_spins(paytable), *(goal for goals in of_parts for goal in goals)]


def any_free_spins(paytable: Paytable) -> Goal:
    """Precondition: the paytable has free spins."""
    assert paytable.free_spins
    symbols = (paytable.free_spins.symbol,) * _fewest_to_win(paytable, free=False)
    return Goal(tr("Free spins"), "free spins", symbols=symbols)


def _free_spins(paytable: Paytable) -> Iterator[Goal]:
    if not (free_spins := paytable.free_spins):
        return
    symbol = trigger_of(free_spins).counted_symbols[0]
    fewest = {spins: count for count, spins in sorted(free_spins.awards.items(), reverse=True)}
    for spins, count in sorted(fewest.items()):
        if spins:
            title = tr_count("{count} free spin", "{count} free spins", spins)
            yield Goal(title, "free spins", amount=spins, symbols=(symbol,) * count)
    if free_spins.retrigger and (count := _fewest_to_win(paytable, free=True)):
        yield Goal(tr("Free spins that win more"), "retrigger", symbols=(symbol,) * count)


def _fewest_to_win(paytable: Paytable, free: bool) -> int:
    awards = awards_in(paytable.free_spins, free) if paytable.free_spins else {}
    return min((count for count, spins in awards.items() if spins), default=0)


def _goals_of(paytable: Paytable, index: int) -> Iterator[Goal]:
    part = parts_of(paytable)[index]
    prizes = prizes_of(paytable, part)
    if isinstance(part, Feature):
        names = guarded(part, lambda: [meter.name for meter in part.jackpots()])
        for name in names:
            yield Goal(tr("Jackpot: {name}", name=name), "jackpot", index, name)
        if not names:
            yield Goal(tr("Feature: {name}", name=title_of(part)), "anything", index)
    elif not prizes:
        yield Goal(tr("Any win of the rule “{kind}”", kind=kind_of(part)), "anything", index)
    uses = Counter(prize.name for prize in prizes)
    for prize in prizes:
        amount = prize.credits if uses[prize.name] > 1 else None
        title, symbols = _title(paytable, prize), tuple(prize.symbols)
        yield Goal(title, "prize", index, prize.name, amount, symbols, prize.credits)


def _title(paytable: Paytable, prize: Prize) -> str:
    art = paytable.symbols.get(prize.symbols[0]) if prize.is_run else None
    return run_name(art.label, len(prize.symbols)) if art else shown_name(paytable, prize.name)
