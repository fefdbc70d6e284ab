"""Regenerate the pictures in `docs/images/` from the real windows.

    python packaging/screenshots.py                    the pictures of the manual
    python packaging/screenshots.py --all FOLDER       every window, to look over

`--only`, `--size`, `--dark`, `LANG` and Qt's `QT_SCALE_FACTOR` vary them. No display is needed.
"""

import argparse
import json
import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication
from scenes import Film, Scenes, Size
from scenes.bingo import bingo
from scenes.slot import film_of_play, slot_machines
from scenes.studio import film_of_editing, studio

from luckyqt.cli.language import choose_language
from luckyqt.widgets.application import start_qt

IN_THE_MANUAL = {"lucky-sevens", "fortune-wheel", "lobby", "odds", "bingo-host", "bingo-player"}
IN_THE_MANUAL |= {"firefly-grove", "copper-canyon", "bingo-audience-90", "bingo-programme"}
IN_THE_MANUAL |= {f"studio-{page}" for page in ("start", "symbols", "pays", "strips", "lab")}
IN_THE_MANUAL |= {"big-win", "history"}


def films(size: Size) -> Scenes:
    yield "play", film_of_play()
    yield "studio", film_of_editing()


PARTS = (slot_machines, studio, bingo, films)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--size", type=int, nargs=2, default=(1120, 800), metavar="PIXELS")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--only", choices=[part.__name__ for part in PARTS])
    options = parser.parse_args()
    folder = options.all or Path(__file__).resolve().parents[1] / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    width, height = options.size
    with tempfile.TemporaryDirectory() as home:
        # A screen of the window's size, so that dialogs shrink as they would on a small one.
        scale = float(os.environ.get("QT_SCALE_FACTOR", 1))
        screen = {"width": int(width * scale), "height": int(height * scale)}
        Path(home, "screen.json").write_text(json.dumps({"screens": [screen]}))
        os.environ.update(
            LUCKYQT_HOME=home, QT_QPA_PLATFORM=f"offscreen:configfile={home}/screen.json"
        )
        if options.all:
            choose_language()
        start_qt()
        if options.dark:
            QApplication.setPalette(QPalette(QColor("#3b3b3b"), QColor("#2b2b2b")))
        for scenes in (part for part in PARTS if options.only in (None, part.__name__)):
            for name, scene in scenes((width, height)):
                if isinstance(scene, Film):
                    scene.save(folder / f"{name}.gif")
                elif options.all or name in IN_THE_MANUAL:
                    scene.grab().save(str(folder / f"{name}.png"))


if __name__ == "__main__":
    main()
