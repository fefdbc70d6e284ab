"""How to Play, and About."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import QUrl, qVersion
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from luckyqt import __version__
from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable, during_of, parts_of
from luckyqt.engine.prizes import notes_of, prizes_of, shown_name
from luckyqt.engine.rules import Note, Prize
from luckyqt.language import number, tr, tr_in
from luckyqt.ui.slot import captions
from luckyqt.ui.slot.cabinets.cabinet import Cabinet
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.pays.explanations import explanations
from luckyqt.widgets.actions import Action
from luckyqt.widgets.actions.help_page import HelpPage, cards, keys_table, table
from luckyqt.widgets.dialogs import Dialog, plain_label

_ICON_SIDE, _NOTE_ICON_SIDE = 28, 56
_CARDS_ACROSS = 4
_PICTURES_IN_A_NOTE = 4


class HelpDialog(HelpPage):
    def __init__(self, cabinet: Cabinet, actions: Sequence[Action], parent: QWidget) -> None:
        super().__init__(tr("How to Play"), parent)
        paytable = cabinet.context.paytable
        notes, art = explanations(paytable)
        sprites, pictured = Sprites(art), [*art]
        for index, symbol in enumerate(pictured):
            icon = sprites.pixmap(symbol, _NOTE_ICON_SIDE, self.devicePixelRatioF())
            self.page.document().addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(f"symbol:{index}"), icon
            )
        sections = {
            paytable.name: _paragraphs([paytable.description, captions.size(paytable)]),
            tr("Playing"): _playing(paytable, cabinet),
            tr("Symbols and features"): _notes(pictured, [note for note in notes if note.title]),
            tr("Pays for each bet"): _paragraphs(note.text for note in notes if not note.title)
            + _pays(paytable),
            tr("Paylines"): _paylines(paytable),
            tr("Keys"): keys_table(actions),
        }
        self.show_sections(sections)
        self.resize_within_screen(860, 680)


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
        self.widen_to(460)


def _playing(paytable: Paytable, cabinet: Cabinet) -> str:
    stopping = tr("While the reels turn, Spin becomes Stop, which stops them all.")
    topics = {
        tr("Betting"): [
            tr(
                "Bet One raises your bet by {step:,}, Bet Max raises it to {maximum:,}, and Reset "
                "takes it back. With no bet you can still play, but you win nothing.",
                step=paytable.cost,
                maximum=paytable.max_bet * paytable.cost,
            ),
            tr("To set any bet, click the Bet meter or press N."),
        ],
        tr("Spinning"): [
            cabinet.accessibleDescription(),
            "" if cabinet.has_stop_button else stopping,
            tr("Repeat, or Enter, repeats your last bet and spins, all in one."),
        ],
        tr("Big wins"): [
            tr(
                "A win of 10, 25, 50 or 100 times your stake is celebrated. "
                "To skip that, click the banner or press S or Esc."
            )
        ],
        tr_in("luck", "Chance"): [
            tr(
                "The result is drawn at random the moment you spin. The timing of a click does "
                "not change it."
            )
        ],
    }
    return table(
        [f"<b><nobr>{escape(topic)}</nobr></b>", "<br>".join(map(escape, filter(None, sentences)))]
        for topic, sentences in topics.items()
    )


def _image(pictured: list[str], symbol: str, side: int) -> str:
    if symbol not in pictured:
        return " – "
    return f'<img src="symbol:{pictured.index(symbol)}" width="{side}" height="{side}">'


def _notes(pictured: list[str], notes: Sequence[Note]) -> str:
    def pictures(symbols: Sequence[str]) -> str:
        side = _ICON_SIDE if symbols[1:] else _NOTE_ICON_SIDE
        images = [_image(pictured, symbol, side) for symbol in symbols[:_PICTURES_IN_A_NOTE]]
        return "<br>".join(
            f"<nobr>{''.join(two)}</nobr>" for two in (images[:2], images[2:]) if two
        )

    rows = [[pictures(n.symbols), f"<b>{escape(n.title)}</b><br>{escape(n.text)}"] for n in notes]
    return table(rows) if rows else ""


def _pays(paytable: Paytable) -> str:
    """Under a heading for each feature, and for each sort of spin that has pays of its own."""
    sections: dict[str, list[Prize]] = {}
    for index, part in enumerate(parts_of(paytable)):
        sorts = {None: "", "paid": tr("In paid spins"), "free": tr("In free spins")}
        headings = [sorts[during_of(paytable, index)]]
        if isinstance(part, Feature):
            headings += [note.title for note in notes_of(paytable, part)[:1]]
        sections.setdefault(": ".join(filter(None, headings)), []).extend(prizes_of(paytable, part))
    return "".join(
        (heading and f"<h3>{escape(heading)}</h3>") + _prize_table(paytable, prizes)
        for heading, prizes in sorted(sections.items(), key=lambda section: bool(section[0]))
        if prizes
    )


def _prize_table(paytable: Paytable, prizes: Sequence[Prize]) -> str:
    """A card for each symbol's runs, and then a line for each other prize."""
    pictured = [*paytable.symbols]
    runs: dict[str, list[Prize]] = {}
    for prize in filter(lambda prize: prize.is_run, prizes):
        runs.setdefault(prize.symbols[0], []).append(prize)

    def card(symbol: str) -> str:
        label = paytable.symbols[symbol].label if symbol in pictured else symbol
        lines = "".join(
            f'<tr><td align="right">{len(prize.symbols)} ×&nbsp;&nbsp;</td>'
            f'<td align="right"><b>{number(prize.credits)}</b></td></tr>'
            for prize in runs[symbol]
        )
        picture = _image(pictured, symbol, _NOTE_ICON_SIDE)
        return f'{picture}<br>{escape(label)}<table align="center">{lines}</table>'

    others = [
        [
            "".join(_image(pictured, symbol, _ICON_SIDE) for symbol in prize.symbols),
            escape(shown_name(paytable, prize.name)),
            f'<div align="right"><b>{number(prize.credits)}</b></div>',
        ]
        for prize in prizes
        if not prize.is_run
    ]
    symbols = cards([*map(card, runs)], _CARDS_ACROSS) if runs else ""
    return symbols + (table(others) if others else "")


def _paylines(paytable: Paytable) -> str:
    if len(paytable.paylines) == 1:
        return ""

    def diagram(payline: tuple[int, ...]) -> str:
        rows = (
            "".join(
                f'<td width="11" bgcolor="{"#e8a000" if row == on else "#50808080"}"></td>'
                for on in payline
            )
            for row in range(paytable.rows)
        )
        cells = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table align="center" cellspacing="1" style="font-size:8px">{cells}</table>'

    diagrams = [f"{place}{diagram(line)}" for place, line in enumerate(paytable.paylines, 1)]
    across = 25 // max(5, len(paytable.reels))
    return cards(diagrams, across)


def _paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)
