"""From a `Document` to a `Paytable`, or to all of its problems.

A paytable file is data: it runs no code and reads nothing outside its folder.
"""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from luckyqt.engine import limits
from luckyqt.engine.errors import (
    KeyPath,
    PaytableError,
    Problem,
    describe_exception,
    did_you_mean,
    problems_of,
    refuse,
    under,
)
from luckyqt.engine.paytable import FreeSpins, Paytable, SymbolArt
from luckyqt.engine.paytable.validation import cabinet_problems, patterns_with_weights
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import LineRule, RuleKinds, WindowRule
from luckyqt.formats import schema
from luckyqt.formats.binding import bind
from luckyqt.formats.document import Document
from luckyqt.formats.files import path_inside, read_bytes
from luckyqt.formats.schema import PatternFileKeys, PaytableKeys, Strips
from luckyqt.formats.stand_ins import StandInRule, sure_problems
from luckyqt.formats.strips import read_strips, respell
from luckyqt.formats.syntax import parse
from luckyqt.language import tr, tr_count

T = TypeVar("T")


@dataclass(frozen=True)
class PaytableFile:
    paytable: Paytable
    paths: tuple[Path, ...]
    """The file itself, then those it draws on."""
    warnings: tuple[str, ...]


def read_paytable(
    path: Path, kinds: RuleKinds, cabinets: Collection[str] | None = None, check_art: bool = True
) -> PaytableFile:
    with _in_file(path):
        document = Document.read(path)
    return load_document(document, kinds, cabinets, check_art)


def load_document(
    document: Document,
    kinds: RuleKinds,
    cabinets: Collection[str] | None = None,
    check_art: bool = True,
) -> PaytableFile:
    """Raises a `PaytableError` with every problem. With no `cabinets`, any is allowed."""
    with _in_file(document.path):
        _refuse_a_newer_format(document.values.get("format"))
        return _Loader(document, kinds, cabinets, check_art).load()


@contextmanager
def _in_file(path: Path) -> Iterator[None]:
    try:
        yield
    except PaytableError as error:
        raise PaytableError(*(replace(p, file=str(path)) for p in error.problems)) from error


def _refuse_a_newer_format(version: object) -> None:
    """Alone, as its new keys would all look like mistakes."""
    if limits.is_whole(version) and version > schema.NEWEST_FORMAT:
        cause = tr(
            "{version} is newer than this LuckyQt, which reads up to format {known}. "
            "Update LuckyQt.",
            version=version,
            known=schema.NEWEST_FORMAT,
        )
        raise PaytableError(Problem(("format",), cause))


