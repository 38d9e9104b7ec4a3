"""What goes into the decision on how a column is spelt, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.messages import Message, _, listed
from ramita.messages.quoting import quoted_cell
from ramita.table.column import ColumnSpec, Kind
from ramita.table.matching import name_key
from ramita.table.reading import Reading
from ramita.table.text.cells import Cells, shortened

_EXAMPLES = 3
_UNTOLD = Reading()


@dataclass(frozen=True, eq=False)
class TextColumn:
    name: str
    cells: Cells
    rows: Sequence[int] | NDArray[Any]
    """The number that the user knows each row by."""
    kind: Kind | None = None
    """What the user says it is."""
    spec: ColumnSpec | None = None
    """What a model remembers of it."""
    needed: bool = True
    """If not, it is left as text where it would be refused."""

    @property
    def learnt(self) -> Reading:
        """How the model's own file wrote it."""
        return self.spec.reading if self.spec else _UNTOLD

    def example(self, among: NDArray[np.bool_]) -> Message:
        """The first cell `among` these, and where it is."""
        return self.cell_at(int(np.argmax(among)))

    def examples(self, among: NDArray[np.bool_]) -> Message:
        """The first few different cells `among` these."""
        first: dict[str, int] = {}
        for row in np.flatnonzero(among)[:100].tolist():
            first.setdefault(self.cells.text(row), row)
        return listed(self.cell_at(row) for row in list(first.values())[:_EXAMPLES])

    def cell_at(self, row: int) -> Message:
        cell = quoted_cell(shortened(self.cells.text(row)))
        return _("“{cell}” in row {row}", cell=cell, row=int(self.rows[row]))


@dataclass(frozen=True)
class Hints:
    """What is known of the whole file."""

    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()
    exact_labels: bool = False
    separator: str | None = None
    missing_by_column: tuple[tuple[str, str], ...] = ()
    """Each a column's name and a marker that it has beside the others."""
    amounts: tuple[str, ...] = ()

    def counts(self, name: str) -> bool:
        """Whether a column has weights or counts, among which 999 is a number like any other."""
        return any(name_key(each) == name_key(name) for each in self.amounts)

    def missing_for(self, name: str) -> tuple[str, ...]:
        """All the markers that the user has given for a column."""
        own = (text for each, text in self.missing_by_column if name_key(each) == name_key(name))
        return (*self.missing, *own)


@dataclass(frozen=True)
class Spelling:
    """How a column's cells are written: all that it takes to convert them."""

    kind: Kind
    missing: frozenset[str]
    decimal: str | None = None
    """The decimal mark, where the cells are written as numbers, whatever their kind."""
    unit: str = ""
    """A word that follows the numbers."""
    day_first: bool = True
    merged: Mapping[str, str] = field(default_factory=dict)
    """Other spellings of a label, each with the one that is kept."""
    reading: Reading = _UNTOLD
    """What a model should remember of it."""
