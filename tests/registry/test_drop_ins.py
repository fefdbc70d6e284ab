"""Folders and helpers in the drop-in folder."""

import shutil

import pytest

from helpers import ROOT, SMALL_GAME, run, run_json
from luckyqt import SlotMachine
from luckyqt.registry import Registry, set_enabled
from luckyqt.storage.settings import SettingsFile

RULE = """
from luckyqt import *
{imports}
class Mine(LineRule):
    kind = "{kind}"
    def pay(self, line): return {pay}
@hookimpl
def luckyqt_rule_kinds(): return [Mine]
"""


def rule(imports, pay, kind="mine"):
    return RULE.format(imports=imports, pay=pay, kind=kind)


def machine(kind="mine"):
    return f'reels = [["a"]]\nsymbols.a = {{}}\n[[rules]]\nkind = "{kind}"'


def pay_of(registry, name="game"):
    return SlotMachine(registry.load(name).paytable).spin().spins[0].pay


LAYOUTS = {
    "helper": {"rule.py": rule("import sums", "sums.PAY"), "sums.py": "PAY = 7"},
    "hidden helper": {"rule.py": rule("from _sums import PAY", "PAY"), "_sums.py": "PAY = 7"},
    "relative": {"rule.py": rule("from .sums import PAY", "PAY"), "sums.py": "PAY = 7"},
    "late, through another": {
        "rule.py": rule("def late():\n import sums\n return sums.pay()", "late()"),
        "sums.py": "def pay():\n import more\n return more.PAY",
        "more.py": "PAY = 7",
    },
    "helper package": {
        "rule.py": rule("import lib.sums", "lib.sums.PAY"),
        "lib/__init__.py": "",
        "lib/sums.py": "PAY = 7",
    },
    "loose files in a folder": {
        "My game 1.0/rule.py": rule("import sums", "sums.PAY"),
        "My game 1.0/sums.py": "PAY = 7",
        "My game 1.0/make_art.py": "raise SystemExit",
    },
    "package": {
        "pack/__init__.py": "from pack.rule import luckyqt_rule_kinds",
        "pack/rule.py": rule("from . import sums", "sums.PAY"),
        "pack/sums.py": "PAY = 7",
    },
    "package with its hooks in a module": {
        "pack/__init__.py": "",
        "pack/rule.py": rule("import pack.sums", "pack.sums.PAY"),
        "pack/sums.py": "PAY = 7",
        "pack/ruff.toml": "line-length = 9",
    },
    "hooks from a helper": {
        "mine.py": "from _rule import luckyqt_rule_kinds",
        "_rule.py": rule("", 7),
    },
    "project": {
        "project/pyproject.toml": "[project]",
        "project/tests/test_it.py": "hookimpl",
        "project/src/pack/__init__.py": rule("import pack.sums", "pack.sums.PAY"),
        "project/src/pack/sums.py": "PAY = 7",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_code_loads_with_its_helpers_here_and_in_a_worker(drop_in, layout):
    for name, text in {**LAYOUTS[layout], "game.toml": machine()}.items():
        drop_in(name, text)
    registry = Registry(SettingsFile())
    assert (registry.notices, pay_of(registry)) == ([], 7)
    assert run_json("odds", "game")["rtp"] == 7


@pytest.mark.parametrize("folder", ["fair", "fair/fair-main"])
def test_a_folder_with_a_machine_is_one_plugin(drop_in, folder):
    drop_in(f"{folder}/art/a.svg", '<svg viewBox="0 0 2 2"><circle r="2"/></svg>')
    drop_in(f"{folder}/game.toml", SMALL_GAME + '[symbols.a]\nimage = "art/a.svg"')
    registry = Registry(SettingsFile())
    assert (registry.plugins[-1].name, registry.plugins[-1].paytables) == ("fair", ["game"])
    set_enabled(SettingsFile(), "fair", False)
    assert "game" not in Registry(SettingsFile()).paytables


def test_a_new_package_and_the_example_can_be_dropped_in_as_they_are(home):
    shutil.copytree(ROOT / "plugins/example", home / "plugins/example")
    assert run("new", "my-game", "--package", cwd=home / "plugins").returncode == 0
    registry = Registry(SettingsFile())
    assert (registry.notices, {"my-game", "orchard"} <= {*registry.paytables}) == ([], True)


def test_two_folders_keep_their_own_helpers_and_an_edit_is_seen(drop_in):
    for name, pay in (("one", 1), ("two", 2), ("one", 3)):
        drop_in(f"{name}/rule.py", rule("import sums", "sums.PAY", name))
        drop_in(f"{name}/sums.py", f"PAY = {pay}")
        drop_in(f"{name}/{name}.toml", machine(name))
        registry = Registry(SettingsFile())
    assert (pay_of(registry, "one"), pay_of(registry, "two")) == (3, 2)


def test_code_and_machines_at_different_depths_all_load(drop_in):
    drop_in("fair/rule.py", rule("", 7))
    drop_in("fair/machines/game.toml", machine())
    assert pay_of(Registry(SettingsFile())) == 7


def test_a_folder_takes_nothing_from_a_file_that_loaded_in_1_0(drop_in):
    offer = "Path(__file__).with_name('data').glob('*.toml')"
    drop_in(
        "pack.py",
        "from pathlib import Path\nfrom luckyqt import hookimpl\n"
        f"@hookimpl\ndef luckyqt_paytables(): return {offer}",
    )
    for name in ("data/packed.toml", "game.toml", "backup/game.toml"):
        drop_in(name, SMALL_GAME)
    offered = {p.name: p.paytables for p in Registry(SettingsFile()).plugins if not p.bundled}
    assert offered == {"game.toml": ["game"], "pack.py": ["packed"], "backup": []}


def test_a_neighbour_never_hides_what_is_installed(drop_in):
    drop_in("colorsys.py", rule("import colorsys", "int(colorsys.ONE_THIRD * 21)"))
    drop_in("game.toml", machine())
    assert pay_of(Registry(SettingsFile())) == 7


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("photos/a.png", "“photos” was skipped: it holds no .toml paytable"),
        ("game.zip", "“game.zip” was skipped: it is an archive"),
        ("game.toml.txt", "“game.toml.txt” was skipped: it is not a .toml or .py file"),
        ("fair/rule-1.2.py", "cannot import “rule-1.2”"),
        ("mine.py", "“mine.py” was skipped: it has no function marked"),
        ("fair/game.toml", "“fair” was skipped: "),
    ],
)
def test_whatever_is_not_loaded_is_named(drop_in, name, cause):
    drop_in(name, "reels = 3  # " + "hookimpl" * ("rule" in name))
    drop_in("#1.toml", f'description = "photos"\nid = "mine"\n{SMALL_GAME}')
    (notice,) = Registry(SettingsFile()).notices
    assert cause in notice


def test_but_not_what_a_drop_in_uses_or_a_system_leaves(drop_in):
    for name in ("Thumbs.db", "README.txt", "game.toml~", ".DS_Store", "__pycache__/a.pyc"):
        drop_in(name, "")
    drop_in("tables/strips.csv", "a\na")
    drop_in("game.toml", 'reels = "tables/strips.csv"\n[[rules]]\nkind = "lines"\npays.a.1 = 1')
    registry = Registry(SettingsFile())
    assert (registry.notices, registry.plugins[-1].name) == ([], "game.toml")
