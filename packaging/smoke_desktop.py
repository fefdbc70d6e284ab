"""An ordinary user at an empty desktop, for the smoke test."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from layout import DIST
from PIL import Image, ImageGrab

_USER, _GROUP = "nobody", "nogroup"
_PATIENCE = 90


class Desktop:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.data = home / ".local" / "share" / "LuckyQt"
        # Nothing is inherited, so the app cannot lean on the Python that built it.
        self.environment = {
            "PATH": f"{home}/bin:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
        }

    @contextmanager
    def start(self, *command: str) -> Iterator["subprocess.Popen[str]"]:
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self.home,
            env=self.environment,
            user=_USER,
            group=_GROUP,
            extra_groups=[],
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def run(self, *command: str, typed: str = "") -> str:
        with self.start(*command) as process:
            output, _ = process.communicate(typed, timeout=_PATIENCE)
        assert process.returncode == 0, f"{command} ended with {process.returncode}"
        return output

    def ask(self, *arguments: str, typed: str = "") -> Any:
        return json.loads(self.run("luckyqt", *arguments, "--json", typed=typed))

    def find_window(self, title: str) -> str:
        search = ("xdotool", "search", "--sync", "--onlyvisible", "--name", title)
        with suppress(AssertionError):  # xdotool fails if another window closes while it looks.
            return self.run(*search).split()[0]
        return self.run(*search).split()[0]

    @contextmanager
    def window(self, title: str, *arguments: str) -> Iterator[str]:
        """Start the windowed launcher, and yield the id of its window."""
        with self.start("luckyqt-gui", *arguments) as process:
            try:
                window = self.find_window(title)
                time.sleep(2)  # For it to draw itself, or to fail at that.
                yield window
            except Exception as error:
                self._screen().save(DIST / "smoke-failure.png")
                error.add_note("The screen is in dist/smoke-failure.png.")
                raise
            assert process.poll() is None, f"“{title}” closed by itself"
        log = self.data / "logs" / "luckyqt.log"
        assert not log.exists(), log.read_text(encoding="utf-8")

    def click(self, window: str, x: int, y: int) -> None:
        self.run("xdotool", "mousemove", "--window", window, str(x), str(y), "click", "1")

    def press(self, title: str, *keys: str) -> None:
        # With no window manager, nothing else gives a window the focus.
        self.run("xdotool", "windowfocus", "--sync", self.find_window(title))
        time.sleep(0.5)
        self.run("xdotool", "key", "--delay", "300", *keys)

    def press_until(self, title: str, key: str, opens: str) -> None:
        """For a key that works only once a worker has finished."""

        def has_opened() -> bool:
            self.press(title, key)
            with self.start("xdotool", "search", "--onlyvisible", "--name", opens) as search:
                return bool(search.communicate()[0])

        until(has_opened, f"“{opens}” did not open")

    def watch(self, title: str, *keys: str) -> None:
        """Press the keys, and see the window change."""
        window = self.find_window(title)
        time.sleep(2)
        before = self.picture(window).tobytes()
        self.press(title, *keys)
        time.sleep(2)
        until(lambda: self.picture(window).tobytes() != before, f"“{title}” ignored {keys}")

    def save_as(self, title: str, name: str) -> Path:
        """Answer a file dialog, and wait for the file."""
        path = self.home / name
        self.press(title, "ctrl+a")
        self.run("xdotool", "type", str(path))
        self.run("xdotool", "key", "Return")
        wait_for(path)
        return path

    def picture(self, window: str) -> Image.Image:
        place = self.run("xdotool", "getwindowgeometry", "--shell", window)
        _, x, y, width, height, _ = (int(line.partition("=")[2]) for line in place.split())
        return self._screen().crop((x, y, x + width, y + height))

    def _screen(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.environment["DISPLAY"])

    def drop_in_folder(self) -> Path:
        """It is the user's own, so that they can install into it."""
        self.run("mkdir", "--parents", str(self.data / "plugins"))
        return self.data / "plugins"

    def mock_program(self, name: str) -> Path:
        """Put a program on the PATH. It writes its environment to the file that is returned."""
        program, record = self.home / "bin" / name, self.home / f"{name}.environment"
        program.parent.mkdir(exist_ok=True)
        record.unlink(missing_ok=True)
        program.write_text(f"#!/bin/sh\ncat /proc/$$/environ >{record}~ && mv {record}~ {record}\n")
        program.chmod(0o755)
        return record


def until(is_done: Callable[[], object], otherwise: str) -> None:
    deadline = time.perf_counter() + _PATIENCE
    while not is_done():
        assert time.perf_counter() < deadline, otherwise
        time.sleep(0.1)


def wait_for(path: Path) -> bytes:
    until(path.exists, f"{path.name} was not written")
    return path.read_bytes()


@contextmanager
def new_desktop() -> Iterator[Desktop]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="luckyqt-smoke-")))
        shutil.chown(home, _USER, _GROUP)
        desktop = Desktop(home)
        # With -displayfd, Xvfb picks a free display and names it once it is ready.
        options = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
        server = stack.enter_context(subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE))
        stack.callback(server.terminate)
        assert server.stdout
        desktop.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        yield desktop
