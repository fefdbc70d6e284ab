"""Driving the bingo host's window."""

from helpers.gui import button, click


def call_balls(qtbot, window, count):
    click(qtbot, button(window, "Start Now"))
    qtbot.waitUntil(lambda: window.view.phase == "calling")
    for _ in range(count):
        click(qtbot, button(window, "Next Ball"))
    qtbot.waitUntil(lambda: len(window.view.balls) == count)
