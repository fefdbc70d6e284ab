"""From a table under `[[rules]]` or `[[features]]` to the part that its `kind` names."""

from collections.abc import Container, Mapping
from dataclasses import fields, is_dataclass
from typing import TypeVar

from luckyqt.engine.errors import (
    KeyPath,
    PaytableError,
    describe_exception,
    did_you_mean,
    problems_of,
    under,
)
from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import During
from luckyqt.engine.rules import Part
from luckyqt.formats.loading.findings import Findings
from luckyqt.language import tr

P = TypeVar("P", bound=Part)


def has_own_during(kind: type[Part]) -> bool:
    """A rule written for format 1 may have a key of that name, and keeps it."""
    return is_dataclass(kind) and any(field.name == "during" for field in fields(kind))


def read_part(
    found: Findings,
    path: KeyPath,
    table: object,
    kinds: Mapping[str, type[P]],
    others: Container[str],
) -> P | During[P] | None:
    """None if it cannot be made. `others` are the kinds of the other sort of part."""
    if not isinstance(table, dict):
        found.note(path, tr("must be a table, not {value}.", value=repr(table)[:60]))
        return None
    keys = dict(table)
    kind = str(keys.pop("kind", ""))
    if kind not in kinds and kind in others:
        heading = "[[features]]" if path[0] == "rules" else "[[rules]]"
        found.note(
            (*path, "kind"), tr("“{kind}” belongs under {heading}.", kind=kind, heading=heading)
        )
        return None
    if kind not in kinds:
        cause = tr("unknown kind “{kind}”.", kind=kind) if kind else tr("is required.")
        choices = " " + tr("The kinds are: {kinds}.", kinds=", ".join(sorted(kinds)))
        choices = choices if kinds else " " + tr("No enabled plugin offers any.")
        found.note((*path, "kind"), cause + (did_you_mean(kind, kinds) or choices))
        return None
    when = None if has_own_during(kinds[kind]) else keys.pop("during", None)
    part = _made(found, path, kinds[kind], keys)
    if when not in (None, "paid", "free"):
        cause = tr('must be "paid" or "free", or be left out for both.')
        found.note((*path, "during"), cause + did_you_mean(str(when), ("paid", "free")))
        return part
    return part if part is None or when is None else During(when, part)


def _made(found: Findings, path: KeyPath, kind: type[P], keys: dict[str, object]) -> P | None:
    try:
        part = found.bind(kind, keys, path, also=["during"])
        if part is not None:
            found.named.update(map(str, part.named_symbols()))
        if isinstance(part, Feature):
            found.named.update(map(str, part.brought_symbols()))
    except PaytableError as error:
        found.problems += under(path, problems_of(error))
    except (Exception, SystemExit) as error:
        found.note((*path, "kind"), f"“{kind.kind}”: {describe_exception(error)}")
    else:
        return part
    return None
