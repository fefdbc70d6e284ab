import sys
import threading

import pytest

from helpers.gui import Rigged, meters, start_app, warning
from luckyqt.widgets.errors import ErrorReporter


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_shown_and_the_wallet_is_safe(qtbot, home, monkeypatch):
    player = start_app(qtbot, outcomes=Rigged("orange orange orange"))
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    ErrorReporter(player.window).install()
    monkeypatch.setattr(player.cabinet, "start", lambda spin, automatic: 1 / 0)
    player.click("bet_max", "spin")
    log = home / "logs/luckyqt.log"
    assert str(log) in warning(player)
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
    assert meters(start_app(qtbot)) == ("31", "0")
