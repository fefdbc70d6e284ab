"""The samplers against exact figures, and how often their 95% intervals hold those."""

from collections import Counter

import numpy as np
import pytest

from helpers.random_games import FEATURE_KINDS, paytable_of
from helpers.solving import sample_only, small_game, without_solvers
from luckyqt import Paytable, load_paytable, workers
from luckyqt.odds import budget
from luckyqt.odds.analysis import analyse, exact_facts
from luckyqt.odds.assembly import Assembly
from luckyqt.odds.budget import Budget
from luckyqt.odds.facts import Depth
from luckyqt.odds.sampling import estimate, sampled_facts, tally
from luckyqt.odds.sampling.luck import Luck, strips_of
from luckyqt.odds.sampling.on_boards import BoardSampler
from luckyqt.odds.sampling.played import PlayedSampler
from luckyqt.odds.solvers import every_draw
from luckyqt.odds.wager import wager_on
from luckyqt_standard_rules import Lines

FIGURES = ("rtp", "base_rtp", "feature_rtp", "hit_frequency", "trigger_chance", "std_dev")


def estimates(paytable, wager, sampler, batches, size, seed):
    random, strips = np.random.default_rng(seed), strips_of(paytable, tilted=True)
    tallies = [
        tally.Tally(paytable, wager, sampler.play(Luck(strips, random, size)))
        for _ in range(batches)
    ]
    return Assembly(paytable, wager, tally.facts_of(paytable, wager, tallies)).headline()


def errors(found, exact):
    """Of each figure that varied, in halves of its interval."""
    for name in FIGURES:
        figure, truth = getattr(found, name), float(getattr(exact, name))
        low, high = figure.interval or (float(figure),) * 2
        if high - low > 1e-6:
            yield name, abs(truth - figure.value) / max(high - figure.value, figure.value - low)
        else:
            assert float(figure) == pytest.approx(truth, abs=1e-6), name


@pytest.mark.parametrize(("on_boards", "games", "size"), [(True, 40, 1_000), (False, 12, 50)])
def test_each_sampler_finds_the_exact_figures(monkeypatch, on_boards, games, size):
    monkeypatch.setattr(budget, "MAX_PATHS", 300)
    monkeypatch.setattr(every_draw, "_PROBES", 3)
    all_errors, kinds = [], set()
    for seed in range(games):
        game, wager = small_game(seed, rows=[1])
        facts = exact_facts(paytable := paytable_of(game), wager, Budget(), Depth.HEADLINE)
        if facts.reaches(Depth.HEADLINE, paytable):
            sampler = (
                BoardSampler(paytable, wager, Budget())
                if on_boards
                else PlayedSampler(paytable, wager)
            )
            found = estimates(paytable, wager, sampler, 10, size, seed)
            own = dict(errors(found, Assembly(paytable, wager, facts).headline()))
            assert max(own.values(), default=0) < 2.5, (seed, own)
            all_errors += own.values()
            kinds |= {keys["kind"] for keys in game["features"]}
    assert np.mean(np.array(all_errors) < 1) > 0.88 and len(all_errors) > 3 * games
    assert kinds == FEATURE_KINDS.keys() or not on_boards


SKEWED = """format = 2
reels = [["a", "b", "s"], ["a", "b", "s"], ["a", "b", "s"]]
weights = [[1, 6, 3], [1, 6, 3], [1, 6, 3]]
rules = [{ kind = "lines", pays.a.3 = 300, pays.b.3 = 1 }]
free_spins = { symbol = "s", awards.3 = 2, multiplier = 3 }
"""


def test_the_intervals_hold_the_truth_19_times_in_20():
    """With the fewest batches, and most of the return in one rare win."""
    paytable = paytable_of(SKEWED)
    wager, exact, held = wager_on(paytable), analyse(paytable), Counter()
    sampler = BoardSampler(paytable, wager, Budget())
    for seed in range(200):
        found = estimates(paytable, wager, sampler, estimate._FEWEST_BATCHES, 2_000, seed)
        held.update(name for name, error in errors(found, exact) if error < 1)
    assert all(180 <= held[name] <= 198 for name in FIGURES), held


def test_a_win_of_a_sample_has_an_interval_that_holds_its_chance(monkeypatch):
    exact = dict(analyse(paytable := load_paytable("sunken-gold")).distribution)
    without_solvers(monkeypatch)
    sample_only(monkeypatch, 40_000)
    common = [(w, f.interval) for w, f in analyse(paytable).distribution if exact[w].value > 1e-4]
    held = [low < exact[win].value < high for win, (low, high) in common]
    assert len(held) > 50 and np.mean(held) > 0.88


def test_very_many_distinct_wins_are_rounded_but_for_the_largest(monkeypatch):
    pays = {f"s{n}": {1: 12_345 + n} for n in range(60)}
    paytable = Paytable(id="x", reels=[[*pays]], rules=[Lines(pays)])
    sample_only(monkeypatch, 4_000)
    monkeypatch.setattr(tally, "_MOST_WINS", 20)
    facts = sampled_facts(paytable, wager_on(paytable), Budget(), needs_return=True)
    assert [win for win, _ in facts.wins] == [12_300, 12_400, 12_404]
    assert sum(chance.value for _, chance in facts.wins) == pytest.approx(1)


def test_a_strangers_rounds_are_shared_among_processes_with_the_same_result(monkeypatch):
    paytable, asked = paytable_of(SKEWED), []
    sample_only(monkeypatch, 320)
    monkeypatch.setattr(Budget, "cores", 2)
    monkeypatch.setattr(estimate, "sampler_for", lambda *terms: PlayedSampler(*terms[:2]))
    without_solvers(monkeypatch)

    def share_out(count, jobs, *work):
        asked.append(jobs)
        return workers.share_out(count, jobs, *work)

    assert analyse(paytable, time=Budget(share_out=share_out)) == analyse(paytable)
    assert asked == [2]
