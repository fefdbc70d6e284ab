"""Reads each card's wallet, a little on each frame."""

from collections import deque
from collections.abc import Iterator

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from luckyqt.storage.files import StorageError
from luckyqt.storage.standings import Standing, standings
from luckyqt.ui.dialogs.lobby.cards import MachineCard
from luckyqt.ui.session import Session

_SECONDS_AT_A_STRETCH = 0.01
_STEPS_AT_A_STRETCH = 50


class LobbyWallets(QObject):
    """They take turns, so that a long history holds up no other card."""

    def __init__(self, session: Session, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._session = session
        self._reading: deque[tuple[MachineCard, Iterator[Standing | None]]] = deque()
        dialog.finished.connect(self.stop)

    def read(self, card: MachineCard) -> None:
        session, loaded = self._session, card.machine
        is_in_play = session.loaded and session.loaded.name == loaded.name
        # That one's wallet may be in memory, if the file could not be used.
        database = session.open_screen.wallet.database if is_in_play else session.database
        self._reading.appendleft((card, standings(database, loaded.wallet_key, loaded.paytable)))
        self._step()
        session.clock.every_frame(self, self._go_on)

    def stop(self) -> None:
        self._reading.clear()

    def _go_on(self) -> bool:
        until = self._session.clock.now() + _SECONDS_AT_A_STRETCH
        for _ in range(_STEPS_AT_A_STRETCH):
            if self._reading and self._session.clock.now() < until:
                self._step()
        return bool(self._reading)

    def _step(self) -> None:
        card, steps = self._reading.popleft()
        try:
            if standing := next(steps):
                card.set_standing(standing)
        except StorageError as error:
            card.set_standing(str(error))
        except StopIteration:
            pass
        else:
            self._reading.append((card, steps))
