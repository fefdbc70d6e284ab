"""The pages of rules, features and free spins, with a card for each."""

from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from luckyqt.drafts.parts import FREE_SPINS, PartTable, new_free_spins, new_part, part_table
from luckyqt.engine.errors import KeyPath
from luckyqt.formats.keys import Keys, list_at, value_at, with_value
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.form import Form, in_words
from luckyqt.ui.studio.forms.labels import Text, Tone, heading, sentence
from luckyqt.ui.studio.forms.tables import part_at, share_text
from luckyqt.ui.studio.forms.words import kind_purpose, kind_title
from luckyqt.ui.studio.pages.page import Page, button, row_of

_LONGEST_DESCRIPTION, _WIDEST_CARD = 600, 1_100


class Card(QFrame):
    """The form of one table of the file."""

    def __init__(self, bench: Bench, table: PartTable) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.bench, self.table = bench, table
        self.problems, self.form = Text(tone=Tone.PROBLEM), Form(bench)
        self.column = QVBoxLayout(self)
        self.form.add_fields(table.path, table.fields)
        self.column.setContentsMargins(12, 10, 12, 12)
        self.column.addWidget(self.problems)
        self.column.addWidget(self.form)

    def refresh(self) -> None:
        self.form.refresh()
        others = self.form.without_a_field(self.bench.odds.problems_under(self.table.path))
        self.problems.say(in_words(sentence(problem.cause) for problem in others))

    def go_to(self, path: KeyPath) -> None:
        if input := self.form.input_at(path) or next(iter(self.form.inputs.values()), None):
            input.go_to(path)


class PartCard(Card):
    def __init__(self, bench: Bench, table: PartTable) -> None:
        super().__init__(bench, table)
        self.kind = str(value_at(bench.draft.keys, (*table.path, "kind")))
        self.share = Text(tone=Tone.QUIET)
        self.share.setWordWrap(False)
        title = heading(kind_title(self.kind))
        self.up = button(tr("Move Up"), self._move_up)
        self.remove = button(tr("Remove"), self._remove)
        top = row_of(title, self.share, self.up, self.remove)
        top.setStretchFactor(title, 1)
        self.column.insertLayout(0, top)
        self.up.setVisible(table.path[1] != 0)
        self.description = Text(tone=Tone.QUIET)
        self.description.hide()
        self.column.addWidget(self.description)

    def refresh(self) -> None:
        super().refresh()
        odds, part = self.bench.odds, part_at(self.bench.draft.keys, self.table.path)
        # A feature such as a sticky wild pays nothing itself, but adds to what the rules pay.
        figure = odds.share(part or 0)
        share = (
            share_text(figure) if figure and (figure.value or self.table.path[0] == "rules") else ""
        )
        self.share.setText(share and tr("Returns {share}", share=share))
        self.share.setEnabled(odds.are_current)
        if odds.is_checked and odds.checked.paytable:
            self.description.say(odds.checked.descriptions[part or 0][:_LONGEST_DESCRIPTION])

    def _remove(self) -> None:
        def without_it(keys: Keys) -> Keys:
            keys = with_value(keys, self.table.path, None)
            return with_value(keys, ("features",), None) if keys.get("features") == [] else keys

        self.bench.draft.edit(tr("Remove"), without_it)

    def _move_up(self) -> None:
        key, at = self.table.path[:1], int(self.table.path[1])
        parts = [*list_at(self.bench.draft.keys, key)]
        parts.insert(at - 1, parts.pop(at))
        self.bench.draft.edit(tr("Move"), lambda keys: with_value(keys, key, parts))


