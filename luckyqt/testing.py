"""The plugin author's test kit. Public. It opens no window and uses no wallet."""

import pickle
from collections.abc import Iterator
from os import PathLike

from luckyqt.engine.errors import PaytableError, Problem, refuse
from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import prizes_of
from luckyqt.engine.round import Spin, play_spin
from luckyqt.formats.art import check_image
from luckyqt.odds.fast_form_check import disagreement, every_view
from luckyqt.registry import load_paytable

__all__ = ["check_paytable"]

_FAST_FORM_TRIES_A_SPIN = 5


def check_paytable(paytable: Paytable | str | PathLike[str], *, spins: int = 1_000) -> Paytable:
    """Check a `Paytable`, an installed id or a `.toml` file, and return the paytable.

    It has to load, with usable art and pays that can be shown. Over at least `spins` seeded spins
    its rules must not fail, and must answer the same when asked again and when copied to another
    process, as the odds are worked out there.

    Raises `PaytableError` or `RuleError` as play would, and `AssertionError` for an impure rule.
    """
    if not isinstance(paytable, Paytable):
        paytable = load_paytable(paytable)
    refuse(_art_problems(paytable))
    for rule in paytable.rules:
        prizes_of(paytable, rule)
    copy = _copied(paytable)
    machine = SlotMachine(paytable, seed=0)
    played: list[Spin] = []
    while len(played) < spins:
        played += machine.spin().spins
        machine.stop_all()
    for spin in reversed(played):
        if any(play_spin(table, spin.stops, spin.free) != spin for table in (paytable, copy)):
            raise AssertionError(
                f"The rules gave two answers for the window {spin.window.rows}. A rule has to be "
                "a pure function of the symbols and its keys."
            )
    if mistake := disagreement(paytable, every_view(paytable), _FAST_FORM_TRIES_A_SPIN * spins):
        raise AssertionError(mistake)
    return paytable


def _art_problems(paytable: Paytable) -> Iterator[Problem]:
    for name, art in paytable.symbols.items():
        try:
            if art.image:
                check_image(art.image)
        except PaytableError as error:
            yield Problem(("symbols", name, "image"), f"{art.image}: {error}")


def _copied(paytable: Paytable) -> Paytable:
    try:
        copy: Paytable = pickle.loads(pickle.dumps(paytable))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise AssertionError(
            f"A rule cannot be copied ({error}). Define it at the top level of its module."
        ) from error
    return copy
