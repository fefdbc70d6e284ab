import asyncio
import json
import re
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from helpers import run_json
from luckyqt.bingo.cards.bundled_patterns import bundled_patterns
from luckyqt.bingo.net.client import PlayerClient
from luckyqt.bingo.web import site

# The real host, storing its game. It notes when each ball is due, so that a timer that is held up
# counts too. time.time() is the same in both processes.
HOST = """
import json, sys, time
from luckyqt.bingo.game.rules import Rules
from luckyqt.bingo.net.server import HostServer
from luckyqt.cli import main

call_ball, listen = Rules.call_ball, HostServer.listen

def timed(game):
    due = time.time() - max(0, game._now() - game._pace.deadline)
    call_ball(game)
    print(json.dumps([game.evening.balls[-1], due]), file=sys.stderr, flush=True)

async def announced(server):
    await listen(server)
    print(server.address, file=sys.stderr, flush=True)

Rules.call_ball, HostServer.listen = timed, announced
if "--headless" not in sys.argv:
    from luckyqt.bingo.qt.host.window import HostWindow
    show = HostWindow.show
    HostWindow.show = lambda window: (show(window), window.show_audience())
main()
"""
# 200 guests scan the code together. Each fetches the page, and then its files all at once.
CROWD = """
import asyncio, sys, time

async def fetch(path):
    reader, writer = await asyncio.open_connection("127.0.0.1", sys.argv[1])
    writer.write(f"GET {path} HTTP/1.1\\r\\nHost: 127.0.0.1:{sys.argv[1]}\\r\\n\\r\\n".encode())
    assert (await reader.read()).startswith(b"HTTP/1.1 200")
    writer.close()

async def guest(page, *files):
    await fetch(page)
    await asyncio.gather(*map(fetch, files))

async def crowd():
    input()
    started = time.time()
    await asyncio.gather(*(guest(*sys.argv[2:]) for _ in range(200)))
    print(time.time() - started)

asyncio.run(crowd())
"""
OPTIONS = "--port 0 --countdown 5 --interval 0.25 --games 1 --max-players 500 --pattern x"


def delays_of_one_game(headless, crowded):
    """In milliseconds, of each ball to each of 500 players; and the crowd's seconds."""
    arrivals, pipe = [{} for _ in range(500)], subprocess.PIPE
    with ExitStack() as stack:

        def start(script, *arguments, **pipes):
            process = subprocess.Popen(
                [sys.executable, "-c", script, *arguments], text=True, **pipes
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        options = [*OPTIONS.split(), *["--headless", "--json"] * headless]
        host = start(HOST, "bingo", "host", *options, stdout=subprocess.DEVNULL, stderr=pipe)
        address = host.stderr.readline().strip()
        crowd = start(
            CROWD, address.rpartition(":")[2], "/", *site._wordless_files(), stdin=pipe, stdout=pipe
        )

        def player(heard):
            def note(event):
                if event["event"] == "ball":
                    heard[event["number"]] = time.time()
                    if crowded and heard is arrivals[0] and len(heard) == 3:
                        print(file=crowd.stdin, flush=True)

            return PlayerClient(address, "Table", 3, 0, note).play()

        async def play():
            return await asyncio.gather(*map(player, arrivals))

        views = asyncio.run(play())
        seconds = float(crowd.stdout.readline()) if crowded else 0
        host.kill()
        due = dict(json.loads(line) for line in host.stderr if re.match(r"\[\d", line))
    assert all(view.phase == "over" and view.result.winners for view in views)
    assert all(list(heard) == list(due) for heard in arrivals)
    return [1000 * (heard[ball] - due[ball]) for heard in arrivals for ball in due], seconds


@pytest.mark.parametrize("crowded", [False, True], ids=["alone", "while-200-load-the-page"])
@pytest.mark.parametrize("headless", [True, False], ids=["headless", "with-both-windows"])
def test_500_players_with_three_cards_each(monkeypatch, tmp_path, headless, crowded):
    slow = []
    for run in range(5):
        monkeypatch.setenv("LUCKYQT_HOME", str(tmp_path / str(run)))
        delays, seconds = delays_of_one_game(headless, crowded)
        slow.append(statistics.quantiles(delays, n=100)[-1])
        print(f"\nbingo: 99% within {slow[-1]:.0f} ms, all within {max(delays):.0f}", end="")
        print(f"; the page took {seconds:.1f} s for all" * crowded, end="")
    assert max(slow) <= 100


def test_the_odds_of_every_pattern():
    def seconds(balls, name):
        started = time.perf_counter()
        run_json("bingo", "odds", "--balls", balls, "--pattern", name, "--cards", 100)
        return time.perf_counter() - started, name

    slowest = max(seconds(balls, name) for balls in (75, 90) for name in bundled_patterns(balls))
    print("\nbingo odds: at most {:.2f} s, for {}".format(*slowest))
    assert slowest[0] < 2