class _Cards(Page):
    """Cards are made anew only when their tables' kinds or keys change, and not at each edit."""

    def __init__(self, bench: Bench, title: str, purpose: str, adder: QWidget) -> None:
        super().__init__(bench, title, purpose)
        self.sheet.setMaximumWidth(_WIDEST_CARD)
        self.adder = adder
        """What brings a card. It has the keyboard while there is none."""
        self.cards: list[Card] = []
        self._made_for: list[object] = []
        self._holder = QVBoxLayout()
        self._holder.setSpacing(12)
        self.column.addLayout(self._holder)
        self.column.addStretch()

    def _show(self, paths: list[KeyPath], card: type[Card]) -> None:
        keys = self.draft.keys
        tables = [part_table(keys, self.draft.kinds, path) for path in paths]
        wanted: list[object] = [(value_at(keys, (*t.path, "kind")), t) for t in tables]
        if wanted != self._made_for:
            pairs = zip(wanted, self._made_for, strict=False)
            kept = next((at for at, (new, old) in enumerate(pairs) if new != old), len(self.cards))
            kept = min(kept, len(wanted))
            for old in self.cards[kept:]:
                if (focus := self.sheet.focusWidget()) and old.isAncestorOf(focus):
                    self.adder.setFocus()
                old.hide()
                old.deleteLater()
            self.cards[kept:] = [card(self.bench, table) for table in tables[kept:]]
            for new in self.cards[kept:]:
                self._holder.addWidget(new)
                new.show()
            self._made_for = wanted
        for own in self.cards:
            own.refresh()

    def go_to(self, path: KeyPath) -> None:
        own = [card for card in self.cards if path[: len(card.table.path)] == card.table.path]
        if cards := own or self.cards:
            cards[0].go_to(path)
        else:
            self.adder.setFocus()


class PartsPage(_Cards):
    def __init__(self, bench: Bench, key: str, title: str, purpose: str, add: str) -> None:
        super().__init__(bench, title, purpose, adder := QPushButton(add))
        self._key, self.add = key, adder
        self.problems = Text(tone=Tone.PROBLEM)
        self.column.insertWidget(2, self.problems)
        menu = QMenu(self.add)
        for title, kind in sorted((kind_title(kind), kind) for kind in self.draft.kinds.under(key)):
            menu.addAction(title.replace("&", "&&"), partial(self._add, kind))
        self.add.setMenu(menu)
        self.top.addWidget(self.add)
        self.catalogue = self._catalogue()
        self.column.insertWidget(3, self.catalogue)

    def _catalogue(self) -> QWidget:
        """For as long as the page is empty."""
        grid = QGridLayout(catalogue := QWidget())
        grid.setContentsMargins(0, 8, 0, 0)
        grid.setSpacing(10)
        grid.setColumnStretch(1, 1)
        for row, (kind, cls) in enumerate(self.draft.kinds.under(self._key).items()):
            title = kind_title(kind).replace("&", "&&")
            grid.addWidget(button(title, partial(self._add, kind)), row, 0)
            grid.addWidget(Text(kind_purpose(kind, cls)), row, 1)
        return catalogue

    def refresh(self) -> None:
        count = len(list_at(self.draft.keys, (self._key,)))
        self._show([(self._key, at) for at in range(count)], PartCard)
        self.catalogue.setVisible(not count)
        own = (p.cause for p in self.bench.odds.problems_under((self._key,)) if not p.path[1:])
        self.problems.say(in_words(map(sentence, own)))

    def _add(self, kind: str) -> None:
        draft, path = self.draft, (self._key, len(self.cards))
        table = new_part(draft.keys, draft.kinds, self._key, kind, draft.symbols)
        draft.edit(tr("Add"), lambda keys: with_value(keys, path, table))
        self.go_to(path)
        self.column.activate()
        self.reveal_focus()


def pays_page(bench: Bench, title: str) -> Page:
    purpose = tr("Each rule says what wins and what that pays. The wins of all rules add up.")
    return PartsPage(bench, "rules", title, purpose, tr("&Add Rule"))


def features_page(bench: Bench, title: str) -> Page:
    purpose = tr("A feature changes how a spin is played, as a cascade or a prize wheel does.")
    return PartsPage(bench, "features", title, purpose, tr("&Add Feature"))


class FreeSpinsPage(_Cards):
    def __init__(self, bench: Bench, title: str) -> None:
        purpose = tr("Enough of a symbol, anywhere in the window, awards spins that cost nothing.")
        super().__init__(
            bench, title, purpose, switch := QCheckBox(tr("&This machine has free spins"))
        )
        self.switch = switch
        self.switch.clicked.connect(self._switched)
        self.column.insertWidget(2, self.switch)

    def refresh(self) -> None:
        self.switch.setChecked("free_spins" in self.draft.keys)
        self._show([FREE_SPINS] * self.switch.isChecked(), Card)

    def _switched(self, on: bool) -> None:
        table = new_free_spins(self.draft.keys, self.draft.kinds, self.draft.symbols)
        self.draft.put(FREE_SPINS, table if on else None)
