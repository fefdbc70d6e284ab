"""Six machines, each a paytable file that uses only the standard rules and features."""

from pathlib import Path

from luckyqt import hookimpl


@hookimpl
def luckyqt_paytables() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.toml"))
