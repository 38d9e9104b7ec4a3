"""Typing text cells: `decide` how each column is spelt, then `convert` its cells by that decision.

The kernel splits each cell into a shape and its digits: `1.234,56` is `#.###,##` and 123456. A
column has few shapes, so Python decides from those alone, and the kernel converts the rows.
The steps are apart so that one decision can serve many files, or many parts of one.
"""

from ramita.table.text.cells import Cells
from ramita.table.text.convert import convert
from ramita.table.text.decide import decide
from ramita.table.text.notes import notes_on, strays_in
from ramita.table.text.spelling import Hints, Spelling, TextColumn

__all__ = ["Cells", "Hints", "Spelling", "TextColumn", "convert", "decide", "notes_on", "strays_in"]
