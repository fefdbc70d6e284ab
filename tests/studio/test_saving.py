"""What a draft does to the user's files."""

import json
import os
import shutil
from difflib import ndiff

import pytest

from helpers import ROOT
from luckyqt import LuckyQtError, load_paytable
from luckyqt.drafts import opening, parts, strips, symbols
from luckyqt.drafts.review import check
from luckyqt.drafts.workspace import ChangedOutsideError, unsaved_work
from luckyqt.formats.document import Document
from luckyqt.formats.keys import with_value
from luckyqt.odds.analysis import exact_return
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.studio.window import kinds_of

REGISTRY = Registry(SettingsFile(path=None), bundled_only=True)
KINDS = kinds_of(REGISTRY)
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="{}"/></svg>'
GAME = """# A game
name = "Game"
reels = "strips.csv" # from the workbook

# The main rule
[[rules]]
kind = "lines"
pays.bell = { 3 = 10 } # best
pays.plum = { 3 = 2 }

# For any bell
[[rules]]
kind = "scatter"
symbol = "bell"
pays = { 1 = 1 }

# Its picture
[symbols.bell]
image = "bell.svg"
"""


@pytest.fixture
def game(toml):
    file = toml(GAME)
    file.with_name("strips.csv").write_text(
        "Reel 1,Reel 2,Reel 3\nBell,bell,bell\nplum,plum,plum\n"
    )
    file.with_name("bell.svg").write_text(SQUARE.format("gold"))
    return file


def saved_lines(file, change):
    """Those that go, and those that come."""
    before = file.read_text("utf-8").splitlines()
    workspace, keys, _ = opening.open_file(file, KINDS)
    workspace.save(change(keys), file)
    return [line for line in ndiff(before, file.read_text("utf-8").splitlines()) if line[0] in "+-"]


def saves_as_it_is(file, out):
    workspace, keys, _ = opening.open_file(file, KINDS)
    workspace.save(keys, out)
    workspace.close()
    return out.read_bytes() == file.read_bytes() and not check(KINDS, out, keys).problems


def test_opening_and_saving_any_bundled_file_leaves_its_bytes(tmp_path):
    shutil.copytree(ROOT / "plugins", tmp_path / "own")
    files = sorted((tmp_path / "own").glob("*/*.toml"))
    files = [file for file in files if file.name != "pyproject.toml"]
    for file in files:
        data, (workspace, keys, _) = file.read_bytes(), opening.open_file(file, KINDS)
        workspace.save(keys, file)
        assert file.read_bytes() == data
    assert len(files) == 8


def test_opening_and_saving_any_corpus_file_leaves_its_bytes(reference, tmp_path):
    files = sorted(reference.glob("corpus/*.toml"))
    assert len(files) > 80
    assert [file.name for file in files if not saves_as_it_is(file, tmp_path / file.name)] == []


def test_an_edit_changes_its_own_line_and_strips_stay_in_their_table(game):
    changed = saved_lines(game, lambda k: with_value(k, ("rules", 0, "pays", "bell", "3"), 12))
    assert changed == ["- pays.bell = { 3 = 10 } # best", "+ pays.bell = { 3 = 12 } # best"]


def test_a_renamed_symbol_keeps_its_lines_and_the_table_is_left_alone(game):
    table, rtp = game.with_name("strips.csv").read_bytes(), exact_return(load_paytable(game))
    changed = saved_lines(game, lambda keys: symbols.renamed(keys, KINDS, "bell", "big bell"))
    assert [line for line in changed if line[0] == "+"] == [
        '+ reels = [["big bell", "plum"], ["big bell", "plum"], ["big bell", "plum"]]'
        " # from the workbook",
        '+ pays."big bell" = { 3 = 10 } # best',
        '+ symbol = "big bell"',
        '+ [symbols."big bell"]',
    ]
    assert game.with_name("strips.csv").read_bytes() == table
    assert exact_return(load_paytable(game)) == rtp


