"""Imports what is slow to import in another thread, while the lobby is already on show."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from importlib import import_module

from luckyqt.widgets.clock import Clock

_thread = ThreadPoolExecutor(1)
_SECONDS_TO_WAIT = 0.005


def are_imported(modules: tuple[str, ...], clock: Clock) -> bool:
    """If not, ask again on a later frame. A failure is left for the real import to report."""
    importing, until = _importing(modules), clock.now() + _SECONDS_TO_WAIT
    while not importing.done() and clock.now() < until:
        wait([importing], _SECONDS_TO_WAIT)
    return importing.done()


@cache
def _importing(modules: tuple[str, ...]) -> Future[object]:
    return _thread.submit(lambda: [*map(import_module, modules)])
