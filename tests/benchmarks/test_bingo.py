import asyncio
import json
import statistics
import subprocess
import sys
import time

from luckyqt.bingo.net.client import PlayerClient

# The real host, noting when each ball leaves the bag. time.time() is the same in both processes.
HOST = """
import time
from luckyqt.bingo.game.rules import BingoGame
from luckyqt.cli import main
call_ball = BingoGame.call_ball
def timed(game):
    drawn = time.time()
    call_ball(game)
    game.outbox[-1][1]["drawn"] = drawn
BingoGame.call_ball = timed
main()
"""
OPTIONS = "--port 0 --countdown 5 --interval 0.25 --games 1 --max-players 500 --pattern x"


def test_500_players_with_three_cards_each():
    command = [
        sys.executable,
        "-c",
        HOST,
        "bingo",
        "host",
        "--headless",
        "--json",
        *OPTIONS.split(),
    ]
    arrivals = [{} for _ in range(500)]

    def player(address, heard):
        def note(event):
            if event["event"] == "ball":
                heard[event["number"]] = time.time()

        return PlayerClient(address, "Table", 3, 0, note).play()

    async def play(host):
        address = json.loads(host.stdout.readline())["address"]
        log = asyncio.to_thread(host.stdout.readlines)
        return await asyncio.gather(log, *(player(address, heard) for heard in arrivals))

    with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
        log, *views = asyncio.run(play(host))
    drawn = {e["number"]: e["drawn"] for e in map(json.loads, log) if e["event"] == "ball"}
    assert all(view.phase == "over" and view.result.winners for view in views)
    assert all(list(heard) == list(drawn) for heard in arrivals)
    delays = [1000 * (heard[ball] - drawn[ball]) for heard in arrivals for ball in drawn]
    slow = statistics.quantiles(delays, n=100)[-1]
    print(f"\nbingo: {len(drawn)} balls, 99% of them within {slow:.0f} ms")
    assert slow <= 100
