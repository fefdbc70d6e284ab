from contextlib import ExitStack
from functools import partial

import pytest

from helpers.bingo import evening
from helpers.bingo_hall import Hall
from luckyqt.bingo.net import addresses, listening
from luckyqt.bingo.net.threads import PlayerThread
from luckyqt.bingo.qt.host.voice import Voice
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.clock import ManualClock


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A host that is given a port also binds it on every interface, to see that it is free."""
    monkeypatch.setattr(listening, "EVERY_INTERFACE", listening.LOOPBACK)
    monkeypatch.setattr(addresses, "_ANYWHERE_ELSE", listening.LOOPBACK)


@pytest.fixture
def open_hall():
    with ExitStack() as stack:
        yield partial(Hall, stack)


@pytest.fixture
def hall(open_hall):
    return open_hall()


@pytest.fixture
def spoken(monkeypatch):
    said = []
    monkeypatch.setattr(Voice, "say", lambda self, text: said.append(text))
    return said


@pytest.fixture
def open_host(qtbot, spoken):
    def open_host(*arguments, file=None, **settings):
        window = HostWindow(SettingsFile(), ManualClock(), evening(*arguments, **settings), file)
        qtbot.addWidget(window)
        window.show()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    return open_host


@pytest.fixture
def window(open_host):
    return open_host()


@pytest.fixture
def seat_guest(qtbot, request):
    """A player with no window at a host's window. Gives it, and the list of its views."""

    def seat_guest(window, name="Table 1", cards=1):
        views, seats = [], len(window.view.seats)
        guest = PlayerThread(window.view.urls[0], name, cards, views.append)
        request.addfinalizer(guest.close)
        qtbot.waitUntil(lambda: len(window.view.seats) > seats and bool(views))
        return guest, views

    return seat_guest
