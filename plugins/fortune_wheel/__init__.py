"""The wheel cabinet, and the machine that shows it off."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from luckyqt import hookimpl


def _wheel(context: Any) -> Any:
    from ._cabinet import WheelCabinet

    return WheelCabinet(context)


@hookimpl
def luckyqt_cabinets() -> dict[str, Callable[[Any], Any]]:
    return {"wheel": _wheel}


@hookimpl
def luckyqt_paytables() -> list[Path]:
    return [Path(__file__).with_name("fortune-wheel.toml")]
