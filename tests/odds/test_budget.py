"""One budget bounds a job, which tells how it is getting on. The clocks here are not real."""

from itertools import count
from types import SimpleNamespace

import pytest

from helpers import run_json
from helpers.random_games import paytable_of
from helpers.solving import sample_only, without_solvers
from luckyqt import LuckyQtError, load_paytable
from luckyqt.cli.designing import progress
from luckyqt.odds.analysis import analyse, headline
from luckyqt.odds.budget import Budget, Progress
from luckyqt.odds.figures import Figure
from luckyqt.odds.sampling import estimate

GAME = f"""format = 2
rows = 3
reels = {[[*"abcdeabsdcbeacdbacedbacde"[reel:]] for reel in range(5)]}
rules = [{{ kind = "ways", pays.a.3 = 2, pays.b.4 = 5 }}]
"""
CASCADE = GAME + 'features = [{ kind = "cascade" }]'
PRIZES = (
    GAME
    + """features = [
  { kind = "hold_and_spin", values = { c = 1, d = 7 }, at_least = 6, draw = { x = 30, c = 1 } },
  { kind = "mystery", symbol = "s", draw = { a = 1, b = 2, c = 3 } },
]"""
)
STICKY = (
    GAME
    + """features = [{ kind = "sticky", symbol = "a" }]
free_spins = { symbol = "s", awards.5 = 2, retrigger = false }"""
)


def ticking(monkeypatch, seconds, tick, tell=lambda progress: None):
    """A budget whose time moves on whenever it is read."""
    ticks = count()
    clock = SimpleNamespace(perf_counter=lambda: tick * next(ticks))
    monkeypatch.setattr("luckyqt.odds.budget.time", clock)
    monkeypatch.setattr(Budget, "cores", 1)
    return Budget(seconds, tell, _started=0)


@pytest.mark.parametrize("game", [CASCADE, PRIZES, STICKY], ids=["cascade", "prizes", "sticky"])
def test_a_job_ends_with_its_budget_and_marks_what_it_has_sampled(monkeypatch, game):
    time = ticking(monkeypatch, seconds=10, tick=0.1)
    summary = headline(paytable_of(game), time=time).summary()
    assert 2 < time.spent < 10 + estimate._SECONDS_OF_GRACE
    assert (summary["method"], summary["rtp_exact"]) == ("estimated", None)
    assert summary["intervals"]["rtp"][0] < summary["rtp"] < summary["intervals"]["rtp"][1]


def test_the_command_with_no_time_still_gives_a_useful_estimate(toml):
    summary = run_json("odds", toml(PRIZES), "--seconds", 0)
    exact, (low, high) = float(headline(paytable_of(PRIZES)).rtp), summary["intervals"]["rtp"]
    assert summary["method"] == "estimated"
    assert abs(summary["rtp"] - exact) < 2 * (high - low)


def test_rounds_too_long_for_the_time_end_in_a_message(monkeypatch):
    without_solvers(monkeypatch)
    monkeypatch.setattr(estimate, "_SECONDS_OF_GRACE", -10)
    with pytest.raises(LuckyQtError, match="too few could be played"):
        analyse(paytable_of(STICKY), time=Budget(0))


def test_the_return_is_told_before_the_rest_is_worked_out(monkeypatch):
    news, paytable = [], load_paytable("sunken-gold")
    odds = analyse(paytable, time=ticking(monkeypatch, 10**6, 0.1, news.append))
    told = [progress.rtp for progress in news]
    assert told[0] is None and set(told[len(told) // 2 :]) == {odds.rtp}


def test_a_long_job_tells_how_far_it_has_come(monkeypatch):
    news = []
    sample_only(monkeypatch, 10_000)
    headline(paytable_of(STICKY), time=ticking(monkeypatch, 10**3, 0.2, news.append))
    shares = [progress.done for progress in news if progress.doing == "Sampling"]
    assert shares == sorted(shares) and shares[0] < 0.1 and shares[-1] > 0.9


@pytest.mark.parametrize("is_long", [False, True])
def test_only_a_long_job_shows_its_stages_and_the_return_each_once(monkeypatch, capsys, is_long):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0 if is_long else 10**6)
    with progress.progress_shown() as show:
        for rtp in (None, None, Figure(0.95), Figure(0.95)):
            show(Progress("Counting", 0.5, rtp))
    shown = "Counting…\nThe return is exactly 95.0000%.\n"
    assert tuple(capsys.readouterr()) == ("", shown * is_long)
