"""A draft's problems and odds. This runs in a worker, and tells each thing once it is known."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from luckyqt import workers
from luckyqt.budgeted import within
from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.spelling_out import in_the_format_it_needs
from luckyqt.engine.errors import PaytableError, Problem, problems_of
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.rules import Part
from luckyqt.formats.document import Document
from luckyqt.formats.keys import Keys
from luckyqt.formats.loading.paytable_file import load_document
from luckyqt.odds.analysis import assembled
from luckyqt.odds.budget import Budget
from luckyqt.odds.checks.rules import try_rules
from luckyqt.odds.facts import Depth
from luckyqt.odds.figures import Figure, Headline
from luckyqt.registry.discovery import may_loop, strangers_rules

_SECONDS = (1, 15)
"""A first answer comes soon. If it is an estimate, a better one follows."""
_MOST_REMEMBERED = 100


@dataclass(frozen=True)
class Checked:
    paytable: Paytable | None
    problems: tuple[Problem, ...] = ()
    warnings: tuple[str, ...] = ()
    descriptions: tuple[str, ...] = ()
    """Of each rule, and then each feature, as players are told."""


@dataclass(frozen=True)
class Figures:
    of: tuple[str, int]
    """The fingerprint and the bet."""
    headline: Headline
    shares: dict[tuple[int, str], Figure]
    """The return of each part's wins by name, and under the empty name that of all of them."""

    @property
    def are_exact(self) -> bool:
        return bool(self.headline.summary()["method"] == "exact")


_remembered: dict[tuple[str, int], Figures] = {}
"""So that an undo, or a change of colour, costs no time and does not stir an estimate."""


def review(kinds: Kinds, file: Path | None = None, keys: Keys | None = None) -> None:
    """With no draft, it only gets the process going."""
    if file is None or keys is None:
        return
    checked = check(kinds, file, keys)
    workers.tell(checked)
    if not (paytable := checked.paytable):
        return
    of = paytable.fingerprint, paytable.max_bet
    if of in _remembered:
        workers.tell(_remembered[of])
        return
    for seconds in _SECONDS:
        workers.tell(figures := within(seconds, _figures, paytable))
        if seconds == _SECONDS[0] and may_loop(paytable):
            try_rules(paytable, strangers_rules(paytable))
        if figures.are_exact:
            break
    if len(_remembered) >= _MOST_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    _remembered[of] = figures


def check(kinds: Kinds, file: Path, keys: Keys) -> Checked:
    document = Document(file)
    document.values = in_the_format_it_needs(keys, kinds)
    try:
        loaded = load_document(document, kinds.rules, kinds.cabinets, feature_kinds=kinds.features)
    except PaytableError as error:
        return Checked(None, tuple(Problem(p.path, p.cause) for p in problems_of(error)))
    warnings = (warning.removeprefix(f"{file}: ") for warning in loaded.warnings)
    descriptions = (_description(part, loaded.paytable) for part in parts_of(loaded.paytable))
    return Checked(loaded.paytable, (), tuple(warnings), tuple(descriptions))


def _description(part: Part, paytable: Paytable) -> str:
    with suppress(Exception):  # A plugin's mistake in its help is no reason to have no odds.
        return " ".join(str(note.text) for note in part.help_notes(paytable))
    return ""


def _figures(paytable: Paytable, time: Budget) -> Figures:
    odds = assembled(paytable, None, time, Depth.HEADLINE)
    return Figures((paytable.fingerprint, paytable.max_bet), odds.headline(), odds.returns_by_win())
