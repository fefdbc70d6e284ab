"""The plugin author's test kit. Public. It stores nothing, and imports Qt only for a window."""

import pickle
from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

from luckyqt.engine.chance import Draws, Outcomes
from luckyqt.engine.errors import PaytableError, did_you_mean, refuse
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import require_showable
from luckyqt.fastforms.rule_check import thorough_disagreement
from luckyqt.formats.art import art_problems
from luckyqt.odds.checks.board_forms import board_disagreement
from luckyqt.odds.checks.features import seeded_rounds
from luckyqt.registry import DEFAULT_PAYTABLE, Loaded, Registry, load_paytable
from luckyqt.storage.database import Database
from luckyqt.storage.settings import SettingsFile

if TYPE_CHECKING:
    from luckyqt.ui.kit.player import Player

__all__ = ["check_cabinet", "check_paytable", "open_window"]

_FAST_FORM_TRIES_A_SPIN = 5
# One row and one line; many lines, with free spins; and ways, with no lines to draw.
_SAMPLE_MACHINES = ("lucky-sevens", "sunken-gold", "star-trail")
_Named = Paytable | str | PathLike[str]


def check_paytable(
    paytable: _Named, *, spins: int = 1_000, plugins: Iterable[object] | None = None
) -> Paytable:
    """Check a `Paytable`, an installed id or a `.toml` file, and return the paytable.

    It has to load, with usable art and pays that can be shown. Over at least `spins` seeded spins
    its rules and features must not fail, and must answer the same when asked again and when copied
    to another process, as the odds are worked out there. Fast forms must agree with play.

    Given `plugins`, it loads those and the bundled ones, in place of all that are installed.
    Raises `PaytableError` or `RuleError` as play would, and `AssertionError` for the rest.
    """
    if plugins is not None:
        paytable = _load(_registry(plugins), paytable).paytable
    elif not isinstance(paytable, Paytable):
        paytable = load_paytable(paytable)
    refuse(art_problems(paytable))
    require_showable(paytable)
    copy = _copied(paytable)
    for played in reversed([*seeded_rounds(paytable, spins)]):
        if not (played.is_replayed_by(paytable) and played.is_replayed_by(copy)):
            raise AssertionError(
                f"The rules gave two answers for the window {played.round.spins[0].window.rows}. "
                "A rule has to be a pure function of the symbols and its keys. A feature has to "
                "take all its chance from play.draw, and remember only play.state."
            )
    mistake = thorough_disagreement(paytable, _FAST_FORM_TRIES_A_SPIN * spins)
    if mistake := mistake or board_disagreement(paytable, spins):
        raise AssertionError(mistake)
    return paytable


def open_window(
    qtbot: Any,
    paytable: _Named = DEFAULT_PAYTABLE,
    *,
    plugins: Iterable[object] = (),
    outcomes: Outcomes | None = None,
    seed: int | None = None,
    draws: Draws | None = None,
) -> "Player":
    """Open the real window on a machine with a new wallet, silent and ready to play.

    `qtbot` is pytest-qt's fixture. The bundled plugins are loaded, and the modules in `plugins`,
    but none that is only installed. `outcomes`, `draws` and `seed` are those of a `SlotMachine`.
    """
    from luckyqt.ui.kit.player import Player
    from luckyqt.ui.session import Session
    from luckyqt.widgets.clock import ManualClock

    settings = SettingsFile(path=None)
    settings.change(muted=True)
    make_registry = partial(_registry, list(plugins), seed, settings)
    session = Session(ManualClock(), settings, Database(None), make_registry, seed, outcomes, draws)
    loaded = _load(session.registry, paytable)
    player = Player(qtbot, session)
    session.play(loaded)
    player.advance(0)  # Lays the machine out, and shows it.
    player.finish_round()
    return player


def check_cabinet(
    qtbot: Any,
    cabinet: str | Callable[[Any], object],
    paytable: _Named | None = None,
    *,
    plugins: Iterable[object] = (),
) -> None:
    """Raise `AssertionError` if a cabinet raises, never finishes, or finishes when it must not.

    `cabinet` is its class, a function that makes it, or the name under which one of the `plugins`
    offers it. It plays winning, losing and free spins of `paytable` or, as any paytable can choose
    it, of three bundled machines.
    """
    from luckyqt.ui.kit.cabinet_check import CabinetCheck
    from luckyqt.ui.slot.cabinets.reels import ReelCabinet

    registry = _registry(plugins)
    if isinstance(cabinet, str):
        known = registry.cabinets.seen_by(bundled=False)
        if cabinet not in known:
            raise AssertionError(
                f"No plugin offers the cabinet “{cabinet}”.{did_you_mean(cabinet, known)}"
            )
        cabinet = known[cabinet] or ReelCabinet
    for name in _SAMPLE_MACHINES if paytable is None else [paytable]:
        CabinetCheck(qtbot, _load(registry, name).paytable).run(cabinet)


def _registry(
    plugins: Iterable[object], seed: int | None = None, settings: SettingsFile | None = None
) -> Registry:
    registry = Registry(settings or SettingsFile(path=None), seed, bundled_only=True, given=plugins)
    if registry.notices:
        raise AssertionError("\n".join(registry.notices))
    return registry


def _load(registry: Registry, paytable: _Named) -> Loaded:
    try:
        if isinstance(paytable, Paytable):
            return registry.open(paytable)
        return registry.load(fspath(paytable))
    except PaytableError as error:
        error.add_note("Only the bundled plugins are loaded, and those given in plugins=[...].")
        raise


def _copied(paytable: Paytable) -> Paytable:
    try:
        copy: Paytable = pickle.loads(pickle.dumps(paytable))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise AssertionError(
            f"A rule cannot be copied ({error}). Define it at the top level of its module."
        ) from error
    return copy
