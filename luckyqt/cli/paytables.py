"""`luckyqt paytables`."""

from luckyqt.cli.options import AsJson, open_registry, print_json, print_table, warn
from luckyqt.engine.errors import PaytableError


def paytables(as_json: AsJson = False) -> None:
    """List the installed paytables."""
    registry, rows = open_registry(), []
    for plugin in registry.plugins:
        for name in plugin.paytables:
            try:
                paytable = registry.load(name).paytable
            except PaytableError as error:
                warn(str(error))
            else:
                rows.append({"id": name, "name": paytable.name, "plugin": plugin.name})
    if as_json:
        print_json(rows)
    else:
        print_table(["Id", "Name", "Plugin"], (list(row.values()) for row in rows))
