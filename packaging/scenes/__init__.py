"""What `screenshots.py` pictures. Each module yields real windows, with a name for each."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.clock import Clock

Size = tuple[int, int]
Scenes = Iterator[tuple[str, "QWidget | Film"]]

_FILM_WIDTH = 640


class Film:
    """A moving picture that goes round and round."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def shoot(self, seconds: float) -> None:
        """One frame, to be shown for that long."""
        QApplication.processEvents()
        image = self._window.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        size = (image.width(), image.height())
        frame = Image.frombytes("RGBX", size, bytes(image.constBits())).convert("RGB")
        frame.thumbnail((_FILM_WIDTH, _FILM_WIDTH), Image.Resampling.LANCZOS)
        self._frames.append(frame)
        self._milliseconds.append(round(seconds * 1000))

    def save(self, path: Path) -> None:
        """With one palette for all frames, so that what stands still is stored only once."""
        width, height = self._frames[0].size
        samples = self._frames[:: max(1, len(self._frames) // 12)]
        sheet = Image.new("RGB", (width, height * len(samples)))
        for row, frame in enumerate(samples):
            sheet.paste(frame, (0, row * height))
        palette = sheet.quantize(255)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self._frames)
        first.save(path, save_all=True, append_images=rest, duration=self._milliseconds, loop=0)


def fast_clock() -> Clock:
    return Clock(lambda: time.perf_counter() * 10)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.perf_counter() + 120
    while not condition():
        if time.perf_counter() > deadline:
            raise TimeoutError("a window never reached the state to be pictured")
        QTest.qWait(10)


def dialogs(
    window: ActionWindow,
    ids: list[str],
    prefix: str = "",
    is_ready: Callable[[QDialog], object] = id,
) -> Scenes:
    """Those that the actions open."""
    for name in ids:
        window.commands[name].trigger()
        dialog = next(d for d in window.findChildren(QDialog) if d.isVisible())
        wait_until(partial(is_ready, dialog))
        QTest.qWait(1_000)
        yield prefix + name.replace("_", "-"), dialog
        dialog.close()
