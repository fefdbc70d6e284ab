"""An ordinary user at an empty desktop, for the smoke test."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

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
        return self.run("xdotool", "search", "--sync", "--onlyvisible", "--name", title).split()[0]

    @contextmanager
    def window(self, title: str, *arguments: str) -> Iterator[str]:
        """Start the windowed launcher, and yield the id of its window."""
        with self.start("luckyqt-gui", *arguments) as process:
            window = self.find_window(title)
            time.sleep(2)  # For it to draw itself, or to fail at that.
            yield window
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

    def mock_program(self, name: str) -> Path:
        """Put a program on the PATH. It writes its environment to the file that is returned."""
        program, record = self.home / "bin" / name, self.home / f"{name}.environment"
        program.parent.mkdir(exist_ok=True)
        record.unlink(missing_ok=True)
        program.write_text(f"#!/bin/sh\ncat /proc/$$/environ >{record}~ && mv {record}~ {record}\n")
        program.chmod(0o755)
        return record


def wait_for(path: Path) -> bytes:
    deadline = time.perf_counter() + _PATIENCE
    while not path.exists() and time.perf_counter() < deadline:
        time.sleep(0.1)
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
