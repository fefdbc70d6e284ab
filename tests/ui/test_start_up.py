import subprocess
import sys

SLOW_TO_IMPORT = {"babel", "charset_normalizer", "importlib.metadata", "numpy", "pydantic", "typer"}


def test_nothing_slow_is_imported_before_the_window_shows():
    code = "import sys, luckyqt.cli, luckyqt.ui.app; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "luckyqt.ui.main_window" in imported
    assert SLOW_TO_IMPORT.isdisjoint(imported)
