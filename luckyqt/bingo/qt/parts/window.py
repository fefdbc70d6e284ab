"""What the host's and the player's windows both do."""

from collections.abc import Mapping, Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from luckyqt.language import tr
from luckyqt.widgets.actions.help_page import HelpPage, keys_table
from luckyqt.widgets.actions.window import ActionWindow


class HelpDialog(HelpPage):
    def __init__(
        self, title: str, sections: Mapping[str, Sequence[str]], window: ActionWindow
    ) -> None:
        """Each section is a heading with its paragraphs. The window's keys follow them."""
        super().__init__(title, window)
        pages = {
            heading: "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
            for heading, paragraphs in sections.items()
        }
        self.show_sections(pages | {tr("Keys"): keys_table(window.table)})
        self.resize_within_screen(780, 600)


def fill_screen(window: QWidget, on: bool | None = None) -> bool:
    """With None, switches. Returns whether it now does."""
    on = not window.isFullScreen() if on is None else on
    state, full = window.windowState(), Qt.WindowState.WindowFullScreen
    window.setWindowState(state | full if on else state & ~full)
    return on
