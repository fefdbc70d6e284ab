"""What a frozen app must never be. It reads the finished folder, so it checks the filters too."""

import re
import sys
from pathlib import Path

from layout import size_of

MAX_BYTES = 250_000_000

_GPL_ONLY = re.compile(
    r"""
    (lib)?(qt6?)?
    (canvaspainter|charts|coap|datavisualization|graphs|grpc|httpserver|lottie|mqtt|networkauth
    |qmlcompiler|quick3d|quicktimeline|virtualkeyboard|wayland-?compositor)
    .*\.(so|dll|pyd|dylib|framework)\b
    | (lib|_)?(readline|gdbm).*\.(so|dll|pyd|dylib)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def audit(app: Path) -> None:
    if found := sorted({path.name for path in app.rglob("*") if _GPL_ONLY.match(path.name)}):
        sys.exit(f"{app} holds GPL-only code: {', '.join(found)}")
    if (size := size_of(app)) >= MAX_BYTES:
        sys.exit(f"{app} is {size / 1e6:.0f} MB, and has to be under {MAX_BYTES / 1e6:.0f} MB.")
