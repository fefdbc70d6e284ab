"""The draft, and all that follows its edits: what each page and field works with."""

from PySide6.QtCore import QObject

from luckyqt.drafts.opening import Opened
from luckyqt.formats.keys import Keys, has_changed
from luckyqt.registry import Loaded
from luckyqt.ui.session import Session
from luckyqt.ui.studio.bench.background import Background
from luckyqt.ui.studio.bench.draft import Draft
from luckyqt.ui.studio.bench.live_odds import LiveOdds
from luckyqt.ui.studio.bench.pictures import Pictures


class Bench:
    def __init__(self, session: Session, opened: Opened, odds: LiveOdds, parent: QObject) -> None:
        self.session, self.odds = session, odds
        self.draft = Draft(opened.workspace, opened.keys, parent)
        self.pictures = Pictures(self.draft, session.clock)
        self.disk = Background(session.clock, self.draft)
        """For all work in the draft's workspace."""
        self.disk.failed.connect(self.draft.refused)
        self.saved_keys: Keys | None = opened.keys
        """As they were opened or last saved. None once the file no longer has them."""
        self.saved_machine: Loaded | None = None
        odds.follow(self.draft)

    @property
    def is_modified(self) -> bool:
        return has_changed(self.saved_keys, self.draft.keys)

    @property
    def machine(self) -> Loaded | None:
        """The draft as it is now, once it has been found sound."""
        paytable, kinds = self.odds.checked.paytable, self.draft.kinds
        if not (paytable and self.odds.is_checked):
            return None
        cabinet = self.session.registry.cabinets.seen_by(False).get(paytable.cabinet)
        return Loaded(
            paytable, paytable.id, paytable.id, kinds.rules, cabinet, feature_kinds=kinds.features
        )

    def close(self) -> None:
        self.draft.closing.emit()
        self.pictures.background.close(finish=False)
        self.disk.close(finish=True)
        self.draft.workspace.close()
