"""Ties paper cards to the host's window: what was printed, what has won, and both dialogs."""

from collections.abc import Callable
from typing import Any, Protocol, cast

from PySide6.QtWidgets import QWidget

from luckyqt.bingo.cards.paper import cards_that_have_won
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.files.remembered import keys_for_printed, printed_cards
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.paper.check_dialog import CheckDialog, paper_news
from luckyqt.bingo.qt.paper.print_dialog import PrintDialog
from luckyqt.language import tr
from luckyqt.storage.settings import SettingsFile


class Host(Protocol):
    """What the desk needs of the window."""

    view: HostView
    settings: SettingsFile

    def do(self, change: Callable[[BingoGame], object]) -> None: ...
    def say(self, text: str) -> None: ...
    def remember(self, **changes: Any) -> None: ...


class PaperDesk:
    def __init__(self, host: Host) -> None:
        self._host, self._window = host, cast(QWidget, host)
        self._check: CheckDialog | None = None
        self._was_used = False
        self._was_killed_in_a_check = host.view.mode == "paper"

    @property
    def _set_code(self) -> str:
        return self._host.settings.current.bingo_set_code

    def printed(self, set_code: str | None = None) -> frozenset[int]:
        """For this game's variant, and of the set last used if none is given."""
        code, variant = (
            self._set_code if set_code is None else set_code,
            self._host.view.plan.variant,
        )
        return printed_cards(self._host.settings.current, code, variant)

    def _winners(self) -> tuple[int, ...]:
        view = self._host.view
        return cards_that_have_won(self._set_code, self.printed(), view.pattern, view.balls)

    def news(self) -> str:
        view = self._host.view
        is_on_paper = view.is_in_play and self.printed()
        return paper_news(self._winners(), view.paper_winners) if is_on_paper else ""

    def follow(self, earlier: HostView, view: HostView) -> None:
        # Cards that were printed for some other night must not stop games that run by themselves.
        is_on_paper = self._was_used or view.by_hand or bool(view.programme.games)
        if is_on_paper and view.claimants and not earlier.claimants and self._winners():
            self._host.do(BingoGame.wait_for_a_shout)
        if self._was_killed_in_a_check:
            self._was_killed_in_a_check = False
            self.check_card()
        elif self._check:
            self._check.show_view(view)

    def _record(self, set_code: str, variant: Variant, numbers: frozenset[int]) -> None:
        self._was_used, stored = True, self._host.settings.current
        if (set_code, numbers) != (self._set_code, printed_cards(stored, set_code, variant)):
            self._host.remember(**keys_for_printed(stored, set_code, variant, numbers))

    def print_cards(self) -> None:
        view, settings = self._host.view, self._host.settings

        def printed(set_code: str, variant: Variant) -> frozenset[int]:
            return printed_cards(settings.current, set_code, variant)

        def note(set_code: str, variant: Variant, numbers: range, file_name: str) -> None:
            self._record(set_code, variant, printed(set_code, variant).union(numbers))
            self._host.say(tr("The cards are saved as {name}.", name=file_name))

        dialog = PrintDialog(self._set_code, view.title, view.plan.variant, printed, self._window)
        dialog.saved.connect(note)
        dialog.open()

    def check_card(self) -> None:
        do, variant = self._host.do, self._host.view.plan.variant
        dialog = self._check = CheckDialog(
            self._set_code, self.printed, self._host.view, self._window
        )

        def finish() -> None:
            self._check = None
            do(BingoGame.end_paper_check)

        dialog.set_used.connect(lambda code, numbers: self._record(code, variant, numbers))
        dialog.card_shown.connect(lambda card: do(lambda game: game.show_checked_card(card)))
        dialog.winners_changed.connect(
            lambda cards: do(lambda game: game.list_paper_winners(cards))
        )
        dialog.finished.connect(finish)
        do(BingoGame.begin_paper_check)
        dialog.open()
