"""Runs `python -m luckyqt` in a fork of a process that has imported the libraries already.

That saves half the time of a short command. Each fork imports LuckyQt itself afresh, has the
test's environment and folder, and ends as Python does. But all forks hash strings alike.
"""

import atexit
import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

# Windows cannot fork, and macOS's own libraries do not survive it.
ENABLED = sys.platform == "linux"
LIBRARIES = [
    "importlib.metadata",
    "multiprocessing.connection",
    "numpy.random",
    "numpy.typing",
    "pluggy",
    "pydantic.main",
    "pydantic.type_adapter",
    "rich.console",
    "rich.table",
    "sqlite3",
    "tomli",
    "typer",
]
STREAMS = ("stdin", "stdout", "stderr")


def run(command, stdin, cwd="."):
    """What `subprocess.run` gives for `command`, which is `python -m MODULE ARGUMENTS`."""
    server = _server()
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in STREAMS]
        files[0].write_text(stdin, encoding="utf-8")
        request = [command[2:], dict(os.environ), str(Path(cwd).resolve(strict=True)), folder]
        try:
            print(json.dumps(request), file=server.stdin, flush=True)
            code = int(server.stdout.readline())
        except BaseException:  # After a timeout, the fork must not answer the next test.
            _server.cache_clear()
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            raise
        output = [file.read_text(encoding="utf-8") for file in files[1:]]
    return subprocess.CompletedProcess(command, code, *output)


@cache
def _server():
    server = subprocess.Popen(
        [sys.executable, "-P", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # As LuckyQt has it before NumPy loads.
        process_group=0,
    )
    atexit.register(server.communicate)
    return server


def _serve():
    for name in LIBRARIES:
        import_module(name)
    gc.freeze()
    # Not through sys.stdin and sys.stdout, which each fork has to find unused.
    with open(0, "rb", closefd=False) as requests:
        for request in requests:
            if not (fork := os.fork()):
                _become(*json.loads(request))
                return
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]))


def _become(arguments, environment, cwd, folder):
    for number, name in enumerate(STREAMS):
        with Path(folder, name).open("wb" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    sys.path.insert(0, cwd)
    sys.argv = arguments
    sys.modules["numpy.random"].seed()  # The standard library's `random` does so by itself.
    runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _serve()
