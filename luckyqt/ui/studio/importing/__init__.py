"""The dialog that takes strips, weights, pays and paylines from a workbook or a CSV file."""

from luckyqt.formats.importing import Imported, Shape
from luckyqt.ui.studio.importing.dialog import ImportDialog

__all__ = ["ImportDialog", "Imported", "Shape"]
