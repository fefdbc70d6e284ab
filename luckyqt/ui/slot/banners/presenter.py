"""Puts each banner up at its moment in a round, and changes the backdrop between them."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.round import Round
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.banners import posters
from luckyqt.ui.slot.banners.posters import Poster
from luckyqt.ui.slot.controller import Controller
from luckyqt.ui.slot.round_show import RoundShow
from luckyqt.ui.slot.stage import Stage
from luckyqt.widgets.sound import Sounds

if TYPE_CHECKING:
    from luckyqt.ui.slot.banners.banner import Banner


class Presenter(QObject):
    """The banner after a round holds nobody up: the round is paid, and any move takes it down."""

    changed = Signal()

    def __init__(
        self, stage: Stage, controller: Controller, show: RoundShow, sounds: Sounds
    ) -> None:
        super().__init__(stage)
        self._stage, self._show, self._sounds = stage, show, sounds
        self._context = stage.cabinet.context
        self._winning_symbols: list[str] = []
        self.poster: Poster | None = None
        """The one that is up, or is about to be."""
        show.free_spins_coming.connect(lambda: stage.light_for_free_spins(True))
        show.free_spins_opened.connect(self._open_free_spins)
        controller.round_finished.connect(self._close_round)
        for move in (
            show.spin_started,
            controller.round_started,
            controller.bet_changed,
            controller.credits_added,
            controller.game_restarted,
        ):
            move.connect(self._take_down)

    @cached_property
    def banner(self) -> "Banner":
        from luckyqt.ui.slot.banners.banner import Banner  # Late, so that the machine shows first.

        banner = Banner(self._stage)
        banner.clicked.connect(self.skip)
        return banner

    def skip(self) -> None:
        if self.poster:
            self._take_down()
            self._show.go_on()

    def _open_free_spins(self, spins: int, multiplier: int) -> None:
        self.poster = posters.opening(self._context.paytable.theme, spins, multiplier)
        self._put_up()

    def _close_round(self, round: Round) -> None:
        self.poster = posters.closing(self._context.paytable.theme, round)
        if self.poster:
            self._context.clock.cancel(self._end)  # An opening may have been skipped.
            self.banner.take_down()
            self._winning_symbols = _winning_symbols(round)
            self._context.clock.after(self, durations.BEFORE_A_BANNER, self._put_up)
            self.changed.emit()

    def _put_up(self) -> None:
        assert self.poster
        self._sounds.play(self.poster.sound)
        self.banner.put_up(self.poster, self._winning_symbols)
        if self.poster.effects and not self._context.reduced_motion():
            self._stage.marquee.chase(self.poster.seconds)
        self._context.clock.after(self, self.poster.seconds, self._end)

    def _take_down(self) -> None:
        if self.poster:
            self._sounds.stop(self.poster.sound)
            self._end()

    def _end(self) -> None:
        self.poster = None
        for call in (self._put_up, self._end):
            self._context.clock.cancel(call)
        self.banner.take_down()
        self._stage.light_for_free_spins(self._show.has_opened_free_spins)
        self.changed.emit()


def _winning_symbols(round: Round) -> list[str]:
    """Those that won most come first."""
    paid: Counter[str] = Counter()
    for step in (step for spin in round.spins for step in spin.steps):
        for win in step.wins:
            paid.update({step.window.at(cell): win.credits for cell in win.cells})
    return [symbol for symbol, _ in paid.most_common()]
