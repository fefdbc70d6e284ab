import compileall
import gc
import os
import runpy
import sys
from functools import partial
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QLocale

os.environ["QT_QPA_PLATFORM"] = os.environ.get("LUCKYQT_TEST_PLATFORM", "offscreen")
if sys.platform == "win32":  # There the offscreen platform has no fonts until it is told where.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))

# Whatever the developer's own: the words, and Qt's numbers, dates and paper.
os.environ["LANGUAGE"] = "en"
os.environ.pop("LUCKYQT_TRANSLATIONS", None)
if sys.platform == "linux":
    os.environ["LC_ALL"] = "C.UTF-8"
QLocale.setDefault(QLocale.c())

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """With PYTHONDONTWRITEBYTECODE set, each process that a test starts would compile it all."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        for folder in ("luckyqt", "plugins"):
            compileall.compile_dir(session.config.rootpath / folder, quiet=1)


def pytest_collection_finish():
    """Spares the garbage collector from searching the modules and tests again and again."""
    gc.freeze()
    gc.set_threshold(50_000)  # As the command has it.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test, and every process it starts, out of the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("LUCKYQT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def garbage_goes_before_a_bingo_thread_starts(monkeypatch):
    """Qt crashes if that thread is the one to collect an earlier test's running timer."""
    if threads := sys.modules.get("luckyqt.bingo.net.threads"):
        start = threads.Thread
        monkeypatch.setattr(threads, "Thread", lambda **keys: (gc.collect(), start(**keys))[1])


@pytest.fixture
def open_studio(qtbot):
    from helpers.studio import Studio, close_all_studios

    yield partial(Studio.open, qtbot)
    close_all_studios()


@pytest.fixture
def new_pythons(monkeypatch):
    """`helpers.run` does not fork: for tests of start-up, the environment, hashes or time."""
    monkeypatch.setattr("helpers.forks.ENABLED", False)


@pytest.fixture
def reference(monkeypatch):
    """The folder of other people's games and files, which is not part of the project."""
    if "LUCKYQT_REFERENCE_DIR" not in os.environ:
        pytest.skip("LUCKYQT_REFERENCE_DIR is not set")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # The folder is not ours to write in.
    return Path(os.environ["LUCKYQT_REFERENCE_DIR"])


@pytest.fixture(autouse=True)
def silence(monkeypatch):
    """The sounds that would have been played, by name."""
    heard = []
    monkeypatch.setattr("luckyqt.widgets.sound.Sounds.play", lambda self, name: heard.append(name))
    monkeypatch.setattr("luckyqt.widgets.sound.Sounds.load", lambda self: None)
    return heard


@pytest.fixture
def plain(reference):
    """Format 1 as slow, obvious code, from the reference folder: a second opinion."""
    return SimpleNamespace(**runpy.run_path(str(reference / "plain.py")))


@pytest.fixture
def drop_in(home):
    """Writes a file into the drop-in folder."""

    def write(name, text):
        (home / "plugins" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "plugins" / name).write_text(dedent(text), encoding="utf-8")
        return home / "plugins" / name

    return write


@pytest.fixture
def toml(tmp_path):
    """Writes a paytable file, in a folder of its own."""

    def write(text, name="game.toml"):
        (tmp_path / "game").mkdir(exist_ok=True)
        (tmp_path / "game" / name).write_text(dedent(text), encoding="utf-8")
        return tmp_path / "game" / name

    return write


@pytest.fixture
def terminal():
    """The keyboard's end of a pty, and the program's."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pty")
    keyboard, line = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(line) as stdin:
        yield keys, stdin
