"""Which entry of a part's keys each of its wins is paid by, going by the win's name."""

import re
from collections.abc import Collection, Mapping

from luckyqt.formats.keys import list_at, value_at
from luckyqt.odds.figures import Figure

_RUN = re.compile(r"(\d+) × (.*)", re.DOTALL)


def shares_by_count(
    wins: Mapping[str, Figure], counts: Collection[str], symbol: str | None = None
) -> dict[str, float]:
    """The highest count that a win reaches pays it. With no `symbol`, the wins of any."""
    numbers = {int(count): count for count in counts if re.fullmatch(r"[0-9]{1,9}", count)}
    shares: dict[str, float] = {}
    for name, share in wins.items():
        run = _RUN.fullmatch(name)
        if (
            run
            and symbol in (None, run[2])
            and (reached := [n for n in numbers if n <= int(run[1])])
        ):
            count = numbers[max(reached)]
            shares[count] = shares.get(count, 0) + float(share)
    return shares


def pattern_name(pattern: object) -> str:
    """As the `patterns` kind names its wins."""
    wanted = (own if isinstance(own, list) else [own] for own in list_at(pattern, ("match",)))
    made = " ".join("/".join(map(str, choices)) for choices in wanted)
    return str(value_at(pattern, ("name",)) or made or None)
