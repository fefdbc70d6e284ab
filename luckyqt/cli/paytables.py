"""`luckyqt paytables`."""

from luckyqt.cli.options import AsJson, open_registry, print_json, print_table, warn
from luckyqt.engine.errors import PaytableError
from luckyqt.language import tr


def paytables(as_json: AsJson = False) -> None:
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
        print_table([tr("Id"), tr("Name"), tr("Plugin")], (list(row.values()) for row in rows))
