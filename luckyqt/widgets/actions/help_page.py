"""A page of help, and its list of keys."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import cycle

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QTextBlock
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser, QWidget

from luckyqt.language import tr
from luckyqt.widgets.actions import Action, list_of_keys
from luckyqt.widgets.dialogs import Dialog

_WIDEST_LIST = 230
_SECTION_LEVEL = 2
_STYLE = """
h2 {{ color: {accent}; margin-top: 22px; margin-bottom: 4px }}
h3 {{ margin-top: 14px; margin-bottom: 2px }}
p {{ line-height: 120%; margin-top: 6px; margin-bottom: 6px }}
b {{ color: {accent} }}
table.wide {{ margin-bottom: 14px }}
td.card {{ background-color: {card} }}
"""


class HelpPage(Dialog):
    """One page, beside a list of its sections if it has several."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(title)
        self.page.document().setDocumentMargin(14)
        palette, font = self.palette(), self.page.font()
        font.setPointSizeF(self.page.fontInfo().pointSizeF() * 1.12)
        self.page.setFont(font)
        accent = self.look.trim if self.look else palette.text().color()
        self.page.document().setDefaultStyleSheet(
            _STYLE.format(accent=accent.name(), card=palette.alternateBase().color().name())
        )
        self.contents = QListWidget()
        self.contents.setSpacing(2)
        self.contents.setWordWrap(True)
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.page.verticalScrollBar().valueChanged.connect(self._follow_page)
        self._headings: list[QTextBlock] = []
        row = QHBoxLayout()
        row.setSpacing(12)
        row.addWidget(self.contents)
        row.addWidget(self.page, 1)
        self.body.addLayout(row)
        self.page.setFocus()

    def show_sections(self, sections: Mapping[str, str]) -> None:
        """Each heading, as text, with its HTML. An empty section is left out."""
        shown = {title: html for title, html in sections.items() if html}
        self.page.setHtml("".join(f"<h2>{escape(title)}</h2>{shown[title]}" for title in shown))
        block = self.page.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() == _SECTION_LEVEL:
                self._headings.append(block)
            block = block.next()
        self.contents.addItems([*shown])
        self.contents.setCurrentRow(0)
        self.contents.setFixedWidth(min(_WIDEST_LIST, self.contents.sizeHintForColumn(0) + 36))
        self.contents.setVisible(len(shown) > 1)

    def _turn_to(self, row: int) -> None:
        with QSignalBlocker(self.contents):
            self.page.verticalScrollBar().setValue(self._top_of(self._headings[row]) if row else 0)
            # The last sections may be too short to reach the top.
            self.contents.setCurrentRow(row)

    def _top_of(self, heading: QTextBlock) -> int:
        return int(self.page.document().documentLayout().blockBoundingRect(heading).top()) - 8

    def _follow_page(self, top: int) -> None:
        passed = sum(self._top_of(heading) <= top for heading in self._headings[1:])
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(passed)


class KeysDialog(HelpPage):
    def __init__(self, actions: Sequence[Action], parent: QWidget) -> None:
        super().__init__(tr("Keys"), parent)
        self.show_sections({tr("Keys"): keys_table(actions)})
        lines = len(list_of_keys(actions)) + 6  # The heading, the margins and the button.
        self.resize_within_screen(520, lines * (self.fontMetrics().height() + 14))


def keys_table(actions: Sequence[Action]) -> str:
    return table([f"<b>{escape(keys)}</b>", escape(use)] for keys, use in list_of_keys(actions))


def table(rows: Iterable[Iterable[str]]) -> str:
    """As wide as the page, with every second row shaded."""
    lines = (
        "".join(f'<td class="{look}" valign="middle">{entry}</td>' for entry in row)
        for look, row in zip(cycle(("card", "")), rows, strict=False)
    )
    return _table(lines, spacing=0)


def cards(contents: Sequence[str], across: int) -> str:
    """A grid of equal, shaded boxes."""
    cell = f'<td class="{{}}" width="{100 // across}%" align="center">{{}}</td>'
    cells = [cell.format("card", html) for html in contents]
    cells += [cell.format("", "")] * (-len(cells) % across)
    starts = range(0, len(cells), across)
    return _table(("".join(cells[start : start + across]) for start in starts), spacing=5)


def _table(rows: Iterable[str], spacing: int) -> str:
    lines = "".join(f"<tr>{row}</tr>" for row in rows)
    # At 100%, rounding would bring a scroll bar.
    return (
        f'<table class="wide" width="99%" cellpadding="5" cellspacing="{spacing}">{lines}</table>'
    )
