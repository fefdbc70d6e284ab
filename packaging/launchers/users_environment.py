"""Takes PyInstaller's variables back out, so that no other program loads the app's libraries."""

import os
import sys

_BEFORE_THE_HOOKS = dict(os.environ)


def restore() -> None:
    """A LuckyQt that is started later then sets itself up afresh, as the first one did."""
    if sys.platform != "linux":  # Elsewhere the desktop opens a folder, in its own environment.
        return
    from PySide6.QtCore import QCoreApplication

    own_plugins = os.environ["QT_PLUGIN_PATH"]
    given = {name: text for name, text in _BEFORE_THE_HOOKS.items() if not name.startswith("_PYI_")}
    # The loader has read this already, and does not look again.
    given.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in given:
        given["LD_LIBRARY_PATH"] = given.pop("LD_LIBRARY_PATH_ORIG")
    for name in os.environ.keys() - given.keys():
        del os.environ[name]
    os.environ.update(given)
    # The user's own QT_PLUGIN_PATH is for another build of Qt.
    QCoreApplication.setLibraryPaths([own_plugins])
