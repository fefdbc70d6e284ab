"""Trying a stranger's rules out, as the odds of one that crashes or changes its mind mean nothing.

A rule is asked only about what the reels can really show.
"""

import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, cycle, islice, takewhile
from math import prod
from typing import NamedTuple, TypeVar

from luckyqt.engine.blame import place_of_function
from luckyqt.engine.errors import RuleError
from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.reel import Column, view_weights
from luckyqt.engine.rules import LineRule, kind_of
from luckyqt.engine.window import Line, Window, line_type
from luckyqt.engine.wins import find_wins, line_pays, window_pays
from luckyqt.fastforms import BoardRule, FastFeature
from luckyqt.fastforms.samples import Columns, samples
from luckyqt.language import tr
from luckyqt.odds.budget import Budget
from luckyqt.odds.checks.features import Played, impure, require_same_rounds, seeded_rounds

T = TypeVar("T")
_Shown = Line | Window
_Views = Sequence[Sequence[Column]]

_ALL_TRIED_UP_TO = 200_000
_SAMPLES = 5_000
_SPINS_ON_BOARDS = 1_000
_ASKED_AGAIN = 20_000
_SECONDS_ASKING, _SECONDS_ASKING_AGAIN = 4.0, 2.0


class Answer(NamedTuple):
    rule: int
    shown: _Shown
    credits: int


def try_rules(paytable: Paytable, rules: Sequence[int]) -> list[Answer | Played]:
    """Raises `RuleError`. Returns some of the answers, to compare with another process's.

    Any features are tried too, as they can show a rule what no strip does.
    """
    answers = [answer for index in rules for answer in _try_rule(paytable, index, 1 / len(rules))]
    rounds = _try_features(paytable)
    own = [*(paytable.rules[index] for index in rules), *paytable.features]
    if any(isinstance(part, BoardRule | FastFeature) for part in own):
        from luckyqt.odds.checks.board_forms import board_disagreement

        if mistake := board_disagreement(paytable, _SPINS_ON_BOARDS):
            raise RuleError(mistake)
    return [*answers, *rounds]


def after_trying_rules(
    rules: Sequence[int], work: Callable[..., T], paytable: Paytable, *arguments: object
) -> T:
    try_rules(paytable, rules)
    return work(paytable, *arguments)


def require_same_answers(paytable: Paytable, answers: Sequence[Answer | Played]) -> None:
    """In another process, this also finds chance drawn at import, and the order of a set."""
    require_same_rounds(paytable, (answer for answer in answers if isinstance(answer, Played)))
    deadline = Budget(_SECONDS_ASKING_AGAIN)
    for answer in (answer for answer in answers if isinstance(answer, Answer)):
        again = _ask(paytable, answer.rule, answer.shown)
        if again != answer:
            shown = answer.shown.rows if isinstance(answer.shown, Window) else answer.shown
            cause = tr(
                "it gave two answers for {shown}: {first:,} and {second:,}.",
                shown=shown,
                first=answer.credits,
                second=again.credits,
            )
            raise _impure(paytable, answer.rule, cause)
        if deadline.left < 0:
            return


def _try_features(paytable: Paytable) -> list[Played]:
    if not paytable.features:
        return []
    deadline, before = Budget(_SECONDS_ASKING_AGAIN), _states_of_chance()
    rounds = [*takewhile(lambda _: deadline.left > 0, seeded_rounds(paytable, _SAMPLES))]
    require_same_rounds(paytable, reversed(rounds))
    if (after := _states_of_chance()) != before:
        require_same_rounds(paytable, rounds)
        if _states_of_chance() != after:
            raise impure(paytable, tr("it draws random numbers."))
    return rounds


