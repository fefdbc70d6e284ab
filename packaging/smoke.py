"""Install the built .deb, use it as an ordinary user, and remove it. Run this as root."""

import argparse
import gettext
import gzip
import json
import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from unittest.mock import patch

import smoke_bingo
import smoke_designing
from layout import DIST, PACKAGING, ROOT, files_in
from PIL import Image
from smoke_desktop import Desktop, new_desktop, wait_for

INSTALLED = Path("/usr/lib/luckyqt")
# Where things are in the window as it first opens, at 1120 × 800.
BET_ONE, SPIN = (95, 742), (980, 742)
REELS = [(155, 375), (400, 375), (640, 375)]
RULE_WITH_A_HELPER = """
import luckyqt, sums
class One(luckyqt.LineRule):
    kind = "one"
    def pay(self, line): return sums.PAY
@luckyqt.hookimpl
def luckyqt_rule_kinds(): return [One]
"""


def bundled_plugins(desktop: Desktop) -> None:
    plugins = desktop.ask("plugins")
    states = {plugin["name"]: (plugin["origin"], plugin["error"]) for plugin in plugins}
    names = ("fortune-wheel", "lucky-sevens", "showcase", "standard-features", "standard-rules")
    assert states == dict.fromkeys(names, ("bundled", None)), states
    for plugin in plugins:
        for paytable in plugin["paytables"]:
            desktop.run("luckyqt", "check", paytable)


def a_round_by_mouse(desktop: Desktop) -> None:
    with desktop.window("Lucky Sevens") as window:
        for place in (BET_ONE, SPIN, *REELS):
            desktop.click(window, *place)
            time.sleep(1)
        time.sleep(2)
    stored = desktop.ask("play", "--text", typed="stats\n")
    assert stored["wins"] + stored["losses"] == 1, stored
    assert stored["credits"] == 10 + stored["average_net"], stored
    assert stored["window"] is None, "The clicks left the round for the next start to finish"


def drop_ins(desktop: Desktop) -> None:
    folder = desktop.drop_in_folder()
    shutil.copytree(PACKAGING / "drop_ins", folder, dirs_exist_ok=True)
    (folder / "senses.py").unlink()  # It needs a window.
    errors = {plugin["name"]: plugin["error"] for plugin in desktop.ask("plugins")}
    assert {"bookends.py", "promised.py", "shelf.toml"} <= errors.keys(), errors
    assert not any(errors.values()), errors
    (folder / "promised.py").unlink()  # It would slow every later start.
    odds = desktop.ask("odds", "shelf")
    assert odds["rtp"] == 0.25, odds


def a_folder_with_a_helper(desktop: Desktop) -> None:
    folder = desktop.drop_in_folder() / "helped"
    folder.mkdir()
    (folder / "sums.py").write_text("PAY = 1")
    (folder / "rule.py").write_text(RULE_WITH_A_HELPER)
    (folder / "helped.toml").write_text(
        'reels = [["a"]]\nsymbols.a = {}\nrules = [{ kind = "one" }]'
    )
    assert desktop.ask("odds", "helped")["rtp"] == 1


def a_users_art(desktop: Desktop) -> None:
    """Pillow and resvg draw it. Each kind of file has its own colour, to find in the window."""
    folder = desktop.home / "album"
    folder.mkdir()
    colours = {"gif": (0, 255, 255), "jpeg": (0, 0, 254), "png": (255, 0, 255), "webp": (0, 99, 9)}
    for kind, colour in colours.items():
        Image.new("RGB", (9, 9), colour).save(folder / f"a.{kind}", lossless=True)
    colours["svg"] = (0, 255, 0)
    (folder / "a.svg").write_text('<svg viewBox="0 0 2 2"><circle r="2" fill="lime"/></svg>')
    art = "".join(f'symbols.{kind}.image = "a.{kind}"\n' for kind in colours)
    values = ", ".join(f"{kind} = 2" for kind in colours)
    rules = f'rules = [{{ kind = "alike", values = {{ {values} }} }}]'
    reels = [[*colours]] * 3
    (folder / "album.toml").write_text(f'name = "Album"\nreels = {reels}\n{art}{rules}')
    with desktop.window("^Album", "album/album.toml") as window:
        seen = {colour for _, colour in desktop.picture(window).getcolors(2**24) or ()}
    assert [kind for kind, colour in colours.items() if colour not in seen] == []


def the_showcase(desktop: Desktop) -> None:
    with desktop.window("^Firefly Grove", "play", "firefly-grove"):
        desktop.watch("^Firefly Grove", "g")
        desktop.press("^Lobby", "Escape")
        desktop.watch("^Firefly Grove", "b", "space")


