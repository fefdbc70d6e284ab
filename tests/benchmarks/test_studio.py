import json
import random
from functools import partial
from statistics import median

import pytest

from helpers.pauses import LONGEST_PAUSE, watch
from helpers.studio import PAGES, Studio
from luckyqt.ui.session import Session
from luckyqt.ui.studio.window import StudioWindow
from luckyqt.widgets.clock import Clock

pytestmark = pytest.mark.usefixtures("open_studio")


def opened(qtbot, name):
    """With the seconds until its first page is drawn, in a window that has just been made."""
    studio = Studio(qtbot, StudioWindow(Session.of_user(Clock())))
    seconds, _ = watch(lambda: studio.window.tools, lambda: studio.window.open_named(str(name)))
    return studio, seconds


def is_at_rest(studio):
    bench = studio.editor.bench
    return not bench.odds.is_busy and bench.disk.is_idle and bench.pictures.background.is_idle


@pytest.mark.parametrize(("name", "limit"), [("diamond-bars", 0.1), ("sunken-gold", 0.5)])
def test_from_an_edit_to_exact_odds(qtbot, name, limit):
    studio, _ = opened(qtbot, name)
    _, opening = watch(partial(is_at_rest, studio))
    turns = [watch(lambda: True, partial(studio.turn_to, page))[1] for page in PAGES]
    page, runs = studio.turn_to("strips"), []
    page.tabs.setCurrentIndex(2)
    for weight in range(101, 121):
        studio.click_cell(page.grid, weight % 10, weight % 3)
        studio.type(str(weight))
        before = studio.odds.figures
        runs.append(
            watch(lambda b=before: studio.odds.figures is not b, partial(studio.press, "Return"))
        )
        assert studio.odds.figures.are_exact
    seconds, pauses = zip(*runs, strict=True)
    print(f"\n{name}: median {median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms")
    print(f"longest pause: in an edit {max(pauses) * 1000:.0f} ms,", end=" ")
    print(f"at a page {max(turns) * 1000:.0f} ms, while it opens {opening * 1000:.0f} ms")
    assert max(seconds) < limit and max(*pauses, *turns) < LONGEST_PAUSE


def test_ten_reels_of_ten_thousand_stops(qtbot, toml):
    names = [f"symbol{n}" for n in range(12)]
    reels = [random.Random(reel).choices(names, k=10_000) for reel in range(10)]
    pays = "".join(f"pays.{name} = {{ 3 = 5, 5 = 50 }}\n" for name in names)
    file = toml(f'rows = 3\nreels = {json.dumps(reels)}\n[[rules]]\nkind = "lines"\n{pays}')
    studio, seconds = opened(qtbot, file)
    seconds += watch(lambda: True, partial(studio.turn_to, "strips"))[0]
    _, first_odds = watch(partial(is_at_rest, studio))
    grid = studio.editor.page.stops
    scroll = grid.verticalScrollBar().setValue
    frames = [watch(lambda: True, partial(scroll, row))[1] for row in range(0, 10_000, 97)]
    steps = [watch(lambda: True, partial(scroll, row))[1] for row in range(0, 300, 3)]
    studio.click_cell(grid, 5_000, 4)
    edit, pause = watch(lambda: studio.odds.are_current, partial(studio.press, "Del"))
    save, save_pause = watch(partial(is_at_rest, studio), partial(studio.press, "Ctrl+S"))
    print(f"\nopened in {seconds:.2f} s, then a pause of {first_odds * 1000:.0f} ms")
    print(f"a new screenful {median(frames) * 1000:.0f} ms, at worst {max(frames) * 1000:.0f} ms")
    print(f"a notch of the wheel {median(steps) * 1000:.0f} ms")
    print(f"an edit: odds in {edit:.2f} s, longest pause {pause * 1000:.0f} ms")
    print(f"saved in {save:.1f} s, longest pause {save_pause * 1000:.0f} ms")
    assert seconds < 2 and median(steps) < 0.016 and max(*frames, pause) < LONGEST_PAUSE
