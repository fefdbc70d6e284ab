"""Reading a paytable file. It is data: it runs no code and reads nothing outside its folder."""

import json
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from luckyqt.engine import limits
from luckyqt.engine.errors import PaytableError, describe_exception, did_you_mean
from luckyqt.engine.paytable import FreeSpins, Paytable, SymbolArt
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import RuleKinds
from luckyqt.engine.validation import located
from luckyqt.formats.art import check_image
from luckyqt.formats.files import decode_text, path_inside, read_bytes
from luckyqt.formats.schema import FORMAT, PatternFileKeys, PaytableKeys, Strips, build
from luckyqt.formats.strips import read_strips, respell
from luckyqt.language import tr


@dataclass(frozen=True)
class PaytableFile:
    paytable: Paytable
    paths: tuple[Path, ...]
    """The file itself, then those it draws on."""
    warnings: tuple[str, ...]


def read_paytable(path: Path, kinds: RuleKinds) -> PaytableFile:
    """Raises a `PaytableError` that gives the file, the key or cell, and the cause."""
    with located(f"{path}: "):
        return _Reader(path, kinds).read()


class _Reader:
    def __init__(self, path: Path, kinds: RuleKinds) -> None:
        self._path, self._kinds = path, kinds
        self._paths = [path]

    def read(self) -> PaytableFile:
        document = _parse(self._path, tomllib.loads)
        _check_format(document.get("format", FORMAT))
        keys = build(PaytableKeys, document)
        rules, named = [], set()
        for index, table in enumerate(keys.rules):
            with located(f"rules[{index}]."):
                rule, symbols = self._rule(table)
            rules.append(rule)
            named.update(symbols)
        if keys.free_spins:
            named.add(keys.free_spins.symbol)
        art = self._art(keys, named)
        named.update(art)
        reels = _weighted(self._strips(keys.reels, named), keys.weights)
        paytable = Paytable(
            id=self._path.stem if keys.id is None else keys.id,
            name=keys.name,
            description=keys.description,
            cabinet=keys.cabinet,
            reels=reels,
            rows=keys.rows,
            paylines=keys.paylines,
            cost=keys.cost,
            max_bet=keys.max_bet,
            starting_credits=keys.starting_credits,
            result_patterns=self._result_patterns(keys),
            symbols=art,
            rules=rules,
            free_spins=self._free_spins(keys, reels, named),
            theme=keys.theme,
        )
        warnings = (f"{self._path}: {text}" for text in _likely_typos(paytable, named))
        return PaytableFile(paytable, tuple(self._paths), tuple(warnings))

    def _rule(self, table: Mapping[str, Any]) -> tuple[Any, list[str]]:
        """A rule, and the symbols that it names."""
        keys = dict(table)
        kind = str(keys.pop("kind", ""))
        if kind not in self._kinds:
            cause = tr("unknown kind “{kind}”.", kind=kind) if kind else tr("is required.")
            choices = " " + tr("The kinds are: {kinds}.", kinds=", ".join(sorted(self._kinds)))
            raise PaytableError(f"kind: {cause}{did_you_mean(kind, self._kinds) or choices}")
        try:
            rule = build(self._kinds[kind], keys)
            return rule, [str(symbol) for symbol in rule.named_symbols()]
        except PaytableError:
            raise
        except (Exception, SystemExit) as error:
            raise PaytableError(f"kind: “{kind}”: {describe_exception(error)}") from error

    def _art(self, keys: PaytableKeys, named: Collection[str]) -> dict[str, SymbolArt]:
        art = {}
        for written, entry in keys.symbols.items():
            image = None
            if entry.image is not None:
                with self._other_file(f"symbols.{written}.image", entry.image) as image:
                    check_image(image)
            [[name]] = respell([[written]], named)
            art[name] = SymbolArt(entry.label, image)
        return art

    def _strips(self, strips: Strips, named: Collection[str]) -> list[list[str]]:
        if isinstance(strips, str):
            with self._other_file("reels", strips) as path:
                return read_strips(path, named)
        limits.check_count("reels", strips, limits.MAX_REELS)
        with located("reels: "):
            return respell([[str(symbol) for symbol in strip] for strip in strips], named)

    def _result_patterns(self, keys: PaytableKeys) -> list[list[int]]:
        patterns = keys.result_patterns
        if patterns is None:
            return []
        if keys.weights is not None:
            raise PaytableError(
                tr("result_patterns: cannot be used with weights or free-spin reels.")
            )
        if isinstance(patterns, str):
            with self._other_file("result_patterns", patterns) as path:
                patterns = build(PatternFileKeys, _parse(path, json.loads)).patterns
        limits.check_count("result_patterns", patterns)
        return patterns

    def _free_spins(
        self, keys: PaytableKeys, base: list[Reel], named: Collection[str]
    ) -> FreeSpins | None:
        free, reels = keys.free_spins, []
        if free is None:
            return None
        with located("free_spins."):
            if free.reels is not None:
                known = {*named, *(symbol for reel in base for symbol in reel.symbols)}
                reels = _weighted(self._strips(free.reels, known), free.weights)
            elif free.weights is not None:
                reels = _weighted([list(reel.symbols) for reel in base], free.weights)
        return FreeSpins(free.symbol, free.awards, free.multiplier, free.retrigger, reels)

    @contextmanager
    def _other_file(self, key: str, name: str) -> Iterator[Path]:
        with located(f"{key}: "):
            path = path_inside(self._path.parent, name)
            self._paths.append(path)
            with located(f"{name}: "):
                yield path


def _parse(path: Path, loads: Callable[[str], Any]) -> Any:
    try:
        return loads(decode_text(read_bytes(path)).replace("\r\n", "\n").replace("\r", "\n"))
    except ValueError as error:
        raise PaytableError(tr("syntax error: {cause}.", cause=error)) from error
    except RecursionError as error:
        raise PaytableError(tr("its lists are nested too deeply.")) from error


def _check_format(version: object) -> None:
    limits.check_whole("format", version, 1, None)
    if version != FORMAT:
        raise PaytableError(
            tr(
                "format: {version} is newer than this LuckyQt, which reads format {known}. "
                "Update LuckyQt.",
                version=version,
                known=FORMAT,
            )
        )


def _weighted(strips: list[list[str]], weights: list[list[int]] | None) -> list[Reel]:
    if weights is not None and len(weights) != len(strips):
        raise PaytableError(
            tr("weights: has {n} lists for {reels} reels.", n=len(weights), reels=len(strips))
        )
    reels = []
    for index, strip in enumerate(strips):
        with located(f"reels[{index}]: "):
            reels.append(Reel(strip, None if weights is None else weights[index]))
    return reels


def _likely_typos(paytable: Paytable, named: set[str]) -> Iterator[str]:
    for symbol in paytable.symbols:
        if symbol not in named:
            yield tr(
                "“{symbol}” is on a reel, but no rule or [symbols] entry names it.", symbol=symbol
            ) + did_you_mean(symbol, named)
    for symbol in sorted(named - paytable.symbols.keys()):
        yield tr("symbols.{symbol}: is on no reel.", symbol=symbol) + did_you_mean(
            symbol, paytable.symbols
        )
