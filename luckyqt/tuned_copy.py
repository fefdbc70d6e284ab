"""Tuning a paytable to a return. Only weights change, so every strip stays as it was."""

from collections.abc import Sequence
from pathlib import Path

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import RuleKinds
from luckyqt.formats.writer import write_reweighted
from luckyqt.language import tr
from luckyqt.odds.analysis import analyse
from luckyqt.odds.figures import Odds
from luckyqt.odds.tuning.weight_search import WeightSearch


def tune_to_file(
    paytable: Paytable,
    paths: Sequence[Path],
    rule_kinds: RuleKinds,
    rtp: float,
    hits: tuple[float, float] | None,
    out: Path,
) -> Odds:
    """Write the tuned paytable, and return the odds of the file as it reads back."""
    if out.suffix.lower() != ".toml":
        raise LuckyQtError(tr("{out}: a paytable’s name has to end in .toml.", out=out))
    if paths and out.exists() and out.samefile(paths[0]):
        raise LuckyQtError(tr("{out} is the original. Give the copy another name.", out=out))
    if paytable.result_patterns:
        raise LuckyQtError(tr("Tuning sets weights, which cannot be used with result_patterns."))
    if paytable.features or paytable.max_win:
        raise LuckyQtError(tr("A machine with features or a max_win cannot be tuned."))
    search = WeightSearch(paytable, rtp, hits)
    found = search.run()
    if not search.is_on_target(found):
        nearest = tr("The nearest was a return of {rtp:.3%}.", rtp=found.rtp)
        if hits:
            nearest = tr(
                "The nearest was a return of {rtp:.3%} with a hit frequency of {hits:.2%}.",
                rtp=found.rtp,
                hits=found.hit_frequency,
            )
        sentences = (tr("The target is out of reach."), nearest, tr("Nothing was written."))
        raise LuckyQtError(" ".join(sentences))
    name = f"{paytable.name} ({round(rtp * 100, 2):g}%)"
    return analyse(write_reweighted(paytable, paths, rule_kinds, search.by_reel(found), name, out))
