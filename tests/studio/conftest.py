import pytest

GAME = """# A game
name = "Game"
rows = 3
reels = [["a", "b", "c", "b"], ["a", "b", "c", "b"], ["a", "b", "c", "b"]]

[[rules]]
kind = "lines"
pays.a = { 3 = 16 }
pays.b = { 3 = 4 }

[symbols]
a = {}
b = {}
c = {}
"""


@pytest.fixture
def file(toml):
    """It returns 16/64 for `a` and 32/64 for `b`."""
    return toml(GAME)


@pytest.fixture
def studio(open_studio, file):
    return open_studio(file)
