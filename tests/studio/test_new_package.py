"""The package that `luckyqt new` writes from the templates."""

import subprocess
import sys

from helpers import run

RULE = """
from luckyqt import LineRule


class Nothing(LineRule):
    kind = "nothing"

    def pay(self, line):
        return None


@hookimpl
def luckyqt_rule_kinds():
    return [Nothing]
"""


def test_its_tests_load_a_rule_that_is_added_to_it_before_it_is_installed(tmp_path):
    run("new", "mine", "--package", cwd=tmp_path)
    for name, text in {"__init__.py": RULE, "mine.toml": '[[rules]]\nkind = "nothing"\n'}.items():
        with (tmp_path / "mine/luckyqt_mine" / name).open("a") as file:
            file.write(text)
    tests = [sys.executable, "-P", "-m", "pytest", "-q"]
    assert b"2 passed" in subprocess.check_output(tests, cwd=tmp_path / "mine")
