"""A programme as a TOML file. It holds the host's own patterns that it uses, and so can travel."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from luckyqt.bingo.cards.bundled_patterns import bundled_patterns, find_pattern
from luckyqt.bingo.cards.patterns import Pattern, free_name
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.folder import bingo_folder
from luckyqt.bingo.files.own_patterns import own_patterns_or_none
from luckyqt.bingo.files.toml_files import (
    PatternsFile,
    at,
    keys_of_patterns,
    patterns_from,
    read_keys,
    short_text,
    without_defaults,
    write_keys,
)
from luckyqt.bingo.game.plans import MAX_GAMES, Plan, Programme, Stage
from luckyqt.language import tr


@dataclass(frozen=True)
class _StageKeys:
    pattern: str
    prize: str | int = ""


@dataclass(frozen=True)
class _GameKeys:
    stages: list[_StageKeys]
    name: str = ""
    balls: Literal[75, 90] = 75
    skip_unused: bool = False


@dataclass(frozen=True)
class _ProgrammeFile(PatternsFile):
    title: str = ""
    games: list[_GameKeys] = field(default_factory=list)


def last_programme_path() -> Path:
    """A copy of the last one used, for a host who plans a day ahead and saves no file."""
    return bingo_folder() / "last-programme.toml"


def read_programme(path: Path) -> Programme:
    """Raises `BingoError`."""
    with at(path):
        keys = read_keys(path, _ProgrammeFile)
        if not 1 <= len(keys.games) <= MAX_GAMES:
            raise BingoError(
                tr("a programme has 1 to {limit} games, each under [[games]].", limit=MAX_GAMES)
            )
        held, games = own_patterns_or_none() | patterns_from(keys.patterns), []
        for index, game in enumerate(keys.games):
            with at(("games", index)):
                games.append(_plan_from(game, held))
        return Programme(short_text(keys.title, "title"), tuple(games))


def _plan_from(game: _GameKeys, held: dict[str, Pattern]) -> Plan:
    stages = []
    for index, stage in enumerate(game.stages):
        with at(("stages", index)):
            pattern = find_pattern(stage.pattern, game.balls, held)
            stages.append(Stage(pattern, short_text(str(stage.prize), "prize")))
    return Plan(game.balls, tuple(stages), short_text(game.name, "name"), game.skip_unused)


def write_programme(path: Path, programme: Programme) -> None:
    """Raises `StorageError`."""
    used = (stage.pattern for plan in programme.games for stage in plan.stages)
    renamed: dict[Pattern, Pattern] = {}
    for pattern in dict.fromkeys(used):
        if not _is_bundled(pattern):
            # Patterns from two hosts can have one name.
            taken = {*bundled_patterns(75), *(other.name for other in renamed.values())}
            renamed[pattern] = replace(pattern, name=free_name(pattern.name, taken))
    own = {pattern.name: pattern for pattern in renamed.values()}
    games = [_keys_of(plan.with_patterns(renamed)) for plan in programme.games]
    write_keys(path, {"title": programme.title, "games": games, "patterns": keys_of_patterns(own)})


def _is_bundled(pattern: Pattern) -> bool:
    return pattern.wins_as(bundled_patterns(pattern.variant).get(pattern.name))


def _keys_of(plan: Plan) -> dict[str, Any]:
    stages = [without_defaults({"pattern": s.pattern.name, "prize": s.prize}) for s in plan.stages]
    keys = {"name": plan.name, "balls": plan.variant, "skip_unused": plan.skip_unused}
    return without_defaults(keys | {"stages": stages})
