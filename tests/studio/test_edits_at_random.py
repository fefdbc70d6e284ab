"""Whatever is edited, undone and saved, the file has the draft's keys and keeps its comments."""

import shutil
from functools import partial
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from luckyqt.drafts import opening, parts, strips, symbols, window_size
from luckyqt.drafts.paylines import standard_lines
from luckyqt.drafts.review import check
from luckyqt.drafts.spelling_out import in_the_format_it_needs
from luckyqt.formats.document import Document
from luckyqt.formats.keys import are_same, list_at, spelling_of, table_at, with_value
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.studio.bench.draft import Draft
from luckyqt.ui.studio.window import kinds_of

WITH_HEADINGS = """# keep: the top
name = "Café" # keep: the name
rows = 3
reels = [
  ["a", "b", "7", "wild"], # left
  [
    "b", "a", # pair
    "7", "wild",
  ],
  ["a", "wild", "b", "7"],
]
paylines = [[1, 1, 1], [0, 1, 2]]

# the lines
[[rules]]
kind = "lines"
wild = "wild"
pays.a = { 2 = 3, 3 = 9 } # best
pays.b.3 = 4
pays."7" = { 3 = 1_000 }

# the patterns
[[rules]]
kind = "patterns"

[[rules.patterns]]
match = ["a", ["a", "b"], "*"]
pay = 2

[[rules.patterns]]
match = ["7", "7", "b"]
pay = 5

# the ace
[symbols.a]
label = "Ace"

[theme]
trim = "#ffcc00"

[symbols.b]
[symbols.wild]
label = 'W'
"""
ALL_INLINE = """# keep: the top
format = 2
name = "Inline" # keep: the name
reels = [["a", "b"], ["b", "a"]]
weights = [[1, 2], [3, 1]]
rules = [{ kind = "ways", pays.a.2 = 3, pays.a.1 = 1, pays.b = { 2 = 1 } }]
features = [{
  kind = "mystery", # hidden
  symbol = "a",
  draw.b = 1,
}, {
  kind = "multiplier",
  draw = {
    2 = 9, # mostly
    3 = 1
  },
}]
symbols.a.label = "Ace"
symbols.b = {}
free_spins = { symbol = "b", awards = { 2 = 1 }, weights = [[5, 1], [1, 5]] }
theme.trim = '#ffcc00'"""
NAMES = st.sampled_from(["a", "c", "3", "two words", "é.#", 'q"', "kind", "pays"])
VALUES = st.sampled_from([None, 0, 2, 25, True, "a", "b", "x\n#", [], ["a", "b"], {}, {"3": 4}])
SMALL = st.integers(0, 4)


def places(value, path=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*path, step)
            if step != "reels":
                yield from places(value[step], (*path, step))


