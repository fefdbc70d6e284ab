from pathlib import Path

import pytest

from helpers import SMALL_GAME, play_text, refusal, run, run_json
from helpers.packs import FILES, SVG, files_in, load, pack, write, zip_up
from luckyqt import LuckyQtError
from luckyqt.registry import Registry, installing, set_enabled
from luckyqt.storage.settings import SettingsFile

RULE = """
import luckyqt
class One(luckyqt.LineRule):
    kind = "one"
    def pay(self, line): return 1
@luckyqt.hookimpl
def luckyqt_rule_kinds(): return [One]
"""
WITH_RULE = 'reels = [["a"]]\nsymbols.a.label = "A"\nrules = [{ kind = "one" }]'


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "source")


def registry():
    return Registry(SettingsFile())


def install(file, id=None):
    loaded = load(file)
    return installing.install(registry(), loaded, id or loaded.paytable.id)


def uninstall(id):
    return installing.uninstall(registry(), id)


def says(*arguments):
    result = run(*arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_a_pack_is_a_paytable_for_every_command(tmp_path, game):
    sent, tuned = tmp_path / "sent.luckyqt", tmp_path / "tuned.toml"
    says("pack", game, "--out", sent)
    assert run_json("odds", sent)["rtp"] == pytest.approx(18 / 27)
    assert "game is valid" in says("check", sent)
    says("simulate", sent, "--rounds", 100)
    says("strips", sent, "--out", tmp_path / "out.csv")
    says("tune", sent, "--rtp", 90, "--out", tuned)
    assert load(tuned).paytable.symbols["a"].image == tmp_path / "art/é.svg"
    play_text(["add 7"], sent)
    assert play_text(["stats"], sent)[0]["credits"] == 17
    assert "is read from" in refusal("pack", sent, "--out", sent)
    assert "end in .luckyqt" in refusal("pack", game, "--out", tmp_path / "sent.zip")


def test_the_wallet_outlives_an_update_and_an_uninstall(tmp_path, home, game):
    says("install", pack(game, tmp_path / "sent.luckyqt"))
    (tmp_path / "sent.luckyqt").unlink()
    play_text(["add 7"], "game")
    game.write_text(f'name = "Second"\n{SMALL_GAME}')
    assert "version that it replaces" in says("install", game)
    assert files_in(home / "plugins") == [
        "game.machine/game.toml",
        "game.machine/luckyqt-pack.json",
    ]
    says("uninstall", "game")
    assert [*(home / "plugins").iterdir()] == []
    assert len([*(home / "removed").rglob("game.toml")]) == 2
    install(game)
    assert play_text(["stats"], "game")[0]["credits"] == 17


def test_the_same_version_again_changes_nothing(home, game):
    assert (install(game), install(game), (home / "removed").exists()) == (None, None, False)


def test_an_update_that_fails_leaves_the_old_one(home, game, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    install(game)
    before = files_in(home / "plugins")
    game.write_text(SMALL_GAME)
    monkeypatch.setattr(Path, "rename", full_disk)
    with pytest.raises(LuckyQtError, match="No space left"):
        install(game)
    assert (files_in(home / "plugins"), len(load("game").paths)) == (before, 3)


def test_a_taken_id_is_refused_and_another_can_be_given(tmp_path, game, drop_in):
    sent = pack("lucky-sevens", tmp_path / "sent.luckyqt")
    assert "--id lucky-sevens-2" in refusal("install", sent)
    says("install", sent, "--id", "lucky-sevens-2")
    assert load("lucky-sevens-2").paytable.fingerprint == load(sent).paytable.fingerprint
    drop_in("theirs.toml", f'id = "game"\n{SMALL_GAME}')
    for enabled in (False, True):
        set_enabled(SettingsFile(), "theirs.toml", enabled)
        with pytest.raises(LuckyQtError, match=r"belongs to the plugin “theirs\.toml”"):
            install(game)


def test_any_id_stays_in_a_folder_of_its_own(home, game):
    ids = ["../up", "up", "UP", "_hidden", "con", "README", "x.py", "机器"]
    for id in ids:
        install(game, id)
    assert ({*registry().sources.users}, registry().notices) == ({*ids}, [])
    assert len([*(home / "plugins").iterdir()]) == len(ids)
    uninstall("up")
    assert {*registry().sources.users} == {*ids} - {"up"}


def test_no_code_is_installed_or_run(tmp_path, home):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')  # hookimpl"
    install(zip_up(tmp_path / "a.luckyqt", FILES | {"__init__.py": code, "rule.py": code}))
    assert not [*(home / "plugins").rglob("*.py")]
    write(home / "plugins/game.machine", {"__init__.py": code, "rule.py": code})
    assert ("game" in registry().paytables, (tmp_path / "ran").exists()) == (True, False)


def test_a_pack_that_needs_a_plugin_says_so_at_both_ends(tmp_path, home, drop_in, toml):
    rule, sent = drop_in("rule.py", RULE), tmp_path / "sent.luckyqt"
    assert "needs the plugin for “one”" in run("pack", toml(WITH_RULE), "--out", sent).stderr
    install(sent)
    rule.unlink()
    uninstall("game")  # Though it no longer loads.
    assert "needs the kind “one”" in refusal("install", sent)
    assert files_in(home / "plugins") == []


def test_a_disabled_machine_is_enabled_by_installing_it(game):
    install(game)
    set_enabled(SettingsFile(), "game.machine", False)
    install(game)
    assert "game" in registry().paytables


def test_a_pack_in_the_drop_in_folder_is_a_machine(home, game):
    (home / "plugins").mkdir(parents=True)
    pack(game, home / "plugins/sent.luckyqt")
    assert load("game").wallet_key == "game"
    assert files_in(uninstall("game")) == ["sent.luckyqt"]


def test_uninstalling_leaves_what_other_drop_ins_use(home, drop_in):
    write(home / "plugins")
    drop_in("other.toml", f'symbols.a.image = "art/é.svg"\n{SMALL_GAME}')
    assert files_in(uninstall("game")) == ["game.toml", "strips.csv"]
    assert (load("other").paths[1].read_text(), registry().notices) == (SVG, [])
    uninstall("other")
    assert [*(home / "plugins").iterdir()] == []


@pytest.mark.parametrize(
    ("id", "cause"),
    [
        ("sunken-gold", "is bundled"),
        ("coded", "part of the plugin “kit”"),
        ("twin", "part of the plugin “pair”"),
        ("codde", "Did you mean “coded”"),
        ("../plugins", "No machine"),
    ],
)
def test_only_a_machine_by_itself_is_uninstalled(home, id, cause):
    files = {"kit/coded.toml": WITH_RULE, "kit/rule.py": RULE}
    write(
        home / "plugins", files := files | {"pair/twin.toml": SMALL_GAME, "pair/b.toml": SMALL_GAME}
    )
    with pytest.raises(LuckyQtError, match=cause):
        uninstall(id)
    assert files_in(home / "plugins") == sorted(files)
