"""The lab: long runs, a hundred players, and two machines side by side, for any machine."""

from luckyqt.ui.lab.lab import Lab

__all__ = ["Lab"]