def test_a_rule_takes_its_own_comment_with_it(game):
    saved_lines(game, lambda keys: with_value(keys, ("rules", 0), None))
    start, end = GAME.index("# The main rule"), GAME.index("# For any bell")
    assert game.read_text() == GAME[:start] + GAME[end:]


def test_rules_that_change_places_keep_their_comments(game):
    saved_lines(game, lambda keys: with_value(keys, ("rules",), keys["rules"][::-1]))
    top, first, second, rest = GAME.split("\n\n")
    assert game.read_text() == "\n\n".join([top, second, first, rest])


def test_new_keys_go_in_their_own_tables_and_above_the_next_ones_comment(game):
    def change(keys):
        keys = with_value(with_value(keys, ("rules", 0, "wild"), "plum"), ("rows",), 1)
        return with_value(keys, ("symbols", "plum", "label"), "Plum")

    saved_lines(game, change)
    expected = GAME.replace("workbook\n", "workbook\nrows = 1\n")
    expected = expected.replace("{ 3 = 2 }\n", '{ 3 = 2 }\nwild = "plum"\n')
    assert game.read_text() == expected + '\n[symbols.plum]\nlabel = "Plum"\n'


def test_a_file_stays_format_1_until_it_needs_more(game):
    saved_lines(
        game, lambda k: with_value(k, ("free_spins",), parts.new_free_spins(k, KINDS, ["bell"]))
    )
    assert "format" not in Document.read(game).values
    changed = saved_lines(game, lambda keys: with_value(keys, ("max_win",), 500))
    assert changed == ["+ format = 2", "+ max_win = 500"]
    assert load_paytable(game).max_win == 500


def test_long_strips_are_written_in_lines_that_can_be_read(game):
    long = [strips.Strip.even(["bell", "plum"] * 100)] * 3
    saved_lines(game, lambda keys: strips.with_strips(keys, long))
    assert 90 < max(map(len, game.read_text().splitlines())) <= 100


@pytest.mark.parametrize("name", REGISTRY.paytables)
def test_a_copy_of_a_bundled_machine_has_its_odds_and_art_but_not_its_id(name, tmp_path):
    original = REGISTRY.load(name)
    workspace, keys, _ = opening.open_copy(original, KINDS)
    assert workspace.home is None
    workspace.save(keys, tmp_path / "mine.toml")
    copy = REGISTRY.open(tmp_path / "mine.toml", bundled=True).paytable
    assert (copy.id, copy.fingerprint) == ("mine", original.paytable.fingerprint)
    for symbol, art in original.paytable.symbols.items():
        assert not art.image or copy.symbols[symbol].image.read_bytes() == art.image.read_bytes()


def test_a_bundled_file_opens_as_a_copy_and_is_never_saved_over():
    file = REGISTRY.load("diamond-bars").paths[0]
    workspace, keys, _ = opening.open_file(file, KINDS)
    assert (workspace.home, keys["name"]) == (None, "Diamond Bars (copy)")
    with pytest.raises(LuckyQtError, match="Bundled machines are never changed"):
        workspace.save(keys, file.with_name("never-written.toml"))


def test_saving_elsewhere_overwrites_no_other_picture(game, tmp_path):
    (theirs := tmp_path / "bell.svg").write_text(SQUARE.format("red"))
    workspace, keys, _ = opening.open_file(game, KINDS)
    for _ in range(2):
        workspace.save(keys, tmp_path / "other.toml")
    assert theirs.read_text() == SQUARE.format("red")
    assert load_paytable(tmp_path / "other.toml").symbols["bell"].image.name == "bell-2.svg"
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == ["bell-2.svg", "bell.svg"]


@pytest.mark.parametrize("changed", ["game.toml", "strips.csv"])
def test_a_change_outside_is_replaced_only_on_request_and_then_kept(game, changed):
    workspace, keys, _ = opening.open_file(game, KINDS)
    file = game.with_name(changed)
    file.write_text(theirs := file.read_text() + "\n")
    with pytest.raises(ChangedOutsideError, match=changed):
        workspace.save(with_value(keys, ("name",), "Mine"), game)
    aside = workspace.save(with_value(keys, ("name",), "Mine"), game, over_changes=True).aside
    assert load_paytable(game).name == "Mine"
    assert (aside if changed == "game.toml" else file).read_text() == theirs


