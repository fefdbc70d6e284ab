"""Regenerate `docs/images/bingo-phone.png` from a real host, with Chromium on the PATH.

python packaging/phone_screenshots.py
"""

import shutil
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageDraw
from playwright.sync_api import Page, expect, sync_playwright

from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.hosting import BingoGame
from luckyqt.bingo.game.plans import HostSettings, Plan, Programme, Stage
from luckyqt.bingo.net.threads import HostThread

T = TypeVar("T")

PICTURE = Path(__file__).resolve().parent.parent / "docs/images/bingo-phone.png"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
WIDTH, HEIGHT, GAP, CORNER = 390, 844, 24, 14


def evening() -> Evening:
    stages = Stage(find_pattern("line", 75), "Chocolates"), Stage(find_pattern("coverall", 75))
    games = Plan(75, stages), Plan(90, (Stage(find_pattern("line", 90), "The hamper"),))
    settings = HostSettings(countdown=600, interval=0.5, max_cards=4)
    return Evening(settings, Door(port=0), Programme("Friday Night Bingo", games), modes=("hand",))


def screens(host: HostThread, page: Page) -> Iterator[bytes]:
    def ask(question: Callable[[BingoGame], T]) -> T:
        answer: Future[T] = Future()
        host.do(lambda game: answer.set_result(question(game)))
        return answer.result(timeout=10)

    def call_until(is_enough: Callable[[BingoGame], bool]) -> None:
        ask(BingoGame.start_now)
        while not ask(is_enough):
            ask(BingoGame.call_ball)
        count = ask(lambda game: len(game.evening.balls))
        expect(page.locator("#call")).to_have_text(f"Call {count}")

    page.goto(host.first_view.urls[0])
    page.fill("#name", "Table 4")
    page.get_by_role("radio", name="2").check()
    page.locator("#door-title").click()
    yield page.screenshot(animations="disabled")

    page.click("#join button")
    page.click("#auto-mark")
    call_until(lambda game: len(game.evening.balls) == 24)
    page.evaluate("scrollTo(0, 0)")
    yield page.screenshot()

    ask(lambda game: game.end_without_winner(1))
    ask(BingoGame.deal_next_game)
    call_until(lambda game: any(map(game.wins, game.evening.seats[0].cards)))
    page.click("#bingo")
    expect(page.locator("#result")).to_be_visible()
    yield page.screenshot()


def side_by_side(pictures: list[bytes]) -> Image.Image:
    sheet = Image.new("RGBA", (len(pictures) * (WIDTH + GAP) - GAP, HEIGHT))
    shape = Image.new("L", (WIDTH, HEIGHT))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, WIDTH - 1, HEIGHT - 1), CORNER, fill=255)
    for index, picture in enumerate(pictures):
        sheet.paste(Image.open(BytesIO(picture)), (index * (WIDTH + GAP), 0), shape)
    return sheet


def main() -> None:
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        sys.exit("There is no Chromium or Chrome on the PATH.")
    with closing(HostThread(evening())) as host, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=[*QUIET, "--no-first-run"])
        page = browser.new_page(
            viewport={"width": WIDTH, "height": HEIGHT}, is_mobile=True, reduced_motion="reduce"
        )
        side_by_side([*screens(host, page)]).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
