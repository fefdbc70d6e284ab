"""The lab, as a page."""

from luckyqt.engine.errors import KeyPath
from luckyqt.language import tr
from luckyqt.ui.lab import Lab
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.labels import Text, Tone
from luckyqt.ui.studio.pages.page import Page


class LabPage(Page):
    def __init__(self, bench: Bench, title: str) -> None:
        super().__init__(bench, "")
        self.lab = Lab(bench.session.clock, bench.session.registry)
        self.note = Text(tone=Tone.PROBLEM)
        self.lab.is_animated = not bench.session.settings.current.reduced_motion
        self.column.addWidget(self.note)
        self.column.addWidget(self.lab, 1)
        self._shown: object = None
        bench.draft.closing.connect(self.lab.stop)

    def refresh(self) -> None:
        machine, saved = self.bench.machine, self.bench.saved_machine
        has_problems = bool(self.bench.odds.checked.problems)
        self.note.say(
            tr("The lab can run the machine once its problems are mended.") * has_problems
        )
        self.lab.setEnabled(bool(machine))
        if machine and self._shown != (wanted := [machine.paytable, saved]):
            self._shown = wanted
            self.lab.show_machine(machine)
            if saved:
                self.lab.offer(tr("This machine before the unsaved edits"), saved)

    def go_to(self, path: KeyPath) -> None:
        self.lab.run_button.setFocus()
