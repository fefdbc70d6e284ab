"""What `docs/building.md` says is what the workflow runs and what the packages declare."""

import re
import tomllib

from helpers import ROOT


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_every_dependency_has_a_minimum():
    project = tomllib.loads(read("pyproject.toml"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    assert [need for group in groups for need in group if ">=" not in need.split(";")[0]] == []


def test_the_workflow_runs_every_command_of_the_manual():
    blocks = re.findall(r"^```sh\n(.*?)^```", read("docs/building.md"), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).splitlines()
    commands = {line.removeprefix("sudo ").partition("#")[0].strip() for line in lines}
    workflow = read(".github/workflows/build.yml").splitlines()
    assert commands
    assert commands - {line.strip().removeprefix("run: ") for line in workflow} == set()


def test_the_oldest_macos_is_the_same_everywhere():
    (version,) = re.findall(r'"LSMinimumSystemVersion": "(.+?)"', read("packaging/luckyqt.spec"))
    assert f"macOS {version}" in read("README.md")
    assert f"macOS {version}" in read("docs/building.md")


def test_the_desktop_entry_opens_the_type_that_is_declared():
    (kind,) = re.findall(r'<mime-type type="(.+?)"', read("packaging/linux/mime.xml"))
    assert f"%f\nMimeType={kind};" in read("packaging/linux/luckyqt.desktop")
