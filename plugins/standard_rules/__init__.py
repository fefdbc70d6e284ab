"""The standard rule kinds. Use them by kind from a paytable file; the classes are private."""

from luckyqt import Rule, hookimpl

from ._anywhere import Anywhere
from ._clusters import Clusters
from ._lines import Lines
from ._patterns import Patterns
from ._scatter import Scatter
from ._ways import Ways


@hookimpl
def luckyqt_rule_kinds() -> list[type[Rule]]:
    return [Lines, Ways, Patterns, Scatter, Anywhere, Clusters]
