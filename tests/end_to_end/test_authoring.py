"""Plugins as their authors make them: written, built, installed and played."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from openpyxl import Workbook

from helpers import ROOT, refusal, run, run_json
from helpers.gui import Rigged, meters, rows_shown, start_app


def install(project, site):
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--no-deps", "--target", site, project], check=True, capture_output=True)


def test_the_example_plugin_builds_installs_and_plays(qtbot, tmp_path, monkeypatch):
    install(shutil.copytree(ROOT / "plugins/example", tmp_path / "example"), tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    player = start_app(qtbot, "orchard", outcomes=Rigged([1, 4, 5]))
    player.click("bet_one", "spin")
    player.finish_round()
    assert rows_shown(player) == (("apple",) * 3,) * 3
    assert meters(player)[0] == str(50 - 5 + 2 * 5 * 6)


def test_a_new_package_installs_and_passes_its_own_tests(tmp_path):
    assert run("new", "my-slot", "--package", cwd=tmp_path).returncode == 0
    install(tmp_path / "my-slot", tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert run_json("check", "my-slot", env=environment)["id"] == "my-slot"
    tests = [sys.executable, "-m", "pytest", "-q"]
    assert b"2 passed" in subprocess.check_output(tests, cwd=tmp_path / "my-slot", env=environment)


@pytest.mark.parametrize("name", ["strips.xlsx", "tables/strips.tsv", "strips.json", "STRIPS.CSV"])
def test_a_new_package_carries_its_tables(tmp_path, name):
    run("new", "mine", "--package", cwd=tmp_path)
    table, reels = tmp_path / "mine/luckyqt_mine" / name, [["a", "b"], ["b", "a"]]
    table.parent.mkdir(exist_ok=True)
    table.write_text(json.dumps(reels) if name.endswith("json") else "a\tb\nb\ta\n")
    if name.endswith("xlsx"):
        book = Workbook()
        for row in reels:
            book.active.append(row)
        book.save(table)
    rule = "[[rules]]\nkind = 'lines'\npays = { a.2 = 1, b.2 = 1 }"
    (tmp_path / "mine/luckyqt_mine/mine.toml").write_text(f"reels = '{name}'\n{rule}")
    install(tmp_path / "mine", tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert run_json("check", "mine", env=environment)["reels"] == reels


def test_our_own_wheel_has_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = (path.parent.relative_to(ROOT) for path in ROOT.glob("luckyqt/**/*.py"))
    assert {".".join(folder.parts) for folder in folders} <= {*listed["packages"]}


def test_new_writes_a_clean_file_and_never_overwrites(tmp_path):
    run("new", "mine", cwd=tmp_path)
    checked = run("check", "mine.toml", cwd=tmp_path)
    assert (checked.stdout.splitlines()[0], checked.stderr) == ("mine is valid.", "")
    assert "already exists" in refusal("new", "mine", cwd=tmp_path)
    assert "cannot be an id" in refusal("new", "../up", cwd=tmp_path)
