"""Install the built .deb, use it as an ordinary user, and remove it. Run this as root."""

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from unittest.mock import patch

from layout import DIST, PACKAGING
from PIL import Image
from smoke_desktop import Desktop, new_desktop, wait_for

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
    folder = desktop.data / "plugins"
    shutil.copytree(PACKAGING / "drop_ins", folder, dirs_exist_ok=True)
    errors = {plugin["name"]: plugin["error"] for plugin in desktop.ask("plugins")}
    assert {"bookends.py", "promised.py", "shelf.toml"} <= errors.keys(), errors
    assert not any(errors.values()), errors
    (folder / "promised.py").unlink()  # It would slow every later start.
    odds = desktop.ask("odds", "shelf")
    assert odds["rtp"] == 0.25, odds


def a_folder_with_art(desktop: Desktop) -> None:
    folder = desktop.data / "plugins" / "album"
    folder.mkdir()
    kinds = ("gif", "jpeg", "png", "webp", "svg")
    for kind in kinds[:-1]:
        Image.new("RGB", (9, 9), "red").save(folder / f"a.{kind}")
    (folder / "a.svg").write_text('<svg viewBox="0 0 2 2"><circle r="2"/></svg>')
    (folder / "sums.py").write_text("PAY = 1")
    (folder / "rule.py").write_text(RULE_WITH_A_HELPER)
    art = "".join(f'symbols.{kind}.image = "a.{kind}"\n' for kind in kinds)
    (folder / "album.toml").write_text(f'reels = [{[*kinds]}]\n{art}rules = [{{ kind = "one" }}]')
    assert desktop.ask("odds", "album")["rtp"] == 1


def par_sheets(desktop: Desktop) -> None:
    for suffix in ("xlsx", "html", "json"):
        desktop.run("luckyqt", "odds", "sunken-gold", "--out", f"par.{suffix}")
    assert zipfile.is_zipfile(desktop.home / "par.xlsx")
    assert b"Sunken Gold" in (desktop.home / "par.html").read_bytes()
    assert json.loads((desktop.home / "par.json").read_bytes())


def authoring(desktop: Desktop) -> None:
    desktop.run("luckyqt", "new", "mine")
    desktop.run("luckyqt", "tune", "mine.toml", "--rtp", "95", "--out", "tuned.toml")
    odds = desktop.ask("odds", "tuned.toml")
    assert abs(odds["rtp"] - 0.95) < 0.001, odds


def a_simulation_on_two_cores(desktop: Desktop) -> None:
    command = ("simulate", "sunken-gold", "--rounds", "4000000", "--seed", "1", "--jobs")
    one, two = (desktop.ask(*command, jobs)["rtp"] for jobs in ("1", "2"))
    assert one == two and 0.9 < two < 1, (one, two)


def a_bingo_game(desktop: Desktop) -> None:
    options = ("--port", "0", "--games", "1", "--countdown", "1", "--interval", "0.1")
    with desktop.start("luckyqt", "bingo", "host", "--headless", "--json", *options) as host:
        assert host.stdout
        address = json.loads(host.stdout.readline())["address"]
        events = desktop.run("luckyqt", "bingo", "join", address, "--headless", "--name", "Ada")
        assert "Won by Ada" in events, events
        assert host.wait(30) == 0


def the_other_windows(desktop: Desktop) -> None:
    with desktop.window("^LuckyQt Bingo Host$", "bingo", "host", "--port", "0"):
        pass
    with desktop.window("^LuckyQt Bingo$", "bingo", "join", "--practice"):
        pass
    with desktop.window("Fortune Wheel", "play", "fortune-wheel"):
        pass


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
    bundled_plugins,
    a_round_by_mouse,
    drop_ins,
    a_folder_with_art,
    par_sheets,
    authoring,
    a_simulation_on_two_cores,
    a_bingo_game,
    the_other_windows,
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
    assert not Path("/usr/lib/luckyqt").exists(), "Removing the package left files behind"
    print("The smoke test passed.")


if __name__ == "__main__":
    main()
