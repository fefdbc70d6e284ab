"""The `luckyqt` command, one module a subcommand. Private."""

import atexit
import gc
import io
import os
import sys

from luckyqt.cli.language import choose_language
from luckyqt.cli.window import open_window
from luckyqt.engine.errors import LuckyQtError
from luckyqt.formats.packs import is_machine_file, is_pack
from luckyqt.language import printable

_INTERRUPTED = 130
_IN_A_DIALOG = "--errors-in-a-dialog"


def main() -> None:
    """The console launcher. The windows start each other with a flag that makes it the other."""
    if _IN_A_DIALOG in sys.argv:
        main_windowed()
        return
    try:
        _run()
    except LuckyQtError as error:
        sys.exit(printable(f"luckyqt: {error}"))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def main_windowed() -> None:
    """The desktop launcher, which has no terminal to complain in."""
    sys.argv = [argument for argument in sys.argv if argument != _IN_A_DIALOG]
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, io.StringIO())
    try:
        _run()
    except Exception as error:
        from luckyqt.widgets.application import start_qt
        from luckyqt.widgets.errors import log_error, show_and_wait

        text = str(error) if isinstance(error, LuckyQtError) else log_error(error)
        start_qt()
        show_and_wait(text)
        sys.exit(1)


def _run() -> None:
    # NumPy would start a thread for each core, which costs more than our small products gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default it would search many times during imports alone. A game must not pause long.
    gc.set_threshold(500_000 if sys.argv[1:2] == ["odds"] else 50_000)
    atexit.register(gc.freeze)  # And once more at the end, through all that was imported.
    sys.set_int_max_str_digits(0)  # Credits are exact at any size.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would use its legacy code page for a pipe, which lacks many names.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    choose_language()
    words = [word for word in sys.argv[1:] if word != "--no-plugins"]
    if sys.argv[1:] in ([], ["play"]):
        # Building the parser would take a fifth of the time to the first window.
        open_window()
    elif len(words) == 1 and is_machine_file(file := words[0]):  # As a double click gives it.
        name, pack = (None, file) if is_pack(file) else (file, "")
        open_window(name, bundled_only="--no-plugins" in sys.argv, pack=pack)
    else:
        from luckyqt.cli.commands import app

        # `--no-plugins` belongs to every command, so it may stand anywhere.
        app(sorted(sys.argv[1:], key=lambda word: word != "--no-plugins"), prog_name="luckyqt")
