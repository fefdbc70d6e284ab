"""A page of help, and its list of keys."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from PySide6.QtWidgets import QTextBrowser, QWidget

from luckyqt.language import tr
from luckyqt.widgets.actions import Action, list_of_keys
from luckyqt.widgets.dialogs import Dialog


class HelpPage(Dialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(title)
        self.page.document().setDocumentMargin(14)
        self.body.addWidget(self.page)
        self.page.setFocus()

    def show_sections(self, sections: Mapping[str, str]) -> None:
        """Each heading, as text, with its HTML. An empty section is left out."""
        self.page.setHtml(
            "".join(f"<h2>{escape(title)}</h2>{html}" for title, html in sections.items() if html)
        )


class KeysDialog(HelpPage):
    def __init__(self, actions: Sequence[Action], parent: QWidget) -> None:
        super().__init__(tr("Keys"), parent)
        self.show_sections({tr("Keys"): keys_table(actions)})
        lines = len(list_of_keys(actions)) + 6  # The heading, the margins and the button.
        self.resize_within_screen(520, lines * (self.fontMetrics().height() + 10))


def keys_table(actions: Sequence[Action]) -> str:
    return table([f"<b>{escape(keys)}</b>", escape(use)] for keys, use in list_of_keys(actions))


def table(rows: Iterable[Iterable[str]]) -> str:
    lines = ("".join(f'<td valign="middle">{entry}</td>' for entry in row) for row in rows)
    return '<table cellpadding="4">' + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
