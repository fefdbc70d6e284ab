"""Parts of a machine from the cells of a spreadsheet: a selection in a file, or the clipboard.

`parts` reads any part for a machine, with `pays`, `paylines` and the readers of `strips/`. Each
refuses a table rather than guess, with the cell and the cause, or warns of what it has assumed.
"""

from luckyqt.formats.importing.clipboard import cells_of_text, text_of_cells
from luckyqt.formats.importing.parts import Imported, Shape
from luckyqt.formats.importing.pays import pays_of_cells

__all__ = ["Imported", "Shape", "cells_of_text", "pays_of_cells", "text_of_cells"]
