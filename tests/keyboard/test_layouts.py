"""Runs `on_x11.py` under Xvfb. It needs a process of its own, as Qt has one platform in each."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MISSING = [name for name in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(name)]


@pytest.fixture
def display():
    options = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.mark.skipif(bool(MISSING), reason=f"Real keyboard layouts need {', '.join(MISSING)}")
def test_the_keys_work_on_real_layouts(display):
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("on_x11.py")],
        env=os.environ | {"DISPLAY": display, "LUCKYQT_TEST_PLATFORM": "xcb"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
