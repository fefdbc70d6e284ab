import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("LUCKYQT_TEST_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test, and every process it starts, out of the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("LUCKYQT_HOME", str(folder))
    return folder


@pytest.fixture
def reference():
    """The folder of other people's games and files, which is not part of the project."""
    if "LUCKYQT_REFERENCE_DIR" not in os.environ:
        pytest.skip("LUCKYQT_REFERENCE_DIR is not set")
    return Path(os.environ["LUCKYQT_REFERENCE_DIR"])


@pytest.fixture
def open_window(qtbot, monkeypatch):
    """Opens the real main window, on a clock that the test moves."""
    from helpers.gui import Player

    monkeypatch.setattr("luckyqt.ui.sound.Sounds._load", lambda self: {})
    return lambda name=None, **options: Player(qtbot, name, **options)
