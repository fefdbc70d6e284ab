"""Gets ready, while the player is still looking, whatever would otherwise hold up a frame."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, QTimer

from luckyqt.ui.slot.banners.presenter import Presenter
from luckyqt.ui.slot.cabinets.reels import ReelCabinet
from luckyqt.ui.slot.stage import Stage
from luckyqt.widgets.button import CabinetButton
from luckyqt.widgets.sound import Sounds

_MILLISECONDS_AFTER_A_RESIZE = 150


class WarmUp(QObject):
    """One chore at a time, so that a click is never far from its answer."""

    def __init__(self, stage: Stage, presenter: Presenter, sounds: Sounds) -> None:
        super().__init__(stage)
        self._stage, self._presenter, self._sounds = stage, presenter, sounds
        self._waiting: Iterator[Callable[[], object]] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._do_a_chore)
        stage.laid_out.connect(self._begin)

    @property
    def is_done(self) -> bool:
        return not self._timer.isActive()

    def _begin(self) -> None:
        self._waiting = self._chores()
        self._timer.start(_MILLISECONDS_AFTER_A_RESIZE)

    def _do_a_chore(self) -> None:
        if self._stage.isVisible() and (chore := next(self._waiting, None)):
            chore()
            self._timer.start(0)

    def _chores(self) -> Iterator[Callable[[], object]]:
        stage = self._stage
        yield self._sounds.load
        for button in stage.deck.findChildren(CabinetButton):
            yield partial(button.picture, enabled=False)
        if isinstance(stage.cabinet, ReelCabinet):
            yield from stage.cabinet.drums[0].chores()
        if stage.cabinet.context.paytable.free_spins:
            yield lambda: stage.free_spins_backdrop.of(stage)
        if stage.board:
            yield stage.board.prepare
        yield lambda: self._presenter.banner.prepare()
