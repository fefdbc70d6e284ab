"""A later release bundles a kind, a cabinet and a machine whose names a user's plugin has."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from luckyqt import LineRule, SlotMachine, hookimpl
from luckyqt.registry import Registry, loading, names, set_enabled
from luckyqt.registry.discovery import Plugin
from luckyqt.storage.settings import SettingsFile

MACHINE = 'cabinet = "tower"\nreels = [["a"]]\nsymbols.a = {}\n[[rules]]\nkind = "spirals"\n'
USERS = """
from pathlib import Path
from luckyqt import *
class Mine(LineRule):
    kind = "spirals"
    def pay(self, line): return 7
@hookimpl
def luckyqt_rule_kinds(): return [Mine]
@hookimpl
def luckyqt_cabinets(): return {"tower": str}
@hookimpl
def luckyqt_paytables(): return [Path(__file__).with_name("_mine.toml")]
"""


@dataclass
class Bundled(LineRule):
    kind = "spirals"

    def pay(self, line):
        return 100


@pytest.fixture(autouse=True)
def later_release(monkeypatch, toml, drop_in):
    path, discover = toml(MACHINE, "gem-drop.toml"), loading.discover
    plugin = SimpleNamespace(
        luckyqt_rule_kinds=hookimpl(lambda: [Bundled]),
        luckyqt_cabinets=hookimpl(lambda: {"tower": repr}),
        luckyqt_paytables=hookimpl(lambda: [path]),
    )
    monkeypatch.setattr(
        loading, "discover", lambda: [Plugin("new", lambda: [plugin], bundled=True), *discover()]
    )
    drop_in("mine.py", USERS)
    drop_in("_mine.toml", f'id = "gem-drop"\n{MACHINE}')


def facts(loaded):
    return SlotMachine(loaded.paytable).spin().spins[0].pay, loaded.cabinet, loaded.wallet_key


def test_the_users_plugin_keeps_its_names_and_the_bundled_machine_its_own_parts(toml):
    registry = Registry(SettingsFile())
    assert registry.notices == []
    assert facts(registry.load("gem-drop")) == (7, str, "gem-drop")
    assert facts(registry.load("bundled:gem-drop")) == (100, repr, "bundled:gem-drop")
    assert facts(registry.load(str(toml(MACHINE))))[:2] == (7, str)
    assert {"gem-drop", "bundled:gem-drop"} <= {*registry.paytables}
    assert registry.plugins[0].paytables == ["bundled:gem-drop"]


def test_without_it_the_names_are_the_bundled_ones_but_never_its_wallet():
    settings = SettingsFile()
    set_enabled(settings, "mine.py", False)
    registry = Registry(settings)
    for name in ("gem-drop", "bundled:gem-drop"):
        assert facts(registry.load(name)) == (100, repr, "bundled:gem-drop")
    assert "bundled:gem-drop" not in registry.paytables


def test_a_users_plugin_that_fails_gives_the_names_back(drop_in, toml):
    drop_in("_mine.toml", "broken")
    assert facts(Registry(SettingsFile()).load(str(toml(MACHINE))))[:2] == (100, repr)


def test_two_of_the_users_plugins_still_cannot_share_a_name(drop_in):
    drop_in("other.py", USERS)
    (notice,) = Registry(SettingsFile()).notices
    assert "other.py” was skipped: the rule kind “spirals” is already taken" in notice


def test_the_machines_of_1_0_keep_their_wallets():
    registry = Registry(SettingsFile())
    assert {registry.load(id).wallet_key for id in names.FIRST_PAYTABLES} == names.FIRST_PAYTABLES
