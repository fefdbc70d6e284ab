"""Benchmarks run only when asked for: `pytest tests/benchmarks -s`, on a quiet machine."""

import pytest


@pytest.fixture(autouse=True)
def whole_commands(new_pythons):
    """The time of a command includes Python's start and every import."""


def pytest_collection_modifyitems(items):
    for item in items:
        if "benchmarks" in item.path.parts:
            item.add_marker(pytest.mark.timeout(1_200))