def languages_and_speech(desktop: Desktop) -> None:
    """German by the environment, and Spanish by the settings."""
    probe = shutil.copy(PACKAGING / "drop_ins" / "senses.py", desktop.drop_in_folder())
    settings, report = desktop.data / "settings.json", desktop.home / "senses.json"
    for language, chosen, cancel in (("de", "", "Abbrechen"), ("es", "es", "Cancelar")):
        texts = gettext.translation("luckyqt", ROOT / "resources" / "translations", [language])
        settings.write_text(json.dumps({"language": chosen}))
        report.unlink(missing_ok=True)
        with patch.dict(desktop.environment, LANGUAGE="de"):
            with desktop.window("^Lucky Sevens"):
                found = json.loads(wait_for(report))
            odds = desktop.run("luckyqt", "odds", "sunken-gold", "--no-plugins")
        assert found == {"cancel": cancel, "number": "12.345,5", "voices": ["speechd"]}, found
        assert "Return to player" not in odds and texts.gettext("Return to player") in odds, odds
    Path(probe).unlink()
    settings.unlink()


def every_file_is_there(desktop: Desktop) -> None:
    """Each sound, picture, template and catalogue of the source, as a player would miss any."""
    recipe = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    missing = [
        path
        for package, folder in recipe["tool"]["setuptools"]["package-dir"].items()
        for path in files_in(ROOT / folder)
        if path.suffix not in (".py", ".pyc", ".po", ".pot", ".md")
        and not (INSTALLED / "_internal" / package / path.relative_to(ROOT / folder)).exists()
    ]
    assert missing == [], missing


def a_window_from_the_menu(desktop: Desktop) -> None:
    with desktop.window("Fortune Wheel", "play", "fortune-wheel"):
        desktop.press("Fortune Wheel", "alt+g", "b", "j")
        started = desktop.run("xdotool", "getwindowpid", desktop.find_window("^LuckyQt Bingo$"))
    desktop.run("sh", "-c", f"kill {int(started)}")  # It has to outlive the first.


def the_file_manager(desktop: Desktop) -> None:
    """It gets the user's environment, whether or not that has what PyInstaller sets."""
    theirs = {"LD_LIBRARY_PATH": "/opt/lib", "QT_PLUGIN_PATH": str(desktop.home / "bin")}
    for variables in ({}, theirs):
        record = desktop.mock_program("xdg-open")
        with patch.dict(desktop.environment, variables):
            with desktop.window("Lucky Sevens", "play", "lucky-sevens"):
                desktop.press("Lucky Sevens", "alt+a", "p")
                desktop.press("^Plugins", "alt+f")
                handed = set(wait_for(record).decode().split("\0")) - {""}
            given = {f"{name}={text}" for name, text in desktop.environment.items()}
            assert handed - {"OPENBLAS_NUM_THREADS=1"} == given, handed ^ given


def the_changelog(desktop: Desktop) -> None:
    version = desktop.run("luckyqt", "--version").split()[-1]
    changelog = gzip.decompress(Path("/usr/share/doc/luckyqt/changelog.gz").read_bytes())
    assert changelog.startswith(f"luckyqt ({version}) ".encode()), changelog


STEPS = (
    the_changelog,
    every_file_is_there,
    bundled_plugins,
    a_round_by_mouse,
    drop_ins,
    a_folder_with_a_helper,
    a_users_art,
    the_showcase,
    languages_and_speech,
    *smoke_designing.STEPS,
    *smoke_bingo.STEPS,
    a_window_from_the_menu,
    the_file_manager,
)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not (debs := list(DIST.glob("luckyqt_*.deb"))):
        sys.exit("There is no .deb in dist/. Run packaging/build.py first.")
    if subprocess.run(["dpkg", "--status", "luckyqt"], capture_output=True).returncode == 0:
        sys.exit("LuckyQt is already installed, and this test would remove it.")
    newest = max(debs, key=lambda deb: deb.stat().st_mtime)
    try:
        subprocess.run(["dpkg", "--install", newest], check=True)
        with new_desktop() as desktop:
            for step in STEPS:
                started = time.perf_counter()
                step(desktop)
                name = step.__name__.replace("_", " ")
                print(f"ok {time.perf_counter() - started:5.1f} s  {name}", flush=True)
    finally:
        subprocess.run(["dpkg", "--purge", "luckyqt"], check=True)
    assert not INSTALLED.exists(), "Removing the package left files behind"
    print("The smoke test passed.")


if __name__ == "__main__":
    main()
