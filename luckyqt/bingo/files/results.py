"""An evening's results, as a table to read and as a CSV file."""

from collections.abc import Iterable
from pathlib import Path

from luckyqt.bingo.cards.bundled_patterns import pattern_title
from luckyqt.bingo.game.events import Result
from luckyqt.bingo.game.paper_names import shown_winner
from luckyqt.language import tr
from luckyqt.storage.files import write_csv
from luckyqt.storage.history import as_text

_HEADER = "game name time variant pattern prize winner winners calls last_ball balls"


def results_table(results: Iterable[Result]) -> tuple[list[str], list[list[str]]]:
    """The header, and a row for each stage."""
    header = [tr("Game"), tr("Pattern"), tr("Prize"), tr("Winners"), tr("Calls")]
    return header, [
        [
            f"{result.game}. {result.game_name}" if result.game_name else str(result.game),
            pattern_title(result.pattern),
            result.prize,
            ", ".join(shown_winner(winner.name) for winner in result.winners) or tr("Nobody"),
            str(len(result.balls)),
        ]
        for result in results
    ]


def export_results(results: Iterable[Result], path: Path) -> None:
    """With a row for each winner of each stage."""
    write_csv(path, _HEADER.split(), (row for result in results for row in _rows(result)))


def _rows(result: Result) -> Iterable[list[object]]:
    pattern, balls = result.pattern, result.balls
    stage = [result.game, as_text(result.game_name), result.time, pattern.variant]
    calls = [len(balls), balls[-1] if balls else "", " ".join(map(str, balls))]
    for name in [winner.name for winner in result.winners] or [""]:
        words = map(as_text, (pattern.title, result.prize, name))
        yield [*stage, *words, len(result.winners), *calls]
