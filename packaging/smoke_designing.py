"""The smoke test's designing: the odds, tuning, tables, the Studio and packs."""

import configparser
import json
import shlex
import zipfile
from pathlib import Path

from smoke_desktop import Desktop, until

STUDIO = "LuckyQt Studio$"


def par_sheets(desktop: Desktop) -> None:
    for suffix in ("xlsx", "html", "json"):
        desktop.run("luckyqt", "odds", "sunken-gold", "--out", f"par.{suffix}")
    assert zipfile.is_zipfile(desktop.home / "par.xlsx")
    assert b"Sunken Gold" in (desktop.home / "par.html").read_bytes()
    assert json.loads((desktop.home / "par.json").read_bytes())


def the_odds_of_features(desktop: Desktop) -> None:
    for machine in ("copper-canyon", "firefly-grove"):
        odds = desktop.ask("odds", machine, "--seconds", "5")
        assert 0.8 < odds["rtp"] < 1.1, (machine, odds["rtp"])


def a_simulation_on_two_cores(desktop: Desktop) -> None:
    command = ("simulate", "sunken-gold", "--rounds", "4000000", "--seed", "1", "--jobs")
    one, two = (desktop.ask(*command, jobs)["rtp"] for jobs in ("1", "2"))
    assert one == two and 0.9 < two < 1, (one, two)


def authoring(desktop: Desktop) -> None:
    desktop.run("luckyqt", "new", "mine")
    desktop.run("luckyqt", "tune", "mine.toml", "--rtp", "95", "--out", "tuned.toml")
    odds = desktop.ask("odds", "tuned.toml")
    assert abs(odds["rtp"] - 0.95) < 0.001, odds
    desktop.run("luckyqt", "new", "theirs", "--package")
    assert (desktop.home / "theirs" / "pyproject.toml").exists()


def strips_in_tables(desktop: Desktop) -> None:
    values = "seven = 12, watermelon = 0, orange = 0, plum = 0, lemon = 0, cherry = 0"
    rule = f'rules = [{{ kind = "alike", values = {{ {values} }} }}]'
    for suffix in ("csv", "xlsx", "json"):
        desktop.run("luckyqt", "strips", "lucky-sevens", "--out", f"strips.{suffix}")
        (desktop.home / "table.toml").write_text(f'reels = "strips.{suffix}"\n{rule}')
        rtp = desktop.ask("odds", "table.toml")["rtp"]
        assert abs(rtp - (12 + 15 * 6) / 216) < 1e-9, (suffix, rtp)


def the_odds_dialog_and_the_lab(desktop: Desktop) -> None:
    with desktop.window("^Sunken Gold", "play", "sunken-gold"):
        desktop.press("^Sunken Gold", "ctrl+i")
        desktop.press_until("^Odds of", "alt+e", opens="^Export PAR Sheet")
        assert "Sunken Gold" in desktop.save_as("^Export PAR Sheet", "dialog.html").read_text()
        desktop.press("^Odds of", "alt+l")
        desktop.watch("^Lab: ", "space")


def a_template_in_the_studio(desktop: Desktop) -> None:
    with desktop.window(STUDIO, "edit"):
        desktop.press(STUDIO, "space")
        desktop.watch("not saved yet", *(f"ctrl+{page}" for page in range(1, 7)))
        desktop.press(STUDIO, "ctrl+s")
        desktop.save_as("^Save", "drafted.toml")
        desktop.press(STUDIO, "ctrl+p")
        sheet = desktop.save_as("^Export PAR Sheet", "drafted.html")
        desktop.press(STUDIO, "ctrl+e")
        desktop.save_as("^Export Machine", "drafted.luckyqt")
        desktop.press(STUDIO, "F5")
        desktop.watch("^Try ", "b", "space")
    rtp = desktop.ask("odds", "drafted.luckyqt")["rtp"]
    assert f"{rtp:.2%}"[:4] in sheet.read_text(), rtp


def a_double_click_on_a_pack(desktop: Desktop) -> None:
    """By what the installation has told the desktop."""
    assert "application/x-luckyqt:*.luckyqt" in Path("/usr/share/mime/globs2").read_text()
    applications = configparser.ConfigParser(interpolation=None)
    applications.read("/usr/share/applications/mimeinfo.cache")
    entry = applications["MIME Cache"]["application/x-luckyqt"].rstrip(";")
    applications.read(f"/usr/share/applications/{entry}")
    command = shlex.split(applications["Desktop Entry"]["Exec"])
    assert command == ["luckyqt-gui", "%f"], command

    def installed() -> bool:
        return "album" in desktop.run("luckyqt", "paytables")

    desktop.run("luckyqt", "pack", "album/album.toml", "--out", "my album.luckyqt")
    with desktop.window("^Packed Machine", str(desktop.home / "my album.luckyqt")):
        desktop.press("^Packed Machine", "alt+i")
        until(installed, "The pack was not installed")
        desktop.find_window("^Album")
    desktop.run("luckyqt", "uninstall", "album")
    assert not installed()


STEPS = (
    par_sheets,
    the_odds_of_features,
    a_simulation_on_two_cores,
    authoring,
    strips_in_tables,
    the_odds_dialog_and_the_lab,
    a_template_in_the_studio,
    a_double_click_on_a_pack,
)
