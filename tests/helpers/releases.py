"""An earlier release, to measure against."""

import subprocess
import tarfile
from io import BytesIO

import pytest

from helpers import ROOT

RELEASE_1_0 = "1cf50c7"


def checked_out(commit, folder):
    """Its packages under the names by which they are imported."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"the history has no commit {commit}")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    for package in [*(folder / "plugins").iterdir(), folder / "resources"]:
        package.rename(folder / f"luckyqt_{package.name}")
    return folder
