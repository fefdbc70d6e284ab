"""Dialogs and menus in the colours of their window."""

from itertools import product

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QVBoxLayout, QWidget

from helpers.gui import top_dialog
from luckyqt.engine.paytable import Theme
from luckyqt.reports.plot import Plot
from luckyqt.widgets.actions import Action
from luckyqt.widgets.actions.window import ActionWindow
from luckyqt.widgets.charts.chart import Chart
from luckyqt.widgets.dialogs import Dialog, FormDialog, choose_file, plain_label, warn
from luckyqt.widgets.look import Look, luminance

GREEN, BLUE = Theme(cabinet="#0d4429"), Theme(cabinet="#102a5c")


@pytest.fixture
def window(qtbot):
    window = ActionWindow()
    window.set_table([Action("quit", "Quit", window.close, menu=["Game"])])
    qtbot.addWidget(window)
    window.show()
    return window


def contrast(first, second):
    dim, bright = sorted(map(luminance, (first, second)))
    return (bright + 0.05) / (dim + 0.05)


def ground(widget):
    return widget.grab().toImage().pixelColor(widget.width() - 4, widget.height() // 2)


def inside(widget):
    return widget.grab().toImage().pixelColor(8, widget.height() // 2)


def test_words_are_readable_whatever_the_machines_colours():
    assert contrast("black", "white") == pytest.approx(21)
    for parts in product((0, 60, 128, 230, 255), repeat=3):
        colour = QColor(*parts).name()
        look = Look(colour, colour)
        grounds = (look.body, look.well, look.stripe, look.raised)
        for ink, paper in [*product((look.text, look.quiet), grounds), (look.ink, look.trim)]:
            assert contrast(ink, paper) >= 4.5, colour
        assert min(contrast(look.trim, paper) for paper in (look.body, look.well)) >= 4.5, colour


@pytest.mark.parametrize("theme", [GREEN, BLUE])
def test_dialogs_over_dialogs_and_their_messages_have_the_windows_hue(window, theme):
    window.set_theme(theme)
    (first := Dialog("First", window)).open()
    (second := Dialog("Second", first)).open()
    warn(second, "Mind.")
    window.menuBar().actions()[0].menu().popup(window.pos())
    for widget in (first, second, top_dialog(second), window.menuBar()):
        assert abs(ground(widget).hue() - QColor(theme.cabinet).hue()) < 8
        assert luminance(ground(widget)) < 0.04
    menu = QApplication.activePopupWidget()
    assert ground(menu) == window.look.well
    menu.close()


def test_widgets_that_were_nested_before_they_joined_the_dialog_are_dressed(window):
    window.set_theme(GREEN)
    dialog, page = Dialog("Nested", window), QWidget()
    column = QVBoxLayout(page)
    column.addWidget(chart := Chart(Plot(title="")))
    column.addWidget(label := plain_label("Words"))
    dialog.body.addWidget(page)
    dialog.open()
    assert inside(chart) == window.look.well
    assert label.palette().windowText().color() == window.look.text


def test_a_window_with_no_theme_and_every_file_chooser_stay_native(window):
    native = QApplication.palette().window().color()
    (plain := Dialog("Plain", window)).open()
    assert inside(plain) == native
    window.set_theme(GREEN)
    dialog = Dialog("Dressed", window)
    dialog.body.addWidget(label := plain_label())
    dialog.open()
    choose_file(label, "Choose", {"csv": "Table"}, print)
    assert ground(top_dialog(dialog, QFileDialog)) == native


def test_a_wide_form_is_not_squeezed_to_two_thirds_of_the_screen(window):
    dialog = FormDialog("Wide", window)
    dialog.form.addRow(wide := QPushButton())
    wide.setMinimumWidth(window.screen().size().width() * 4 // 5)
    dialog.open()
    assert dialog.width() > wide.width()
