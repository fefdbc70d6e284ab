"""How to Play, and About."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import QUrl, qVersion
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from luckyqt import __version__
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import prizes_of
from luckyqt.language import number, tr
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.cabinets.cabinet import Cabinet
from luckyqt.widgets.actions import Action
from luckyqt.widgets.dialogs import Dialog, plain_label
from luckyqt.widgets.help_page import HelpPage, keys_table, table

_ICON_SIDE = 28


class HelpDialog(HelpPage):
    def __init__(self, cabinet: Cabinet, actions: Sequence[Action], parent: QWidget) -> None:
        super().__init__(tr("How to Play"), parent)
        paytable = cabinet.context.paytable
        for index, symbol in enumerate(paytable.symbols):
            icon = cabinet.context.sprites.pixmap(symbol, _ICON_SIDE, self.devicePixelRatioF())
            self.page.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(f"symbol:{index}"), icon
            )
        sections = {
            paytable.name: _paragraphs([paytable.description, captions.size(paytable)]),
            tr("Playing"): _paragraphs(_playing(paytable, cabinet)),
            tr("Pays for each bet"): _paragraphs(captions.rules(paytable)) + _pays(paytable),
            tr("Paylines"): _paylines(paytable),
            tr("Keys"): keys_table(actions),
        }
        self.show_sections(sections)
        self.resize_within_screen(620, 680)


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("About LuckyQt"), parent)
        text = tr(
            "LuckyQt {version}\n\nA slot machine for play money. Credits cannot be bought or "
            "cashed in.\n\nFree software under the MIT licence. It uses Qt {qt} and PySide6 under "
            "the GNU LGPL, version 3.",
            version=__version__,
            qt=qVersion(),
        )
        row = QHBoxLayout()
        row.setSpacing(18)
        row.addWidget(QLabel(pixmap=self.windowIcon().pixmap(96)))
        row.addWidget(plain_label(text), 1)
        self.body.addLayout(row)
        self.setMinimumWidth(460)


def _playing(paytable: Paytable, cabinet: Cabinet) -> list[str]:
    return [
        tr(
            "Bet One raises your bet by one, Bet Max raises it to {maximum}, and Reset takes it "
            "back. With no bet you can still play, but you win nothing.",
            maximum=paytable.max_bet,
        ),
        cabinet.accessibleDescription(),
        tr(
            "The result is drawn at random the moment you spin. The timing of a click does not "
            "change it."
        ),
    ]


def _pays(paytable: Paytable) -> str:
    images = {
        symbol: f'<img src="symbol:{index}" width="{_ICON_SIDE}" height="{_ICON_SIDE}">'
        for index, symbol in enumerate(paytable.symbols)
    }
    return table(
        [
            "".join(images.get(symbol, " – ") for symbol in prize.symbols),
            escape(captions.combination(paytable, prize.name)),
            f'<p align="right"><b>{number(prize.credits)}</b></p>',
        ]
        for rule in paytable.rules
        for prize in prizes_of(paytable, rule)
    )


def _paylines(paytable: Paytable) -> str:
    if len(paytable.paylines) == 1:
        return ""

    def diagram(payline: tuple[int, ...]) -> str:
        rows = (
            "".join(
                f'<td width="11" bgcolor="{"#e8a000" if row == on else "#30808080"}"></td>'
                for on in payline
            )
            for row in range(paytable.rows)
        )
        cells = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table cellspacing="1" style="font-size:8px">{cells}</table>'

    diagrams = [f"{place}{diagram(line)}" for place, line in enumerate(paytable.paylines, 1)]
    across = 25 // max(5, len(paytable.reels))
    return table(diagrams[start : start + across] for start in range(0, len(diagrams), across))


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)
