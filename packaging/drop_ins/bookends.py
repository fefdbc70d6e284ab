"""A rule in plain Python, whose odds the smoke test has worked out in another process."""

from collections.abc import Sequence

from luckyqt import LineRule, hookimpl


class Bookends(LineRule):
    """The same symbol at both ends pays."""

    kind = "bookends"

    def pay(self, line: Sequence[str]) -> int | None:
        return 1 if line[0] == line[-1] else None


@hookimpl
def luckyqt_rule_kinds() -> list[type[LineRule]]:
    return [Bookends]
