"""What each banner says and shows."""

from typing import NamedTuple

from luckyqt.engine.paytable import Theme
from luckyqt.engine.round import Round
from luckyqt.language import tr, tr_count
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.banners.tiers import tier_of
from luckyqt.ui.slot.stage.backdrop import free_spins_colour


class Poster(NamedTuple):
    title: str
    figure: int
    caption: str
    sound: str
    seconds: float
    colour: str
    effects: tuple[str, ...] = ()
    counts_up: bool = True


def opening(theme: Theme, spins: int, multiplier: int) -> Poster:
    return Poster(
        tr_count("Free spin", "Free spins", spins),
        spins,
        tr("Every win counts × {factor:,}", factor=multiplier) if multiplier > 1 else "",
        "free_spins",
        durations.FREE_SPINS_OPENING,
        free_spins_colour(theme).name(),
        ("rays", "stars"),
        counts_up=False,
    )


def closing(theme: Theme, round: Round) -> Poster | None:
    """For a round that was a big win, had free spins, or both."""
    tier, spins = tier_of(round), sum(spin.free for spin in round.spins)
    total = tr_count("Total after {count} free spin", "Total after {count} free spins", spins)
    if tier:
        times = tr("{n:,} times your stake", n=round.won // round.stake)
        caption = f"{total} · {times}" if spins else times
        show = (tier.sound, tier.seconds, tier.colour, tier.effects)
        return Poster(tier.title, round.won, caption, *show)
    if not spins:
        return None
    gained = round.won > round.stake  # A pay of the stake or less is not celebrated.
    return Poster(
        tr("Free spins over"),
        round.won,
        total if round.stake else tr("Nothing was at stake"),
        "win" if gained else "",
        durations.FREE_SPINS_CLOSING,
        free_spins_colour(theme).name(),
        ("stars",) if gained else (),
        counts_up=gained,
    )
