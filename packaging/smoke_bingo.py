"""The smoke test's bingo: the game, the phone page, the QR code and the paper cards."""

import http.client
import json
import re
import socket
import subprocess
from contextlib import closing

from smoke_desktop import Desktop, until

HOST = "^LuckyQt Bingo Host$"


def a_bingo_game(desktop: Desktop) -> None:
    options = ("--port", "0", "--games", "1", "--countdown", "1", "--interval", "0.1")
    with desktop.start("luckyqt", "bingo", "host", "--headless", "--json", *options) as host:
        assert host.stdout
        address = json.loads(host.stdout.readline())["address"]
        events = desktop.run("luckyqt", "bingo", "join", address, "--headless", "--name", "Ada")
        assert "Won by Ada" in events, events
        assert host.wait(30) == 0
    assert "Ada" in desktop.run("luckyqt", "bingo", "results")


def the_host_and_its_phone_page(desktop: Desktop) -> None:
    port = _free_port()
    with desktop.window(HOST, "bingo", "host", "--port", str(port)) as window:
        waiting, served = ["/"], set()
        while waiting:
            served.add(path := waiting.pop())
            names = re.findall(r"""["'](?:\.?/)?(\w+\.(?:js|css))["']""", _fetch(port, path))
            waiting += {f"/{name}" for name in names} - served
        assert {"/style.css", "/main.js", "/cards.js"} <= served, served

        picture = desktop.home / "host.png"
        desktop.picture(window).save(picture)
        url = subprocess.run(["zbarimg", "--quiet", "--raw", picture], capture_output=True).stdout
        assert url.startswith(b"http://") and f":{port}".encode() in url, url

        desktop.press(HOST, "ctrl+p")
        desktop.press("^Print Paper Cards", "alt+p")
        pdf = desktop.save_as("^Save Paper Cards", "cards.pdf").read_bytes()
        assert len(re.findall(rb"/Type /Page\b", pdf)) == 10, "40 cards, four on a page"

        desktop.press(HOST, "F5")
        desktop.find_window("^LuckyQt Bingo Audience")


def a_practice_game(desktop: Desktop) -> None:
    with desktop.window("^LuckyQt Bingo$", "bingo", "join", "--practice") as window:
        first = desktop.picture(window).tobytes()
        until(lambda: desktop.picture(window).tobytes() != first, "The game stood still")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _fetch(port: int, path: str) -> str:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("GET", path)
        answer = connection.getresponse()
        assert answer.status == 200, (path, answer.status)
        return answer.read().decode()


STEPS = (a_bingo_game, the_host_and_its_phone_page, a_practice_game)
