"""A real browser at phone size, and a real host on loopback."""

import json
import shutil
import warnings
from concurrent.futures import Future
from contextlib import ExitStack

import pytest

from luckyqt.bingo.game.evening import Door, Evening
from luckyqt.bingo.game.plans import HostSettings, Programme
from luckyqt.bingo.net.threads import HostThread

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCREENS = [(320, 568), (568, 320), (390, 844)]
PATIENCE_MS = 20_000

WATCH = """
  addEventListener("securitypolicyviolation", (e) => console.error("CSP", e.violatedDirective));
  window.sockets = [];
  window.sent = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
    send(text) { sent.push(JSON.parse(text)); super.send(text); }
  };
"""
MISFITS = """([width, height, percent]) => {
  document.documentElement.style.fontSize = `${percent}%`;
  document.getAnimations().forEach((animation) => animation.finish());
  const box = (view) => view.getBoundingClientRect();
  const misfits = [...document.querySelectorAll("main :not(#confetti *)")]
    .filter((view) => box(view).left < -0.5 || box(view).right > width + 0.5);
  misfits.push(...[...document.querySelectorAll("main p:not(.spoken), h1, h2, button, figcaption")]
    .filter((view) => view.scrollWidth > view.clientWidth + 1));
  for (const top of document.getElementById("hall").hidden ? [] : [1e6, 0]) {
    scrollTo(0, top);
    misfits.push(...[...document.querySelectorAll("#ball, #bingo")].filter((view) => {
      const { x, y, width: w, height: h } = box(view);
      const onTop = document.elementFromPoint(x + w / 2, y + h / 2);
      return y < 0 || y + h > height || !view.contains(onTop);
    }));
  }
  document.documentElement.style.fontSize = "";
  return misfits.map((view) => view.outerHTML.slice(0, 80));
}"""


def skip_aloud(reason):
    """pytest keeps a skip's reason to itself, and prints a warning."""
    warnings.warn(reason, stacklevel=1)
    pytest.skip(reason)


@pytest.fixture(scope="module")
def playwright():
    """Its event loop runs on the tests' own thread, so it must end before another module's."""
    try:
        from playwright import sync_api
    except ImportError:
        skip_aloud("The phone page is not tested, as playwright is not installed")
    if not any(map(shutil.which, BROWSERS)):
        skip_aloud("The phone page is not tested, as there is no Chromium or Chrome on the PATH")
    sync_api.expect.set_options(timeout=PATIENCE_MS)
    with sync_api.sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    path = next(filter(None, map(shutil.which, BROWSERS)))
    with playwright.chromium.launch(executable_path=path, args=[*QUIET, "--no-first-run"]) as own:
        yield own


class Host(HostThread):
    def ask(self, question):
        answer = Future()
        self.do(lambda game: answer.set_result(question(game)))
        return answer.result(timeout=PATIENCE_MS / 1000)

    @property
    def url(self):
        return self.first_view.urls[0]

    @property
    def balls(self):
        return self.ask(lambda game: game.evening.balls)

    @property
    def seats(self):
        return self.ask(lambda game: {seat.name: seat for seat in game.evening.seats})

    def start(self):
        self.ask(lambda game: game.start_now())

    def call(self, count=1):
        self.ask(lambda game: [game.call_ball() for _ in range(count)])
        return self.balls

    def call_until_won(self, name):
        cards = self.seats[name].cards
        while not self.ask(lambda game: any(map(game.wins, cards))):
            self.call()
        return self.balls


@pytest.fixture
def open_host():
    """Its balls are called by hand."""
    with ExitStack() as stack:

        def open_host(*games, title="", **settings):
            settings = HostSettings(**{"countdown": 600, "interval": 0.5, **settings})
            host = Host(Evening(settings, Door(port=0), Programme(title, games), modes=("hand",)))
            stack.callback(host.close)
            return host

        yield open_host


class Phone:
    def __init__(self, context, url):
        self.page, self.errors, self.may_lose_the_host = context.new_page(), [], False
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.goto(url)

    def _note(self, message):
        is_excused = self.may_lose_the_host and message.text.startswith("WebSocket connection to")
        if message.type == "error" and not is_excused:
            self.errors.append(message.text)

    def expect(self, selector):
        from playwright.sync_api import expect

        return expect(self.page.locator(selector))

    def says(self, words, selector="#notice"):
        self.expect(selector).to_contain_text(words, use_inner_text=selector != "#announcer")

    def has_heard(self, balls):
        self.expect("#call").to_have_text(f"Call {len(balls)}")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.tap()

    def tap_in_place(self, selector):
        """With none of Playwright's own scrolling. No square may move under the guest's finger."""
        square = self.page.locator("#cards button").first
        before, box = square.bounding_box(), self.page.locator(selector).bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.expect(selector).to_have_attribute("aria-pressed", "true")
        assert square.bounding_box() == before

    def ask_to_join(self, name, cards=1):
        self.page.get_by_label("Your name").fill(name)
        if cards > 1:
            self.page.get_by_role("radio", name=str(cards)).tap()
        self.tap("Join the Game")

    def join(self, name, cards=1):
        self.ask_to_join(name, cards)
        self.expect("#hall").to_be_visible()
        return self

    def numbers(self, selector):
        return [int(text) for text in self.page.locator(selector).all_text_contents()]

    def holds(self, cards):
        numbers = [str(number) for card in cards for row in card for number in row if number]
        self.expect("#cards button").to_have_text(numbers)

    @property
    def marks(self):
        return self.numbers("#cards [aria-pressed=true]")

    def sent(self, kind):
        return [message for message in self.page.evaluate("sent") if message["type"] == kind]

    def let_the_socket_die(self):
        """As after sleep: it looks open, and nothing passes."""
        self.page.evaluate(
            "() => { Object.assign(sockets.at(-1), {send() {}, onmessage: null, onclose: null}) }"
        )

    def set_hidden(self, hidden):
        self.page.evaluate(
            f"""Object.defineProperty(document, "hidden",
                    {{value: {json.dumps(hidden)}, configurable: true}});
                document.dispatchEvent(new Event("visibilitychange"))"""
        )

    def fits(self):
        """Nothing sticks out or is cut short, and the ball and BINGO stay in view."""
        for width, height in SCREENS:
            self.page.set_viewport_size({"width": width, "height": height})
            for percent in (100, 200):
                misfits = self.page.evaluate(MISFITS, [width, height, percent])
                assert misfits == [], (width, height, percent)


@pytest.fixture
def open_phone(browser):
    """Any error in a page's console fails the test."""
    phones = []

    def open_phone(url, beside=None, script="", motion="reduce", locale="en-US"):
        """`beside` is a phone to open another tab on."""
        if beside:
            context = beside.page.context
        else:
            size = dict(zip(("width", "height"), SCREENS[-1], strict=True))
            context = browser.new_context(
                viewport=size, is_mobile=True, has_touch=True, reduced_motion=motion, locale=locale
            )
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(WATCH + script)
        phones.append(Phone(context, url))
        return phones[-1]

    yield open_phone
    for context in browser.contexts:
        context.close()
    assert [error for phone in phones for error in phone.errors] == []
