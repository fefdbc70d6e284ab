"""`luckyqt` with no command: the slot machine's window, as soon as can be."""

from luckyqt.cli.quick_imports import quick_imports


def open_window(
    name: str | None = None, seed: int | None = None, bundled_only: bool = False, pack: str = ""
) -> None:
    with quick_imports():
        from luckyqt.ui.app import run_slot_machine

    run_slot_machine(name, seed, bundled_only, pack)
