"""Try: playing a machine as it is being edited, on a scratch wallet, and forcing its wins."""

from luckyqt.ui.studio.trying.window import TryWindow

__all__ = ["TryWindow"]
