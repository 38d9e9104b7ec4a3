"""Typing text cells: `decide` how each column is spelt, then `convert` its cells by that decision.

The steps are apart so that one decision can serve many files, or many parts of one.
"""

from ramita.table.text.cells import Cells
from ramita.table.text.convert import convert
from ramita.table.text.decide import decide
from ramita.table.text.notes import notes_on, strays_in
from ramita.table.text.spelling import Hints, Spelling, TextColumn

__all__ = ["Cells", "Hints", "Spelling", "TextColumn", "convert", "decide", "notes_on", "strays_in"]
