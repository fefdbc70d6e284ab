"""Showing on standard error how a long job is getting on. A short one shows nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from luckyqt.cli.designing.strangers import without_hanging
from luckyqt.cli.options import say
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr

if TYPE_CHECKING:
    from luckyqt.odds.budget import Progress

T = TypeVar("T")
_QUIET_SECONDS = 1.5


def with_progress(seconds: float, work: Callable[..., T], paytable: Paytable, *more: object) -> T:
    """Run `work` within a budget of so many seconds."""
    from luckyqt.budgeted import within
    from luckyqt.workers import listening

    with progress_shown() as show, listening(show):
        return without_hanging(partial(within, seconds, work), paytable, *more)


@contextmanager
def progress_shown() -> Iterator[Callable[["Progress"], None]]:
    """A bar at a terminal, and elsewhere a line for each stage."""
    started, lock = time.perf_counter(), Lock()

    @cache
    def say_once(text: str) -> None:
        say(text, sys.stderr)

    @cache
    def bar() -> Callable[..., None]:
        from rich.console import Console
        from rich.progress import Progress as Bars

        bars = stack.enter_context(Bars(console=Console(stderr=True), transient=True))
        return partial(bars.update, bars.add_task("", total=None))

    def show(progress: "Progress") -> None:
        if time.perf_counter() < started + _QUIET_SECONDS:
            return
        with lock:
            if progress.rtp:
                say_once(tr("The return is exactly {rtp:.4%}.", rtp=float(progress.rtp)))
            if sys.stderr.isatty():
                bar()(description=progress.doing, total=1, completed=progress.done or 0)
            elif progress.doing:
                say_once(f"{progress.doing}…")

    with ExitStack() as stack:
        yield show