def _try_rule(paytable: Paytable, index: int, share_of_time: float) -> list[Answer]:
    answers, deadline = [], Budget(_SECONDS_ASKING * share_of_time)
    for shown in _questions(paytable, index):
        answers.append(_ask(paytable, index, shown))
        if deadline.left < 0:
            break
    # Chance and memory are likeliest where a rule pays, so those are half of what is asked again.
    some = random.Random(0).sample(answers, min(len(answers), _ASKED_AGAIN))
    paying = [answer for answer in answers if answer.credits] or some
    repeats = [*islice(chain.from_iterable(zip(cycle(some), cycle(paying))), _ASKED_AGAIN)]
    before = _states_of_chance()
    require_same_answers(paytable, repeats)
    # A jackpot of one in a million gives no second answer in that many tries. But a rule that
    # seeds the generator from its symbols is pure, and leaves it the same every time.
    suspects = dict.fromkeys(repeats[:_SAMPLES]) if _states_of_chance() != before else ()
    if any(_draws_by_chance(paytable, answer) for answer in suspects):
        raise _impure(paytable, index, tr("it draws random numbers."))
    return repeats[:_SAMPLES]


def _draws_by_chance(paytable: Paytable, answer: Answer) -> bool:
    states = []
    for _ in range(2):
        _ask(paytable, answer.rule, answer.shown)
        states.append(_states_of_chance())
    return states[0] != states[1]


def _states_of_chance() -> tuple[object, bytes]:
    """Of Python's shared generator, and NumPy's."""
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), pickle.dumps(numpy.get_state()) if numpy else b""


def _ask(paytable: Paytable, index: int, shown: _Shown) -> Answer:
    rule = paytable.rules[index]
    if isinstance(rule, LineRule):
        assert isinstance(shown, Line)
        return Answer(index, shown, sum(pay[1] for pay in line_pays(rule, shown, shown.free)))
    assert isinstance(shown, Window)
    return Answer(index, shown, sum(pay[1] for pay in window_pays(rule, shown)))


def _questions(paytable: Paytable, index: int) -> Iterator[_Shown]:
    for free, views in _all_views(paytable):
        if index not in dict(lineup_of(paytable, free).rules):
            continue
        if isinstance(paytable.rules[index], LineRule):
            alphabets = dict.fromkeys(
                tuple(
                    tuple(dict.fromkeys((column[row],) for column in columns))
                    for columns, row in zip(views, payline, strict=True)
                )
                for payline in paytable.paylines
            )
            lines = chain.from_iterable(map(_windows, alphabets))
            yield from (line_type(free)(symbol for (symbol,) in line) for line in lines)
        else:
            for columns in _windows(views):
                wins = find_wins(paytable, Window(columns, paytable.cost, 0, free)) if index else ()
                won = sum(win.credits for win in wins if win.rule < index)
                yield Window(columns, paytable.cost, won, free)


def _all_views(paytable: Paytable) -> Iterator[tuple[bool, _Views]]:
    """The columns that each reel can show in paid and free spins, by result pattern if any."""
    for free in sorted({False, bool(paytable.free_spins)}):
        reels = paytable.free_reels if free else paytable.reels
        for stops in paytable.result_patterns:
            placed = zip(reels, stops, strict=True)
            yield free, [[reel.view(stop, paytable.rows)] for reel, stop in placed]
        if not paytable.result_patterns:
            yield free, [[*view_weights(reel, paytable.rows)] for reel in reels]


def _windows(views: _Views) -> Iterable[Columns]:
    is_small = prod(map(len, views)) <= _ALL_TRIED_UP_TO
    return samples(views, _ALL_TRIED_UP_TO if is_small else _SAMPLES)


def _impure(paytable: Paytable, index: int, cause: str) -> RuleError:
    rule = paytable.rules[index]
    return RuleError(
        tr(
            "The rule “{kind}”{place} has no true odds: {cause} A rule has to be a pure function "
            "of the symbols and its keys, with no chance or memory of its own.",
            kind=kind_of(rule),
            place=place_of_function(rule.pay),
            cause=cause,
        )
    )
