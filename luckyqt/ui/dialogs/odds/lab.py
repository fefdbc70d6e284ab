"""Admin ▸ Odds ▸ Lab: experiments on the open machine."""

from PySide6.QtWidgets import QPushButton, QWidget

# The lab reads other machines' files as it shows. Their reader is slow to import, so do that now.
import luckyqt.formats.loading.paytable_file  # noqa: F401
from luckyqt.language import tr
from luckyqt.ui.lab import Lab
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import Dialog


class LabDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("Lab"), parent)
        self._session = session
        self.lab = Lab(session.clock, session.registry)
        self.lab.is_animated = not session.settings.current.reduced_motion
        self.body.addWidget(self.lab, 1)
        for button in self.buttons.findChildren(QPushButton):
            button.setAutoDefault(False)  # Or a stray Enter would throw the results away.
        self.finished.connect(self.lab.stop)
        session.screen_opened.connect(self._follow_machine)
        self._follow_machine()
        self.lab.run_button.setFocus()
        self.resize_within_screen(960, 680)

    def _follow_machine(self) -> None:
        if loaded := self._session.loaded:
            self.setWindowTitle(tr("Lab: {name}", name=loaded.paytable.name))
            self.lab.show_machine(loaded)
