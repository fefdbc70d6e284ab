"""Plugins as their authors make them: written, built, installed and played."""

import os
import shutil
import subprocess
import sys

from helpers import ROOT, refusal, run, run_json


def install(project, site):
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--no-deps", "--target", site, project], check=True, capture_output=True)


def test_the_example_plugin_builds_installs_and_plays(open_window, tmp_path, monkeypatch):
    install(shutil.copytree(ROOT / "plugins/example", tmp_path / "example"), tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    player = open_window("orchard")
    player.rig([1, 4, 5])
    player.click("Bet One", "Spin")
    player.finish_round()
    assert player.rows_shown() == (("apple",) * 3,) * 3
    assert player.meters[0] == str(50 - 5 + 2 * 5 * 6)


def test_a_new_package_installs_and_passes_its_own_tests(tmp_path):
    assert run("new", "my-slot", "--package", cwd=tmp_path).returncode == 0
    install(tmp_path / "my-slot", tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    assert run_json("check", "my-slot", env=environment)["id"] == "my-slot"
    tests = [sys.executable, "-m", "pytest", "-q"]
    assert b"1 passed" in subprocess.check_output(tests, cwd=tmp_path / "my-slot", env=environment)


def test_new_writes_a_clean_file_and_never_overwrites(tmp_path):
    run("new", "mine", cwd=tmp_path)
    checked = run("check", "mine.toml", cwd=tmp_path)
    assert (checked.stdout.splitlines()[0], checked.stderr) == ("mine is valid.", "")
    assert "already exists" in refusal("new", "mine", cwd=tmp_path)
    assert "cannot be an id" in refusal("new", "../up", cwd=tmp_path)
