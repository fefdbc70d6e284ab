"""The Studio."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from luckyqt.drafts.opening import open_template
from luckyqt.drafts.symbols import renamed
from luckyqt.registry.templates import TEMPLATES, bundled_pictures
from luckyqt.ui.lab import Lab
from luckyqt.ui.session import Session
from luckyqt.ui.studio.editor import Editor
from luckyqt.ui.studio.window import StudioWindow, open_studio, opening_of
from scenes import Film, Scenes, Size, fast_clock, wait_until

PAGES = {2: "strips", 4: "paylines", 5: "free-spins", 6: "features"}


def settle(window: StudioWindow, page: int) -> Editor:
    """On that page, with its odds and pictures."""
    wait_until(lambda: window.tools)
    assert window.tools
    (editor := window.tools.editor).turn_to(page)
    bench = editor.bench
    wait_until(lambda: bench.odds.are_current and bench.pictures.background.is_idle)
    QTest.qWait(300)
    return editor


def film_of_editing() -> Film:
    """Pays are typed in, and the odds follow."""
    window = open_studio(Session.of_user(fast_clock()))
    window.resize(1024, 700)
    film = Film(window)
    QTest.qWait(300)
    film.shoot(1.5)
    window.open(partial(open_template, TEMPLATES[0]))
    for page in (0, 1, 2, 3):
        editor = settle(window, page)
        film.shoot(1.3)
    grid = next(view for view in editor.page.findChildren(QTableView) if view.isVisible())
    for row, pay in ((0, "200"), (3, "2")):
        cell = grid.visualRect(grid.model().index(row, grid.model().columnCount() - 1))
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
        film.shoot(0.5)
        for digit in pay:
            QTest.keyClicks(window.focusWidget(), digit)
            film.shoot(0.25)
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)
        QTest.qWait(300)
        settle(window, 3)
        film.shoot(2)
    editor.bench.draft.history.setIndex(0)
    window.close()
    return film


def studio(size: Size) -> Scenes:
    """As in the tutorial."""

    window = open_studio(Session.of_user(fast_clock()))
    window.resize(min(size[0], 1024), min(size[1], 700))
    QTest.qWait(300)
    yield "studio-start", window
    window.open(partial(open_template, TEMPLATES[0]))
    draft = settle(window, 0).bench.draft
    yield "studio-machine", window
    image = draft.workspace.take_picture(bundled_pictures()["Sunken Gold"][2])
    draft.edit("", lambda keys: renamed(keys, draft.kinds, "seven", "octopus"))
    draft.put(("symbols", "octopus", "image"), image)
    settle(window, 1)
    yield "studio-symbols", window
    draft.put(("rules", 0, "pays", "octopus", "3"), 144)
    settle(window, 3)
    yield "studio-pays", window
    draft.history.undo()
    lab = settle(window, 7).findChildren(Lab)[0]
    lab.tabs.setCurrentIndex(1)
    lab.pages[1].seed.setText("1")
    lab.run_button.click()
    wait_until(lambda: not lab.is_running)
    yield "studio-lab", window
    for machine, pages in {"sunken-gold": (2, 4, 5), "copper-canyon": (6,)}.items():
        draft.history.setIndex(0)
        window.edit(opening_of(window.session, machine)(window.kinds))
        for page in pages:
            draft = settle(window, page).bench.draft
            yield f"studio-{PAGES[page]}", window
    window.close()
