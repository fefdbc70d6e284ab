"""From a `Document` to a `Paytable`, or to all of its problems.

A paytable file is data: it runs no code and reads nothing outside its folder.
"""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, PaytableError, Problem, blaming_file, refuse
from luckyqt.engine.features import Feature, FeatureKinds
from luckyqt.engine.paytable import (
    FreeSpins,
    Paytable,
    SymbolArt,
    Theme,
)
from luckyqt.engine.paytable.validation import cabinet_problems, patterns_with_weights
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import RuleKinds
from luckyqt.formats import schema
from luckyqt.formats.binding import bind
from luckyqt.formats.document import Document
from luckyqt.formats.files import read_bytes
from luckyqt.formats.loading import versions
from luckyqt.formats.loading.doubts import doubts
from luckyqt.formats.loading.findings import Findings
from luckyqt.formats.loading.part_tables import read_part
from luckyqt.formats.loading.reel_keys import reels_of, strips_of
from luckyqt.formats.loading.stand_ins import StandInRule, sure_problems
from luckyqt.formats.schema import PatternFileKeys, PaytableKeys, ThemeKeys
from luckyqt.formats.strips import respell
from luckyqt.formats.syntax import parse
from luckyqt.language import tr


@dataclass(frozen=True)
class PaytableFile:
    paytable: Paytable
    paths: tuple[Path, ...]
    """The file itself, then those it draws on."""
    warnings: tuple[str, ...]
    named: frozenset[str]
    """The symbols that its keys mention, by which its strip tables are read."""


def read_paytable(
    path: Path,
    kinds: RuleKinds,
    cabinets: Collection[str] | None = None,
    check_art: bool = True,
    feature_kinds: FeatureKinds | None = None,
) -> PaytableFile:
    with blaming_file(path):
        document = Document.read(path)
    return load_document(document, kinds, cabinets, check_art, feature_kinds)


def load_document(
    document: Document,
    kinds: RuleKinds,
    cabinets: Collection[str] | None = None,
    check_art: bool = True,
    feature_kinds: FeatureKinds | None = None,
) -> PaytableFile:
    """Raises a `PaytableError` with every problem. With no `cabinets`, any is allowed."""
    with blaming_file(document.path):
        versions.refuse_a_newer_format(document.values.get("format"))
        return _Loader(document, kinds, feature_kinds or {}, cabinets, check_art).load()


