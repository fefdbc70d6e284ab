import pytest

from luckyqt.bingo.net import server


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A host that is given a port also binds it on every interface, to see that it is free."""
    monkeypatch.setattr(server, "EVERY_INTERFACE", server.LOOPBACK)