class Editing(RuleBasedStateMachine):
    def __init__(self, folders, kinds):
        super().__init__()
        self.folder, self.kinds, self.draft = next(folders), kinds, None

    @initialize(text=st.sampled_from([WITH_HEADINGS, ALL_INLINE]), line_end=st.sampled_from("\n\r"))
    def open(self, text, line_end):
        self.folder.mkdir()
        self.file = self.folder / "game.toml"
        self.data = text.replace("\n", "\r\n" if line_end == "\r" else "\n").encode()
        self.file.write_bytes(self.data)
        opened = opening.open_file(self.file, self.kinds)
        self.draft = Draft(opened.workspace, opened.keys)
        self.versions, self.at = [spelling_of(opened.keys)], 0

    def edit(self, change):
        self.draft.edit("", change)
        if (now := spelling_of(self.draft.keys)) != self.versions[self.at]:
            self.at += 1
            self.versions[self.at :] = [now]

    def symbol(self, place):
        return [*self.draft.symbols, "a"][place % max(1, len(self.draft.symbols))]

    @rule(name=NAMES)
    def add_symbol(self, name):
        self.edit(partial(symbols.with_symbol, name=name))

    @rule(place=SMALL, name=NAMES)
    def rename(self, place, name):
        self.edit(partial(symbols.renamed, kinds=self.kinds, old=self.symbol(place), new=name))

    @rule(place=SMALL)
    def remove_symbol(self, place):
        self.edit(partial(symbols.without_symbol, kinds=self.kinds, symbol=self.symbol(place)))

    @rule(place=SMALL, copies=st.sampled_from([0, 1, 3, 30]), weight=SMALL, free=st.booleans())
    def change_strips(self, place, copies, weight, free):
        free = free and "free_spins" in self.draft.keys
        own = strips.strips_in(self.draft.keys, free)
        own = [strips.with_count(s, self.symbol(place), copies, n) for n, s in enumerate(own)]
        own[:1] = [strip.spliced(0, 1, strips.Strip(["a"], [weight])) for strip in own[:1]]
        self.edit(partial(strips.with_strips, strips=own, free=free))

    @rule(reels=st.integers(1, 6), rows=st.integers(1, 4), lines=SMALL)
    def resize(self, reels, rows, lines):
        self.edit(partial(window_size.with_reel_count, kinds=self.kinds, reels=reels))
        self.edit(partial(window_size.with_row_count, rows=rows))
        if lines:
            self.put(("paylines",), standard_lines(reels, rows)[: 5 * lines])

    @rule(data=st.data(), heading=st.sampled_from(parts.HEADINGS), place=SMALL)
    def insert_part(self, data, heading, place):
        kind = data.draw(st.sampled_from([*self.kinds.under(heading)]))
        tables = [*list_at(self.draft.keys, (heading,))]
        tables.insert(
            place, parts.new_part(self.draft.keys, self.kinds, heading, kind, self.draft.symbols)
        )
        self.put((heading,), tables)

    @rule()
    def reverse_rules(self):
        self.put(("rules",), list_at(self.draft.keys, ("rules",))[::-1])

    @rule(on=st.booleans())
    def switch_free_spins(self, on):
        table = parts.new_free_spins(self.draft.keys, self.kinds, self.draft.symbols)
        self.put(("free_spins",), table if on else None)

    @rule(data=st.data(), value=VALUES, key=st.none() | NAMES)
    def set_anything(self, data, value, key):
        others = [path for path in places(self.draft.keys) if path[0] not in ("name", "format")]
        path = data.draw(st.sampled_from(others or [("rows",)]))
        if path[-1] != "reels":
            self.put((*path, key) if key and table_at(self.draft.keys, path) else path, value)

    def put(self, path, value):
        self.edit(lambda keys: with_value(keys, path, value))

    @precondition(lambda self: self.at > 0)
    @rule()
    def undo(self):
        self.draft.history.undo()
        self.at -= 1

    @precondition(lambda self: self.at + 1 < len(self.versions))
    @rule()
    def redo(self):
        self.draft.history.redo()
        self.at += 1

    @rule()
    def save(self):
        self.draft.workspace.save(self.draft.keys, self.file)
        self.holds_the_draft(self.file)

    @invariant()
    def each_version_is_as_it_was(self):
        assert spelling_of(self.draft.keys) == self.versions[self.at]

    def holds_the_draft(self, file):
        saved = Document.read(file)
        assert are_same(saved.values, in_the_format_it_needs(self.draft.keys, self.kinds))
        text = saved.data.decode()
        assert "# keep: the top" in text and '" # keep: the name' in text
        assert text.count("\r\n") == (text.count("\n") if b"\r" in self.data else 0)
        checked = check(self.kinds, file, self.draft.keys)
        assert bool(checked.paytable) != bool(checked.problems)

    def teardown(self):
        if self.draft:
            self.holds_the_draft(self.draft.workspace.write_here(self.draft.keys))
            self.draft.history.setIndex(0)
            self.draft.workspace.save(self.draft.keys, self.file)
            assert self.file.read_bytes() == self.data
            self.draft.workspace.close()
            shutil.rmtree(self.folder)


@pytest.mark.usefixtures("qapp")
def test_edits_and_undos_never_corrupt_the_document(tmp_path):
    folders, kinds = (tmp_path / str(n) for n in count()), kinds_of(Registry(SettingsFile()))
    # Shrinking takes minutes, and a run is short enough to read.
    run_state_machine_as_test(
        lambda: Editing(folders, kinds),
        settings=settings(max_examples=60, stateful_step_count=12, phases=[Phase.generate]),
    )
