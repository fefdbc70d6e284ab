"""The `luckyqt` command, one module a subcommand. Private."""

import gc
import io
import os
import sys

from luckyqt.engine.errors import LuckyQtError

_INTERRUPTED = 130


def main() -> None:
    # NumPy would start a thread for each core, which costs more than our small products gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.set_int_max_str_digits(0)  # Credits are exact at any size.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if sys.argv[1:] in ([], ["play"]):
            # Building the parser would take a fifth of the time to the first window.
            gc.disable()  # Until the window is up: imports make no garbage to look for.
            from luckyqt.ui.app import run_slot_machine

            run_slot_machine()
        else:
            from luckyqt.cli.commands import app

            # `--no-plugins` belongs to every command, so it may stand anywhere.
            arguments = sorted(sys.argv[1:], key=lambda argument: argument != "--no-plugins")
            app(arguments, prog_name="luckyqt")
    except LuckyQtError as error:
        sys.exit(f"luckyqt: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
