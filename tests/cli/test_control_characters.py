import re

import pytest

from helpers import run

HOSTILE = r"""
id = "c\u001b[31mid"
name = "N\u001b]0;TITLE\u0007\u009b2J\r\u0000\u007f"
reels = [["a\u001bc", "b"], ["a\u001bc", "b", "stray\u001b[2J"]]
symbols."a\u001bc".label = "L\u001b[31m\u000b"
[[rules]]
kind = "patterns"
patterns = [{ name = "P\u001b[31m", match = ["*", "*"], pay = 1 }, { match = ["b", "b"], pay = 2 }]
"""
CONTROL = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")


@pytest.mark.parametrize(
    "command",
    [
        "check game.toml",
        "check broken.toml",
        "odds game.toml --full",
        "simulate game.toml --rounds 100 --jobs 1",
        "play game.toml --text",
        "paytables",
        "plugins",
    ],
)
def test_none_reaches_the_terminal(toml, drop_in, command):
    drop_in("mine.toml", HOSTILE)
    drop_in("bad.py", r"raise ValueError('\x1b[2J')")
    folder = toml(HOSTILE).parent
    toml('"key\\u001b[2J" = 1' + HOSTILE, "broken.toml")
    result = run(*command.split(), stdin="bet\nspin\nstop 1\nstop 2\n\x1bc\n", cwd=folder)
    shown = result.stdout + result.stderr
    assert (result.returncode != 0) == ("broken" in command)
    assert "\ufffd[" in (result.stdout or result.stderr) or "\ufffd]" in result.stdout
    assert not CONTROL.search(shown.encode())
