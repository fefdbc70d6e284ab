"""Readers of tables that a test gives as text or bytes. In text, a slash ends a line."""

import pytest

from luckyqt.formats.strips import TableKeys, read_strips, read_weights


@pytest.fixture
def warned():
    return []


@pytest.fixture
def saved(tmp_path):
    def save(content, suffix=""):
        data = content.replace("/", "\n").encode() if isinstance(content, str) else content
        path = tmp_path / f"math{suffix or ('.xlsx' if data.startswith(b'PK') else '.csv')}"
        path.write_bytes(data)
        return path

    return save


@pytest.fixture
def strips(saved, warned):
    def read(content, **keys):
        path = saved(content)
        return read_strips(path, ["a", "b"], warned.append, TableKeys(path.name, **keys))

    return read


@pytest.fixture
def weights(saved, warned):
    def read(content, **keys):
        path = saved(content)
        return read_weights(path, warned.append, TableKeys(path.name, **keys))

    return read


@pytest.fixture
def read(saved, warned):
    """With no keys. Known names are a list, or are separated by spaces."""

    def read(content, known="", suffix=".csv"):
        names = known.split() if isinstance(known, str) else known
        return read_strips(saved(content, suffix), names, warned.append)

    return read
