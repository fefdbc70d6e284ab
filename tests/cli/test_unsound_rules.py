"""A rule that crashes, draws by chance or remembers gets no odds, and is shown by its line."""

import pytest

from helpers import refusal, run
from helpers.gui import choose, start_app, texts
from luckyqt import RuleError, load_paytable
from luckyqt.cli.designing.strangers import require_sound_rules

PLUGIN = """import fractions, functools, random, secrets
import numpy.random
from luckyqt import *
LUCK, seen = random.randrange(10**9), []
class Mine({}Rule):
    kind = "mine"
    def pay(self, shown):
        {}
@hookimpl
def luckyqt_rule_kinds(): return [Mine]
"""
GAME = """reels = [["a", "b", "c", "never"], ["a", "b", "c"], ["a", "b", "c"]]
weights = [[999, 999, 1, 0], [999, 999, 1], [999, 999, 1]]
[[rules]]
kind = "mine"
"""
RARE = "shown == ('c', 'c', 'c')"
TWO_ANSWERS = r"rule\.py, line 7\) has no true odds: it gave two answers"
DRAWS = r"rule\.py, line 7\) has no true odds: it draws random"


@pytest.fixture
def install(drop_in):
    def install(body, sort="Line"):
        drop_in("rule.py", PLUGIN.format(sort, body))
        drop_in("game.toml", GAME)

    return install


@pytest.mark.parametrize(
    ("body", "sort", "message"),
    [
        (f"return 1 // (not {RARE})", "Line", r"ZeroDivisionError.*rule\.py, line 8"),
        ("return fractions.Fraction(1, 0)", "Window", r"rule\.py, line 8"),
        ("raise SystemExit", "Line", r"SystemExit.*rule\.py, line 8"),
        ("return 0.5", "Line", r"returned 0\.5.*rule\.py, line 7"),
        ("return random.randrange(2)", "Window", TWO_ANSWERS),
        (f"return 1 + (secrets.randbelow(99) == 0) if {RARE} else 0", "Line", TWO_ANSWERS),
        ("seen.append(1); return int(len(seen) % 5000 == 0)", "Line", TWO_ANSWERS),
        (
            "self.last, won = shown, getattr(self, 'last', 0) == shown; return int(won)",
            "Line",
            TWO_ANSWERS,
        ),
        ("return LUCK", "Line", TWO_ANSWERS),
        ("return int(random.random() < 1e-12)", "Line", DRAWS),
        ("return int(numpy.random.random() < 1e-12)", "Line", DRAWS),
    ],
)
def test_is_found(install, body, sort, message):
    install(body, sort)
    with pytest.raises(RuleError, match=message):
        require_sound_rules(load_paytable("game"))


@pytest.mark.parametrize(
    "body",
    [
        "return vars(self).setdefault('cache', {}).setdefault(shown, len(set(shown)))",
        "random.seed(str(shown)); return random.randrange(9)",
        "return 1 // ('never' not in shown)",
    ],
    ids=["a cache", "seeded by the symbols", "only on what cannot show"],
)
def test_a_pure_rule_passes(install, body):
    install(body)
    assert "game is valid" in run("check", "game").stdout


@pytest.mark.parametrize("command", ["check", "odds", "simulate", "tune --rtp 90 --out out.toml"])
def test_every_command_refuses(install, command, tmp_path):
    install("return random.randrange(2)")
    assert "rule.py, line 7" in refusal(*command.split(), "game", cwd=tmp_path)
    assert not (tmp_path / "out.toml").exists()


def test_so_does_the_odds_dialog(qtbot, install):
    install("return random.randrange(2)")
    player = start_app(qtbot, "game")
    dialog = choose(player, "odds")
    qtbot.waitUntil(
        lambda: player.advance(0.1) or any("no true odds" in text for text in texts(dialog)),
        timeout=60_000,
    )


def test_check_also_tries_the_words_and_prizes(install):
    install("return 1\n    def describe(self): return 1 / 0")
    assert "rule.py, line 9" in refusal("check", "game")


def test_a_rule_that_cannot_be_copied_still_passes_check_as_it_plays(install):
    install("return 1\n    def __reduce__(self): raise TypeError('no copies')")
    result = run("check", "game")
    assert (result.returncode, "odds cannot be worked out" in result.stderr) == (0, True)
