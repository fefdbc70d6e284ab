import re
import shlex
import shutil
import subprocess
import sys
from fractions import Fraction
from importlib import import_module

import pytest

from helpers import ROOT, run
from luckyqt import FixedOutcomes, FreeSpins, Paytable, SlotMachine, load_paytable
from luckyqt.drafts.opening import open_template
from luckyqt.drafts.review import check
from luckyqt.formats.keys import with_value
from luckyqt.odds.analysis import analyse, exact_return
from luckyqt.registry import Registry
from luckyqt.registry.offers import HOOK_NAMES
from luckyqt.registry.templates import TEMPLATES
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import check_paytable
from luckyqt.ui.studio.window import kinds_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_tutorial_works_as_written(home):
    (home / "plugins").mkdir(parents=True)
    commands = 0
    for language, file, code in blocks("tutorial.md"):
        if file:
            with (home / file.lstrip("+")).open("a", encoding="utf-8") as target:
                target.write(code)
        for line in code.splitlines() if language == "sh" else ():
            result = run(*shlex.split(line)[1:], cwd=home)
            assert (result.returncode, "warning" in result.stderr) == (0, False), result.stderr
            commands += 1
    assert commands >= 3
    shutil.copy(home / "plugins/full_reels.py", home)
    command = [sys.executable, "-m", "pytest", "-q", "test_party.py"]
    output = subprocess.run(command, cwd=home, capture_output=True).stdout
    assert b"1 passed" in output, output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for file, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(
            r"^#+ (.*)", (page.parent / (file or page.name)).read_text("utf-8"), re.M
        )
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.fixture
def examples(tmp_path):
    """A folder with each file that the pages for plugin authors spell out."""
    for _, file, code in blocks("plugins.md") + blocks("features.md") + blocks("testing.md"):
        if file:
            (tmp_path / file).write_text(code, encoding="utf-8")
    return tmp_path


def test_the_cabinet_and_its_gui_test_work_as_written(examples):
    output = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=examples, capture_output=True
    )
    assert b"2 passed" in output.stdout, output.stdout


def test_the_fast_form_works_as_written(examples, monkeypatch):
    monkeypatch.syspath_prepend(examples)
    rule = import_module("harvest").Harvest()
    reels = [["plum", *"abcdefghijklmnopqrs"]] * 10
    paytable = check_paytable(Paytable(id="x", rows=2, reels=reels, rules=[rule]), spins=100)
    assert analyse(paytable).rtp.exact == Fraction(20, 10**10)


def test_the_sticky_wild_works_as_written(examples, monkeypatch):
    monkeypatch.syspath_prepend(examples)
    keys = {
        "rules": load_paytable().rules,
        "free_spins": FreeSpins("plum", {1: 2}, retrigger=False),
    }
    reels, glue = [["wild", *load_paytable().symbols]], import_module("glue").Glue()
    paytable = check_paytable(Paytable(id="x", reels=reels, features=[glue], **keys), spins=50)
    outcomes = FixedOutcomes([[reels[0].index("plum")], [0], [1]])
    last = SlotMachine(paytable, outcomes=outcomes).spin().spins[-1]
    assert last.steps[-1].window.rows == (("wild",),) != last.window.rows


def test_the_piggy_bank_works_as_written(examples, monkeypatch):
    monkeypatch.syspath_prepend(examples)
    usual, features = load_paytable(), [import_module("piggy_bank").PiggyBank()]
    paytable = Paytable(id="x", reels=usual.reels, rules=usual.rules, features=features)
    assert analyse(paytable).rtp.exact == Fraction(119, 72) + Fraction(95, 10) / 216


def test_the_api_example_runs(capsys):
    exec(blocks("plugins.md")[-1][2], {})
    assert re.search(r"(True|False) \d+", capsys.readouterr().out)


@pytest.mark.parametrize("hook", HOOK_NAMES)
def test_every_hook_is_documented(hook):
    assert f"`{hook}(" in (ROOT / "docs/plugins.md").read_text(encoding="utf-8")


def test_the_tutorials_figures_in_the_studio():
    workspace, keys, _ = open_template(TEMPLATES[0], kinds := kinds_of(Registry(SettingsFile())))
    fair = with_value(keys, ("rules", 0, "pays", "seven", "3"), 144)
    paytables = (check(kinds, workspace.file_for(own), own).paytable for own in (keys, fair))
    assert [*map(exact_return, paytables)] == [Fraction(956, 1000), 1]
