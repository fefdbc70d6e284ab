"""Where in a plugin's code something went wrong. A place is text to append to a message."""

import sys
from collections.abc import Callable
from traceback import walk_tb

from luckyqt.language import tr

DROP_IN_PREFIX = "_luckyqt_drop_in_"
_NOT_PLUGINS = {"luckyqt", "pluggy", "pydantic", *sys.stdlib_module_names}


def package_of(module: str) -> str:
    """All drop-ins count as one, as they may import each other."""
    return DROP_IN_PREFIX if module.startswith(DROP_IN_PREFIX) else module.partition(".")[0]


def _places_passed(error: BaseException) -> list[tuple[str, str]]:
    """The package and place of each call that was under way, from the outermost."""
    return [
        (package_of(frame.f_globals.get("__name__", "")), _place(frame.f_code.co_filename, line))
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_code.co_filename.startswith("<")
    ]


def place_of_error(error: BaseException) -> str:
    """The last line of the plugin's own that ran, and not one in a library that it called."""
    places = [found for found in _places_passed(error) if found[0] not in _NOT_PLUGINS]
    return next((place for package, place in reversed(places) if package == places[0][0]), "")


def place_of_function(function: Callable[..., object]) -> str:
    from inspect import unwrap

    code = getattr(unwrap(function), "__code__", None)
    return _place(code.co_filename, code.co_firstlineno) if code else ""


def _place(file: str, line: int) -> str:
    return " " + tr("({file}, line {line})", file=file, line=line)