class _Loader:
    """Notes each problem and carries on, with whatever can still be used."""

    def __init__(
        self,
        document: Document,
        kinds: RuleKinds,
        feature_kinds: FeatureKinds,
        cabinets: Collection[str] | None,
        check_art: bool,
    ) -> None:
        self._document, self._kinds, self._feature_kinds = document, kinds, feature_kinds
        self._cabinets, self._check_art = cabinets, check_art
        self._found = Findings(document.path)

    def load(self) -> PaytableFile:
        keys, found = self._keys(), self._found
        found.problems += limits.whole_problems(("format",), keys.format, schema.FIRST_FORMAT)
        found.problems += versions.format_problems(self._document.values, self._kinds)
        if self._cabinets is not None:
            found.problems += cabinet_problems(keys.cabinet, self._cabinets)
        arguments = self._arguments(keys)
        try:
            refuse(found.problems)
            paytable = Paytable(**arguments)
        except PaytableError:
            more = sure_problems(arguments, self._unusable(), found.named)
            refuse(self._in_the_files_order({*found.problems, *filter(self._is_own, more)}))
            raise
        unlikely = [*found.warnings, *doubts(paytable, found.named, arguments["symbols"])]
        warnings = (f"{self._document.path}: {doubt}" for doubt in unlikely)
        return PaytableFile(paytable, tuple(found.paths), tuple(warnings), frozenset(found.named))

    def _keys(self) -> PaytableKeys:
        keys = self._found.bind(PaytableKeys, self._document.values, ()) or PaytableKeys()
        self._require(keys.required, self._document.values, ())
        if keys.free_spins:
            self._require(
                keys.free_spins.required, self._document.values["free_spins"], ("free_spins",)
            )
        return keys

    def _require(self, names: Collection[str], table: Mapping[str, Any], path: KeyPath) -> None:
        for name in names:
            if name not in table and (*path, name) not in self._found.lost:
                self._found.note((*path, name), tr("is required."))

    def _arguments(self, keys: PaytableKeys) -> dict[str, Any]:
        found = self._found
        rules = [
            read_part(found, ("rules", index), table, self._kinds, self._feature_kinds)
            for index, table in enumerate(keys.rules or ())
        ]
        features = [
            read_part(found, ("features", index), table, self._feature_kinds, self._kinds)
            for index, table in enumerate(keys.features)
        ]
        if None in features:
            found.lost.add(("features",))
        if keys.free_spins:
            found.named.update(keys.free_spins.symbols)
        art = self._art(keys)
        found.named.update(art)
        reels = reels_of(found, (), strips_of(found, (), keys.reels, found.named), keys.weights)
        as_written = (
            *("name", "description", "cabinet", "rows", "paylines", "cost", "max_bet"),
            *("starting_credits", "max_win"),
        )
        rules = [None] if keys.rules is None else rules
        return {key: getattr(keys, key) for key in as_written} | {
            "id": self._document.path.stem if keys.id is None else keys.id,
            "reels": reels,
            "result_patterns": self._result_patterns(keys),
            "symbols": art,
            "theme": self._theme(keys.theme),
            "rules": [StandInRule() if rule is None else rule for rule in rules],
            "features": [Feature() if feature is None else feature for feature in features],
            "free_spins": self._free_spins(keys, reels),
        }

    def _art(self, keys: PaytableKeys) -> dict[str, SymbolArt]:
        art = {}
        for written, entry in keys.symbols.items():
            name, image = written, self._image(("symbols", written, "image"), entry.image)
            with self._found.noting(("symbols", written)):
                [[name]] = respell([[written]], self._found.named)
            art[name] = SymbolArt(entry.label, image)
        return art

    def _theme(self, keys: ThemeKeys) -> Theme:
        backdrop = self._image(("theme", "backdrop"), keys.backdrop)
        return Theme(cabinet=keys.cabinet, trim=keys.trim, reel=keys.reel, backdrop=backdrop)

    def _image(self, path: KeyPath, name: str | None) -> Path | None:
        if name is None:
            return None
        with self._found.noting(path, name):
            file = self._found.other_file(name)
            if self._check_art:
                from luckyqt.formats.art import check_image

                if warning := check_image(file):
                    self._found.warn(path, name, warning)
            return file
        return None

    def _result_patterns(self, keys: PaytableKeys) -> list[list[int]]:
        patterns, path, found = keys.result_patterns, ("result_patterns",), self._found
        if patterns is not None and keys.weights is not None:
            found.problems.append(patterns_with_weights())
        if isinstance(patterns, str):
            with found.noting(path, patterns):
                data = read_bytes(found.other_file(patterns))
                bound = bind(PatternFileKeys, parse(data, json.loads))
                refuse(bound.problems)
                patterns = bound.value.patterns if bound.value else []
        if not isinstance(patterns, list):
            return []
        found.problems += limits.size_problems(path, patterns)
        return patterns

    def _free_spins(self, keys: PaytableKeys, base: list[Reel]) -> FreeSpins | None:
        free, table, found, reels = keys.free_spins, ("free_spins",), self._found, []
        if free is None:
            return None
        strips = [list(reel.symbols) for reel in base]
        if free.reels is not None:
            strips = strips_of(found, table, free.reels, found.named.union(*strips))
        if free.reels is not None or free.weights is not None:
            reels = reels_of(found, table, strips, free.weights)
        if not free.symbols:
            found.note((*table, "symbol"), tr("must not be empty."))
        first, *others = free.symbols or [""]
        return FreeSpins(
            *(first, free.awards, free.multiplier, free.retrigger, reels),
            other_symbols=others,
            on_reels=free.on_reels,
            count=free.count,
            retrigger_awards=free.retrigger_awards,
            buy=free.buy,
        )

    def _unusable(self) -> set[str]:
        lost = self._found.lost
        unusable = {str(path[0]) for path in lost}
        if any(path[:2] in (("free_spins",), ("free_spins", "reels")) for path in lost):
            unusable.add("free_reels")
        return unusable

    def _is_own(self, problem: Problem) -> bool:
        """False for one that is only the gap which a lost key has left."""
        path = problem.path
        is_a_gap = any(lost[: len(path)] == path for lost in self._found.lost)
        return not (is_a_gap and path[0] in ("free_spins", "features"))

    def _in_the_files_order(self, problems: Collection[Problem]) -> list[Problem]:
        places = {key: place for place, key in enumerate(self._document.values)}

        def order(problem: Problem) -> tuple[object, ...]:
            steps = [(isinstance(step, str), step) for step in problem.path]
            return places.get(str(problem.path[0]), -1), steps, problem.cause

        return sorted(problems, key=order)
