import subprocess

import pytest

from helpers import LUCKYQT, SMALL_GAME, play_text, run, run_json
from luckyqt import PaytableError
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import check_paytable

HOOK = "from luckyqt import *\n@hookimpl\ndef {}():\n    return {}\n"
RULE = """
from luckyqt import *
print("chatter")
class Custom(LineRule):
    kind = "custom"
    def pay(self, line):
        return {}
@hookimpl
def luckyqt_rule_kinds():
    return [Custom]
"""
USES_RULE = 'reels = [["a"], ["a"]]\n[[rules]]\nkind = "custom"\n[symbols.a]'


def by_name(plugins):
    return {plugin["name"]: plugin for plugin in plugins}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bad.py", "import nowhere", "nowhere"),
        ("bad.py", "def (", "SyntaxError"),
        ("bad.py", "raise SystemExit(3)", "SystemExit"),
        ("bad.py", "x = 1", "hookimpl"),
        ("bad.py", HOOK.format("luckyqt_paytable", "[]"), "Did you mean “luckyqt_paytables”"),
        ("bad.py", HOOK.format("luckyqt_paytables", "42"), "gave 42"),
        ("bad.py", HOOK.format("luckyqt_paytables", "[None]"), "gave None"),
        ("bad.py", HOOK.format("luckyqt_paytables", "1 / 0"), "ZeroDivisionError"),
        ("bad.py", HOOK.format("luckyqt_rule_kinds", "[int]"), "luckyqt_rule_kinds gave"),
        ("bad.py", HOOK.format("luckyqt_cabinets", "{'reels': print}"), "already taken"),
        ("bad.py", RULE.format(0).replace("custom", "lines"), "“lines” is already taken"),
        ("bad.toml", 'id = "lucky-sevens"\n' + SMALL_GAME, "“lucky-sevens” is already taken"),
        ("bad.toml", "reels = 3", "bad.toml"),
    ],
)
def test_a_broken_plugin_is_named_and_the_rest_load(drop_in, name, text, cause):
    drop_in(name, text)
    drop_in("good.toml", SMALL_GAME)
    registry = Registry(SettingsFile())
    (notice,) = registry.notices
    assert name in notice
    assert cause in notice
    assert registry.load("good").paytable.id == "good"
    assert registry.load("lucky-sevens").paytable.name == "Lucky Sevens"
    assert Registry(SettingsFile()).notices == [notice]


def test_any_file_can_use_a_plugins_kind_and_its_prints_stay_out_of_json(drop_in):
    drop_in("z_rule.py", RULE.format("print('more') or 7"))
    drop_in("a.toml", USES_RULE)
    assert play_text(["bet", "spin", "stop 1", "stop 2"], "a")[-1]["credits"] == 16
    assert {"id": "a", "name": "a", "plugin": "a.toml"} in run_json("paytables")
    assert "a" not in [row["id"] for row in run_json("paytables", "--no-plugins")]


@pytest.mark.usefixtures("new_pythons")
def test_a_plugin_that_crashed_the_last_start_is_disabled_and_not_imported(drop_in):
    drop_in("crash.py", "import os; os._exit(9)")
    assert run("plugins").returncode == 9
    assert "crash.py”: It hung or crashed" in run("paytables").stderr
    assert by_name(run_json("plugins"))["crash.py"]["enabled"] is False
    assert run("plugins", "--enable", "crash.py").returncode == 9


def test_a_plugin_that_hung_the_last_start_is_disabled(drop_in):
    drop_in("hang.py", "print('here', flush=True)\nimport time; time.sleep(100)")
    with subprocess.Popen([*LUCKYQT, "plugins"], stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "here\n"
        process.kill()
    assert "hung" in by_name(run_json("plugins"))["hang.py"]["error"]


def test_the_test_kit_finds_an_impure_rule(drop_in):
    drop_in("rule.py", RULE.format("__import__('random').randrange(99)"))
    drop_in("a.toml", USES_RULE)
    with pytest.raises(AssertionError, match="two answers"):
        check_paytable("a")


@pytest.mark.usefixtures("new_pythons")
def test_a_cabinet_that_crashed_the_last_start_is_disabled(drop_in):
    drop_in(
        "crash.py", HOOK.format("luckyqt_cabinets", "{'mine': lambda c: __import__('os')._exit(9)}")
    )
    drop_in("a.toml", 'cabinet = "mine"\n' + SMALL_GAME)
    assert run("play", "a").returncode == 9
    assert by_name(run_json("plugins"))["crash.py"]["enabled"] is False


def test_an_installed_file_cannot_take_another_wallet_by_changing_its_id(drop_in):
    drop_in("a.toml", SMALL_GAME)
    registry = Registry(SettingsFile())
    drop_in("a.toml", 'id = "lucky-sevens"\n' + SMALL_GAME)
    with pytest.raises(PaytableError, match="has changed"):
        registry.load("a")
