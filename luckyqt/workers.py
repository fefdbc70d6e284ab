"""Work in another process, which can be ended even when a plugin's rule loops for ever."""

import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from luckyqt.engine.errors import LuckyQtError, describe_exception
from luckyqt.engine.paytable import Paytable
from luckyqt.language import preferred_languages, tr, use_languages
from luckyqt.registry.discovery import may_loop
from luckyqt.registry.drop_in_imports import import_if_drop_in

T = TypeVar("T")
SECONDS_UNTIL_STUCK = 90
"""With no answer and no news."""
_listeners: list[Callable[[Any], object]] = []


class WorkerError(LuckyQtError):
    """The work could not be started, or ended without an answer."""


class UncopiableRuleError(WorkerError):
    """A rule cannot be sent to another process."""


class _News(NamedTuple):
    news: object


def tell(news: object) -> None:
    """Pass news to whoever is `listening`, in this process or in the one that asked for work."""
    for listener in _listeners[-1:]:
        listener(news)


@contextmanager
def listening(listener: Callable[[Any], object]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


class Worker(Generic[T]):
    """A process that calls `function(subject, *arguments, *more)` for each `more` it is asked.

    Functions and arguments are pickled. Always `close` it, which also cancels it. It has no time
    limit if `subject` is a paytable of bundled kinds, which always finish, however large it is.
    """

    def __init__(self, function: Callable[..., T], subject: object, *arguments: object) -> None:
        try:
            call = pickle.dumps((function, (subject, *arguments)))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise UncopiableRuleError(
                tr("A rule has to be defined at the top level of its module. {cause}", cause=error)
            ) from error
        # Never fork: a copy of a process that runs Qt or threads is not safe to use.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        start = (far_end, call, preferred_languages())
        self._process = context.Process(target=_serve, args=start, daemon=True)
        # Ctrl-C is this process's to handle. The child inherits ignoring it from its first moment.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()
        self._may_loop = not isinstance(subject, Paytable) or may_loop(subject)
        self._asked_at, self._has_crashed = 0.0, False
        self._result: list[T | LuckyQtError] = []

    def ask(self, *more: object) -> None:
        self._asked_at = time.perf_counter()
        self._pipe.send(more)

    def interrupt(self) -> None:
        """The work ends in an error when it next tells any news, and the process lives on."""
        with suppress(OSError):  # The answer will tell of a crash.
            self._pipe.send(None)

    def has_answer(self) -> bool:
        """Whether `answer` would return or raise at once."""
        while not self._result and wait([self._pipe], 0):
            self._receive()
        return bool(self._result) or self._seconds_left() == 0

    def answer(self) -> T:
        """Wait for the result of the last `ask`, or raise the `LuckyQtError` that it ended in."""
        while not self._result:
            if not wait([self._pipe], self._seconds_left()):
                raise WorkerError(
                    tr(
                        "No answer came in {n} seconds. A rule may be looping.",
                        n=SECONDS_UNTIL_STUCK,
                    )
                )
            self._receive()
        result = self._result.pop()
        if isinstance(result, LuckyQtError):
            raise result
        return result

    def _receive(self) -> None:
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            self._has_crashed = True
            message = WorkerError(tr("The calculation crashed, perhaps in a plugin’s rule."))
        if isinstance(message, _News):
            self._asked_at = time.perf_counter()
            tell(message.news)
        else:
            self._result.append(message)

    @property
    def is_lost(self) -> bool:
        """Whether it has crashed or is stuck, and so is not worth asking again."""
        return self._has_crashed or self._seconds_left() == 0

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _seconds_left(self) -> float | None:
        left = self._asked_at + SECONDS_UNTIL_STUCK - time.perf_counter()
        return max(0.0, left) if self._may_loop else None


def run_in_subprocess(function: Callable[..., T], paytable: Paytable, *arguments: object) -> T:
    worker = Worker(function, paytable, *arguments)
    try:
        worker.ask()
        return worker.answer()
    finally:
        worker.close()


def share_out(
    count: int, jobs: int, function: Callable[..., T], paytable: Paytable, *arguments: object
) -> Generator[T, None, None]:
    """`function(paytable, *arguments, n)` for each n below `count`, in order, on `jobs` workers."""
    jobs = min(jobs, count)
    if jobs == 1 and not may_loop(paytable):
        yield from (function(paytable, *arguments, piece) for piece in range(count))
        return
    with ExitStack() as stack:
        workers = [
            stack.enter_context(closing(Worker(function, paytable, *arguments)))
            for _ in range(jobs)
        ]
        for piece, worker in enumerate(workers):
            worker.ask(piece)
        for piece in range(count):
            answer = workers[piece % jobs].answer()
            if piece + jobs < count:
                workers[piece % jobs].ask(piece + jobs)
            yield answer


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        import_if_drop_in(module)
        return super().find_class(module, name)


def _serve(pipe: "Connection[Any, Any]", call: bytes, languages: tuple[str, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.set_int_max_str_digits(0)
    sys.stdout = sys.stderr
    use_languages(languages)
    # It may share its work out in turn. Those processes end with it, as it does with its parent.
    multiprocessing.current_process().daemon = False
    sending, asked = threading.Lock(), list[tuple[object, ...]]()

    def send_news(news: object) -> None:
        with sending:
            while pipe.poll():
                if (message := pipe.recv()) is None:
                    raise WorkerError(tr("The calculation was interrupted."))
                asked.append(message)
            pipe.send(_News(news))

    _listeners.append(send_news)
    function, arguments = _Unpickler(io.BytesIO(call)).load()
    while True:
        try:
            more = asked.pop(0) if asked else pipe.recv()
        except EOFError:
            return
        if more is None:  # An interruption, of work that has ended.
            continue
        try:
            pipe.send(function(*arguments, *more))
        except LuckyQtError as error:
            pipe.send(error)
        except Exception as error:
            pipe.send(WorkerError(describe_exception(error)))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
