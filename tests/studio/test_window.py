"""The ways into and out of the Studio, changes outside, and its use by keyboard."""

import pytest
from PIL import Image, ImageColor
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMessageBox,
)

from helpers import run
from helpers.gui import button, choose, press_button, start_app, top_dialog
from helpers.studio import PAGES, Studio
from luckyqt import load_paytable
from luckyqt.formats.document import Document
from luckyqt.ui.file_watch import FileWatch
from luckyqt.ui.studio.forms.labels import Text
from luckyqt.ui.studio.window import StudioWindow


def rename_to(studio, name):
    studio.fill_in(studio.turn_to("machine").words.inputs["name",].line, name)


def answer(studio, choice):
    studio.until(lambda: studio.window.findChildren(QMessageBox))
    press_button(top_dialog(studio.window, QMessageBox), choice)


@pytest.mark.usefixtures("open_studio")
def test_the_lobby_edits_a_users_file_in_place_and_a_bundled_machine_as_a_copy(qtbot, file):
    game = start_app(qtbot, str(file))

    def through_the_lobby(title):
        lobby = choose(game, "machines")
        qtbot.waitUntil(lambda: game.advance(0.1) or button(lobby, title).isEnabled())
        can_edit = button(lobby, "Edit").isEnabled()
        press_button(lobby, title)
        (studio := Studio(qtbot, StudioWindow.all_open[-1])).settle()
        return can_edit, studio.draft.workspace.home, studio.keys["name"]

    assert through_the_lobby("Edit") == through_the_lobby("Edit") == (True, file, "Game")
    game.window.session.choose("lucky-sevens")
    assert through_the_lobby("Edit a Copy") == (False, None, "Lucky Sevens (copy)")
    assert len(StudioWindow.all_open) == 2 and len(game.window.menuBar().actions()) == 3


def test_an_installed_machine_is_offered_by_the_id_that_it_is_saved_with(
    open_studio, drop_in, file
):
    drop_in("mine.toml", file.read_text())
    studio = open_studio("mine")
    studio.fill_in(studio.editor.page.words.inputs["id",].line, "ours")
    studio.press("Ctrl+S")
    studio.until(lambda: not studio.editor.bench.is_modified)
    assert {"mine", "ours"} & {*studio.window.session.registry.paytables} == {"ours"}


@pytest.mark.parametrize(
    ("name", "cause"), [("gone.toml", "no such file"), ("lucky", "no paytable")]
)
def test_the_command_refuses_what_it_cannot_open(name, cause):
    result = run("edit", name)
    assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr


def test_closing_asks_about_unsaved_work_and_takes_what_is_still_being_typed(studio, file, home):
    grid = studio.turn_to("pays").cards[0].form.inputs["rules", 0, "pays"].grid
    studio.click_cell(grid, 0, 1)
    studio.type("20")
    studio.press("Ctrl+W")
    answer(studio, "Cancel")
    assert studio.window.isVisible() and studio.window.isWindowModified()
    studio.window.close()
    answer(studio, "Save")
    studio.until(lambda: not StudioWindow.all_open)
    assert "pays.a = { 3 = 20 }" in file.read_text() and [*(home / "studio").iterdir()] == []


def test_a_change_that_is_noticed_between_closing_and_deletion_starts_no_work(studio):
    disk, watch = studio.editor.bench.disk, studio.window.findChild(FileWatch)
    studio.window.close()
    watch.changed.emit()
    assert disk.is_idle


def test_a_change_outside_is_loaded_or_with_unsaved_work_asked_about(studio, file):
    text = file.read_text()
    file.write_text(text.replace('"Game"', '"Theirs"'))
    studio.until(lambda: studio.keys["name"] == "Theirs")
    assert "is loaded" in studio.notice and not studio.window.isWindowModified()

    rename_to(studio, "Mine")
    file.write_text(theirs := text.replace('"Game"', '"Theirs again"'))
    studio.until(lambda: "has been changed" in studio.notice)
    press_button(studio.window, "Keep Mine")
    studio.press("Ctrl+S")
    studio.settle()
    assert file.read_text() == theirs
    answer(studio, "Save Mine")
    studio.settle()
    assert '"Mine"' in file.read_text()
    assert [kept.read_text() for kept in file.parent.glob("*.before-*")] == [theirs]

    file.unlink()
    studio.until(lambda: "moved or deleted" in studio.notice)
    assert studio.window.isWindowModified()


def test_a_save_waits_for_a_reload_that_is_under_way(studio, file):
    file.write_text(theirs := file.read_text().replace('"Game"', '"Theirs"'))
    studio.window.tools.filing._reload(file.name)
    studio.window.commands["save"].trigger()
    studio.settle()
    assert file.read_text() == theirs