class _Loader:
    """Notes each problem and carries on, with whatever can still be used."""

    def __init__(
        self,
        document: Document,
        kinds: RuleKinds,
        cabinets: Collection[str] | None,
        check_art: bool,
    ) -> None:
        self._document, self._kinds, self._cabinets = document, kinds, cabinets
        self._check_art = check_art
        self._paths = [document.path]
        self._problems: list[Problem] = []
        self._warnings: list[Problem] = []
        self._lost: set[KeyPath] = set()
        """Keys that do not have the values that their author meant."""
        self._named: set[str] = set()
        """The symbols that the keys mention, whose spelling wins over that of the strips."""

    def load(self) -> PaytableFile:
        keys = self._keys()
        self._problems += limits.whole_problems(("format",), keys.format, schema.FIRST_FORMAT)
        if self._cabinets is not None:
            self._problems += cabinet_problems(keys.cabinet, self._cabinets)
        arguments = self._arguments(keys)
        try:
            refuse(self._problems)
            paytable = Paytable(**arguments)
        except PaytableError:
            found = sure_problems(arguments, self._unusable(), self._named)
            refuse(self._in_the_files_order({*self._problems, *filter(self._is_own, found)}))
            raise
        doubts = [*self._warnings, *_likely_typos(paytable, self._named)]
        warnings = (f"{self._paths[0]}: {doubt}" for doubt in doubts)
        return PaytableFile(paytable, tuple(self._paths), tuple(warnings))

    def _keys(self) -> PaytableKeys:
        keys = self._bind(PaytableKeys, self._document.values, ()) or PaytableKeys()
        self._require(keys.required, self._document.values, ())
        if keys.free_spins:
            self._require(
                keys.free_spins.required, self._document.values["free_spins"], ("free_spins",)
            )
        return keys

    def _require(self, names: Collection[str], table: Mapping[str, Any], path: KeyPath) -> None:
        for name in names:
            if name not in table and (*path, name) not in self._lost:
                self._note((*path, name), tr("is required."))

    def _arguments(self, keys: PaytableKeys) -> dict[str, Any]:
        tables = enumerate(keys.rules or ())
        rules = [self._rule(("rules", index), table) for index, table in tables]
        if keys.free_spins:
            self._named.add(keys.free_spins.symbol)
        art = self._art(keys)
        self._named.update(art)
        reels = self._reels((), self._strips(("reels",), keys.reels, self._named), keys.weights)
        as_written = (
            *("name", "description", "cabinet", "rows", "paylines", "cost", "max_bet"),
            *("starting_credits", "theme"),
        )
        return {key: getattr(keys, key) for key in as_written} | {
            "id": self._paths[0].stem if keys.id is None else keys.id,
            "reels": reels,
            "result_patterns": self._result_patterns(keys),
            "symbols": art,
            "rules": [StandInRule()] if keys.rules is None else rules,
            "free_spins": self._free_spins(keys, reels),
        }

    def _rule(self, path: KeyPath, table: object) -> LineRule | WindowRule:
        if not isinstance(table, dict):
            self._note(path, tr("must be a table, not {value}.", value=repr(table)[:60]))
            return StandInRule()
        keys = dict(table)
        kind = str(keys.pop("kind", ""))
        if kind not in self._kinds:
            cause = tr("unknown kind “{kind}”.", kind=kind) if kind else tr("is required.")
            choices = " " + tr("The kinds are: {kinds}.", kinds=", ".join(sorted(self._kinds)))
            self._note((*path, "kind"), cause + (did_you_mean(kind, self._kinds) or choices))
            return StandInRule()
        try:
            rule = self._bind(self._kinds[kind], keys, path)
            self._named.update(map(str, () if rule is None else rule.named_symbols()))
        except PaytableError as error:
            self._problems += under(path, problems_of(error))
        except (Exception, SystemExit) as error:
            self._note((*path, "kind"), f"“{kind}”: {describe_exception(error)}")
        else:
            return StandInRule() if rule is None else rule
        return StandInRule()

    def _art(self, keys: PaytableKeys) -> dict[str, SymbolArt]:
        art = {}
        for written, entry in keys.symbols.items():
            name, image = written, None
            if entry.image is not None:
                image = self._image(("symbols", written, "image"), entry.image)
            with self._noting(("symbols", written)):
                [[name]] = respell([[written]], self._named)
            art[name] = SymbolArt(entry.label, image)
        return art

    def _image(self, path: KeyPath, name: str) -> Path | None:
        with self._noting(path, name):
            file = self._other_file(name)
            if self._check_art:
                from luckyqt.formats.art import check_image

                if warning := check_image(file):
                    self._warn(path, name, warning)
            return file
        return None

    def _strips(
        self, path: KeyPath, strips: Strips | None, known: Collection[str]
    ) -> list[list[str]]:
        """Empty if they cannot be read."""
        if isinstance(strips, str):
            with self._noting(path, strips):
                return read_strips(
                    self._other_file(strips), known, partial(self._warn, path, strips)
                )
        elif strips is not None:
            with self._noting(path):
                refuse(limits.size_problems((), strips, limits.MAX_REELS))
                return respell([[str(symbol) for symbol in strip] for strip in strips], known)
        return []

    def _reels(
        self, table: KeyPath, strips: list[list[str]], weights: list[list[int]] | None
    ) -> list[Reel]:
        """A reel with bad weights goes without them. Empty if a strip is bad."""
        if strips and weights is not None and len(weights) != len(strips):
            cause = tr_count(
                "has {count} list for {reels} reels.",
                "has {count} lists for {reels} reels.",
                len(weights),
                reels=len(strips),
            )
            self._note((*table, "weights"), cause)
            weights = None
        reels = []
        for index, strip in enumerate(strips):
            with self._noting((*table, "reels", index)):
                reels.append(Reel(strip))
                if weights is not None:
                    reels[-1] = self._weighted(table, index, reels[-1], weights[index])
        return reels if len(reels) == len(strips) else []

    def _weighted(self, table: KeyPath, index: int, reel: Reel, weights: list[int]) -> Reel:
        try:
            return Reel(reel.symbols, weights)
        except PaytableError as error:
            self._lost.add((*table, "weights"))
            for problem in error.problems:
                path = (*table, "weights", index, *problem.path[1:])
                self._problems.append(replace(problem, path=path))
        return reel

    def _result_patterns(self, keys: PaytableKeys) -> list[list[int]]:
        patterns, path = keys.result_patterns, ("result_patterns",)
        if patterns is not None and keys.weights is not None:
            self._problems.append(patterns_with_weights())
        if isinstance(patterns, str):
            with self._noting(path, patterns):
                data = read_bytes(self._other_file(patterns))
                bound = bind(PatternFileKeys, parse(data, json.loads))
                refuse(bound.problems)
                patterns = bound.value.patterns if bound.value else []
        if not isinstance(patterns, list):
            return []
        self._problems += limits.size_problems(path, patterns)
        return patterns

    def _free_spins(self, keys: PaytableKeys, base: list[Reel]) -> FreeSpins | None:
        free, table, reels = keys.free_spins, ("free_spins",), []
        if free is None:
            return None
        strips = [list(reel.symbols) for reel in base]
        if free.reels is not None:
            strips = self._strips((*table, "reels"), free.reels, self._named.union(*strips))
        if free.reels is not None or free.weights is not None:
            reels = self._reels(table, strips, free.weights)
        return FreeSpins(free.symbol, free.awards, free.multiplier, free.retrigger, reels)

    def _unusable(self) -> set[str]:
        unusable = {str(path[0]) for path in self._lost}
        if any(path[:2] in (("free_spins",), ("free_spins", "reels")) for path in self._lost):
            unusable.add("free_reels")
        return unusable

    def _is_own(self, problem: Problem) -> bool:
        """False for one that is only the gap which a lost key of the free spins has left."""
        path = problem.path
        return path[0] != "free_spins" or all(lost[: len(path)] != path for lost in self._lost)

    def _in_the_files_order(self, problems: Collection[Problem]) -> list[Problem]:
        places = {key: place for place, key in enumerate(self._document.values)}

        def order(problem: Problem) -> tuple[object, ...]:
            steps = [(isinstance(step, str), step) for step in problem.path]
            return places.get(str(problem.path[0]), -1), steps, problem.cause

        return sorted(problems, key=order)

    def _bind(self, cls: type[T], keys: object, path: KeyPath) -> T | None:
        bound = bind(cls, keys)
        self._problems += under(path, bound.problems)
        self._lost |= {path + key for key in bound.lost}
        return bound.value

    def _note(self, path: KeyPath, cause: str) -> None:
        self._problems.append(Problem(path, cause))
        self._lost.add(path)

    def _warn(self, path: KeyPath, file: str, cause: str) -> None:
        self._warnings.append(Problem(path, f"{file}: {cause}"))

    @contextmanager
    def _noting(self, path: KeyPath, file: str = "") -> Iterator[None]:
        """Ends the block at a `PaytableError`, whose problems are noted at `path`."""
        try:
            yield
        except PaytableError as error:
            for problem in error.problems:
                self._note(path, str(replace(problem, file=file)))

    def _other_file(self, name: str) -> Path:
        self._paths.append(path_inside(self._paths[0].parent, name))
        return self._paths[-1]


def _likely_typos(paytable: Paytable, named: set[str]) -> Iterator[str]:
    for symbol in paytable.symbols:
        if symbol not in named:
            yield tr(
                "“{symbol}” is on a reel, but no rule or [symbols] entry names it.", symbol=symbol
            ) + did_you_mean(symbol, named)
    for symbol in sorted(named - paytable.symbols.keys()):
        cause = tr("is on no reel.") + did_you_mean(symbol, paytable.symbols)
        yield str(Problem(("symbols", symbol), cause))
