"""What tuning did, for the terminal and the dialog alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import has_uneven_weights
from luckyqt.language import number, tr
from luckyqt.odds.figures import Figure, Headline
from luckyqt.odds.tuning.levers import Edit
from luckyqt.odds.tuning.search import BONUS_HELD_WITHIN, Found, Request, TargetMissedError
from luckyqt.odds.tuning.targets import Targets
from luckyqt.reports.entries import Entry, decimal, one_in, percent, whole
from luckyqt.reports.tables import ReportTable


@dataclass(frozen=True)
class Tuned:
    original: Paytable
    request: Request
    found: Found
    before: Headline
    after: Headline
    bought: tuple[Figure, ...] = ()
    """The return of bought free spins, before and after."""

    def comparison(self) -> ReportTable:
        before, after = (self._figures(odds) for odds in (self.before, self.after))
        rows = [(name, before[name], after[name]) for name in before]
        if self.bought:
            rows.append(
                (
                    tr("Return of bought free spins"),
                    percent(self.bought[0]),
                    percent(self.bought[1]),
                )
            )
        return ReportTable(tr("Before and after"), (tr("Figure"), tr("Before"), tr("After")), rows)

    def changes(self) -> ReportTable:
        header = tr("Reel"), tr("Symbol"), tr("Change"), tr("Before"), tr("After")
        rows = [*map(_row, self.found.edits)]
        return ReportTable(tr("What changed"), header, rows)

    def notes(self) -> Iterator[str]:
        scale, strips = self.found.scale, self.original.reels + self.original.free_reels
        if self.request.by == "strips" and any(map(has_uneven_weights, strips)):
            yield tr("The weights were first turned into stops, which by itself changes the odds.")
        if scale > 1 and self.request.by == "strips":
            yield tr("For finer steps, the strips were first made {n} times as long.", n=scale)
        elif scale > 1:
            yield tr("For finer steps, the weights were first multiplied by {n:,}.", n=scale)
        elif not self.found.edits:
            yield tr("It was on target already.")
        if self.after.rtp.interval:
            yield tr("It was tuned by sampling, so its return is known only within its interval.")

    def warning(self) -> str:
        if not self.found.let_bonus_go:
            return ""
        return tr(
            "The target was out of reach with the bonus frequency held within {share:.0%}. "
            "The free spins came 1 in {before}, and now come 1 in {after}.",
            share=BONUS_HELD_WITHIN,
            before=one_in(self.before.trigger_chance),
            after=one_in(self.after.trigger_chance),
        )

    def _figures(self, odds: Headline) -> dict[str, Entry]:
        figures: dict[str, Entry] = {
            tr("Return to player"): percent(odds.rtp),
            tr("Hit frequency"): percent(odds.hit_frequency),
            tr("Standard deviation, in stakes"): decimal(odds.std_dev, 4),
        }
        if self.original.free_spins:
            figures |= {
                tr("Return from paid spins"): percent(odds.base_rtp),
                tr("Return from free spins"): percent(odds.feature_rtp),
                tr("Chance of starting free spins, 1 in"): one_in(odds.trigger_chance),
                tr("Free spins once started, on average"): decimal(odds.mean_free_spins),
            }
        return figures | {tr("Cycle (equally likely outcomes)"): whole(odds.cycle)}


def miss_message(error: TargetMissedError, targets: Targets) -> str:
    sentences = [
        tr("The time ran out, and “luckyqt tune --seconds” can allow more.")
        if error.timed_out
        else tr("The target is out of reach.")
    ]
    if error.nearest is not None:
        rtp, hits, trigger, deviation = error.nearest.tolist()
        sentences.append(tr("The nearest was a return of {rtp:.3%}.", rtp=rtp))
        if targets.hits:
            sentences.append(tr("Its hit frequency was {hits:.2%}.", hits=hits))
        if targets.bonus_every:
            sentences.append(tr("Its free spins came 1 in {n}.", n=number(1 / trigger, ",.1f")))
        if targets.std_dev:
            sentences.append(tr("Its deviation was {n}.", n=number(deviation, ",.2f")))
    return " ".join([*sentences, tr("Nothing was written.")])


def _row(edit: Edit) -> list[Entry]:
    numbers: list[Entry] = [*map(whole, edit.numbers)] if edit.numbers else ["", ""]
    return [_reel(edit), ", ".join(edit.symbols), _what(edit), *numbers]


def _reel(edit: Edit) -> str:
    reel = edit.place.reel + 1
    return tr("{reel}, free spins", reel=reel) if edit.place.free else str(reel)


def _what(edit: Edit) -> str:
    if edit.what == "weight":
        return tr("Weight of stop {stop}", stop=edit.stop)
    words = {
        "count": tr("Number of stops"),
        "length": tr("Length of the strip"),
        "swap": tr("Two stops changed places"),
    }
    return words[edit.what]