def test_pictures_whose_names_are_taken_at_home_get_others_for_good(studio, file, tmp_path):
    colours = {"theirs": "green", "a": "red", "b": "blue"}
    for name, colour in colours.items():
        (folder := file.parent / "art" if name == "theirs" else tmp_path / name).mkdir()
        Image.new("RGB", (4, 4), colour).save(folder / "image.png")
        if name != "theirs":
            image = studio.draft.workspace.take_picture(folder / "image.png")
            studio.draft.put(("symbols", name, "image"), image)
    for _ in range(2):
        studio.press("Ctrl+S")
        studio.settle()
    images = [art.image for art in load_paytable(file).symbols.values() if art.image]
    pixels = [
        Image.open(image).getpixel((0, 0)) for image in (file.parent / "art/image.png", *images)
    ]
    assert pixels == [*map(ImageColor.getrgb, colours.values())]
    assert studio.keys == Document.read(file).values and not studio.window.isWindowModified()


@pytest.mark.parametrize("page", ["symbols", "pays"])
def test_an_undo_turns_to_the_page_of_its_step(studio, page):
    studio.draft.put(("rules", 1), {"kind": "scatter", "symbol": "c", "pays": {"3": 1}})
    before, shown = studio.keys, studio.turn_to(page)
    press_button(shown.cards[1] if page == "pays" else shown, "Remove")
    studio.settle()
    studio.press("Ctrl+1", "Ctrl+Z")
    assert studio.editor.page is shown and studio.keys == before


def test_nothing_can_be_typed_while_another_machine_is_read(studio, toml):
    old = studio.editor
    studio.window.open_named(str(toml("name =", "broken.toml")))
    assert not old.isEnabled()
    studio.until(old.isEnabled)
    assert "syntax error" in top_dialog(studio.window).text() and studio.editor is old


def test_try_follows_the_edits(studio):
    studio.press("F5")
    session = studio.window.tools.trial.session
    studio.activate()
    rename_to(studio, "Newer")
    studio.until(lambda: session.screen.machine.paytable.name == "Newer")


def test_enter_picks_the_template_that_tab_has_reached(open_studio):
    (studio := open_studio()).press("Tab", "Return")
    studio.settle()
    assert len(studio.keys["paylines"]) == 10


def name_of(widget):
    buddies = (label for label in widget.window().findChildren(QLabel) if label.buddy() is widget)
    own = widget.text() if isinstance(widget, QAbstractButton) else ""
    return widget.accessibleName() or own or next((label.text() for label in buddies), "")


def test_every_page_fits_full_hd_at_200_percent_and_tab_reaches_all_its_named_controls(open_studio):
    studio = open_studio("copper-canyon")
    studio.window.resize(940, 480)
    for title in PAGES:
        page, reached = studio.turn_to(title), []
        assert page.isAncestorOf(QApplication.focusWidget()), title
        studio.editor.list.setFocus()
        while (widget := QApplication.focusWidget()) not in reached:
            reached.append(widget)
            studio.press("Tab")
        controls = {
            widget
            for kind in (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit)
            for widget in page.findChildren(kind)
            if widget.isVisible() and widget.isEnabled() and not isinstance(widget, QHeaderView)
            if not widget.focusProxy() and widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        }
        assert controls and controls <= {*reached}, title
        assert page.isAncestorOf(reached[1]) and all(map(name_of, reached)), title
        assert page.horizontalScrollBar().maximum() == 0, title
        assert studio.window.size().toTuple() == (940, 480)


def contrast(one, other):
    def luminance(colour):
        parts = zip((0.2126, 0.7152, 0.0722), colour.getRgbF(), strict=False)
        return sum(weight * ((part + 0.055) / 1.055) ** 2.4 for weight, part in parts) + 0.05

    return max(luminance(one) / luminance(other), luminance(other) / luminance(one))


def test_its_texts_can_be_read_in_light_and_follow_a_change_to_dark(studio, request):
    light = QApplication.palette()
    request.addfinalizer(lambda: QApplication.setPalette(light))
    studio.turn_to("pays")
    for palette in (light, QPalette(QColor("#353535"), QColor("#303030"))):
        QApplication.setPalette(palette)
        QApplication.processEvents()
        labels = studio.window.findChildren(Text)
        inks = {label.palette().windowText().color().name() for label in labels}
        assert len(inks) >= 3
        assert min(contrast(QColor(ink), palette.window().color()) for ink in inks) >= 4.5
