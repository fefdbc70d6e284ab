"""`luckyqt check`."""

from luckyqt.cli.options import AsJson, PaytableName, load, print_json
from luckyqt.registry import DEFAULT_PAYTABLE


def check(name: PaytableName = DEFAULT_PAYTABLE, as_json: AsJson = False) -> None:
    """Validate a paytable, and show how its strips were read."""
    paytable = load(name).paytable
    if as_json:
        print_json({"id": paytable.id, "reels": [reel.symbols for reel in paytable.reels]})
        return
    print(f"{paytable.id} is valid.")
    for number, reel in enumerate(paytable.reels, 1):
        opening = ", ".join(reel.symbols[:6]) + (", …" if len(reel) > 6 else "")
        print(f"  Reel {number}, {len(reel):,} stops: {opening}")