def test_a_save_that_fails_leaves_the_file_whole(game, monkeypatch):
    workspace, keys, _ = opening.open_file(game, KINDS)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(LuckyQtError, match="No space left"):
        workspace.save(with_value(keys, ("name",), "Mine"), game)
    assert game.read_text() == GAME and len([*game.parent.iterdir()]) == 3


def test_work_is_offered_only_once_its_studio_has_gone_and_not_if_it_is_newer(game):
    workspace, keys, _ = opening.open_file(game, KINDS)
    workspace.keep_unsaved(with_value(keys, ("name",), "Unsaved"))
    assert unsaved_work() == []
    workspace.close(discard=False)
    (work,) = unsaved_work()
    assert (work.home, work.keys["name"]) == (game.resolve(), "Unsaved")
    stored = work.folder / "unsaved.json"
    stored.write_text(json.dumps(json.loads(stored.read_text()) | {"version": 2}))
    assert unsaved_work() == [] and stored.exists()


@pytest.mark.parametrize(
    ("text", "cause"), [("name = ", "syntax error"), ("format = 9", "newer than this LuckyQt")]
)
def test_a_file_that_cannot_be_edited_says_why_and_leaves_nothing_behind(toml, home, text, cause):
    with pytest.raises(LuckyQtError, match=f"game.toml: .*{cause}"):
        opening.open_file(toml(text), KINDS)
    assert [*(home / "studio").iterdir()] == []


def test_saving_keeps_the_files_permissions(game):
    game.chmod(0o600)
    mode = game.stat().st_mode
    saved_lines(game, lambda keys: with_value(keys, ("name",), "Private"))
    assert game.stat().st_mode == mode


def test_a_table_that_cannot_be_read_keeps_its_key_through_other_edits(game):
    game.write_text(
        text := GAME.replace('"strips.csv"', '"gone.csv"\nformat = 2\nweights = "lost.csv"')
    )
    saved_lines(game, lambda keys: symbols.with_symbol(keys, "fig"))
    assert game.read_text().startswith(text)
    saved_lines(game, lambda keys: strips.with_strips(keys, [strips.Strip.even(["fig"])]))
    assert Document.read(game).values["weights"] == "lost.csv"


def test_a_linked_picture_is_found_and_one_with_an_endless_name_is_a_problem(game):
    game.with_name("bell.svg").rename(real := game.with_name("real.svg"))
    game.with_name("bell.svg").symlink_to(real)
    game.write_text(f'{GAME}[symbols.plum]\nimage = "{"p" * 300}.svg"\n')
    workspace, keys, _ = opening.open_file(game, KINDS)
    workspace.save(keys, game)
    problems = check(KINDS, workspace.file_for(keys), keys).problems
    assert [problem.path for problem in problems] == [("symbols", "plum", "image")]


def test_a_layout_that_cannot_be_rewritten_is_set_aside_and_the_work_saved(game, monkeypatch):
    from luckyqt.formats.editing import rewrite

    def faulty(text, old, new):
        return text or rewrite(text, old, new)

    monkeypatch.setattr("luckyqt.formats.editing.rewrite", faulty)
    workspace, keys, _ = opening.open_file(game, KINDS)
    aside, _ = workspace.save(with_value(keys, ("name",), "Mine"), game)
    assert (load_paytable(game).name, aside.read_text()) == ("Mine", GAME)


def test_a_recovered_copy_cannot_be_undone_into_its_original():
    workspace, keys, _ = opening.open_copy(REGISTRY.load("diamond-bars"), KINDS)
    workspace.keep_unsaved(with_value(keys, ("cost",), 2))
    workspace.close(discard=False)
    assert "id" not in opening.open_unsaved(*unsaved_work(), KINDS).keys
