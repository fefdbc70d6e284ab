import sys
import threading

import pytest

from luckyqt.widgets.errors import ErrorReporter


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_shown_and_the_wallet_is_safe(
    open_window, home, monkeypatch
):
    player = open_window()
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    ErrorReporter(player.window).install()
    monkeypatch.setattr(player.game.cabinet, "start", lambda spin, automatic: 1 / 0)
    player.rig("orange orange orange")
    player.click("Bet Max", "Spin")
    log = home / "logs/luckyqt.log"
    assert str(log) in player.warning()
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
    assert open_window().meters == ("31", "0")
