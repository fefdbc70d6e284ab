"""Benchmarks run only when asked for: `pytest tests/benchmarks -s`, on a quiet machine."""

import compileall

import pytest


@pytest.fixture(scope="session", autouse=True)
def compiled_as_when_installed(pytestconfig):
    """With PYTHONDONTWRITEBYTECODE set, a checkout would be compiled again at every start."""
    for folder in ("luckyqt", "plugins"):
        compileall.compile_dir(pytestconfig.rootpath / folder, quiet=1)


def pytest_collection_modifyitems(items):
    for item in items:
        if "benchmarks" in item.path.parts:
            item.add_marker(pytest.mark.timeout(1_200))
