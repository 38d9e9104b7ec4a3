"""The cells of a text file or a sheet, before anything is known of headers or kinds."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ramita.table import Reading
from ramita.table.text import Cells


@dataclass(frozen=True, eq=False)
class Grid:
    """Short rows are padded with empty cells. Cells past the last column are only counted."""

    columns: list[Cells]
    numbers: NDArray[Any]
    """Each row's line or row number in the file, from 1."""
    lengths: NDArray[Any]
    """How many cells each row was written with."""
    filled: NDArray[Any]
    """How many of them aren't blank."""
    reach: NDArray[Any]
    """The place, from 1, of the last that isn't."""
    copies: list[Cells] = field(default_factory=list)
    """The cells to write out again, if they were asked for: a sheet's 7 may show as 00007."""
    stored: dict[int, Reading] = field(default_factory=dict)
    """By column, how a workbook stores its values."""

    def __len__(self) -> int:
        return len(self.numbers)

    def row(self, at: int) -> list[str]:
        return [cells.text(at) for cells in self.columns]

    def recurs(self, at: int, column: int) -> bool:
        """Whether another row has the same cell in this column."""
        cells = self.columns[column]
        return bool(cells.equal_to(cells.as_typed(at)).sum() > 1)

    def take(self, rows: slice | NDArray[Any]) -> Self:
        """Where the rows are consecutive, nothing is copied."""
        if isinstance(rows, np.ndarray) and len(rows) and rows[-1] - rows[0] + 1 == len(rows):
            rows = slice(rows[0], rows[-1] + 1)
        return replace(
            self,
            columns=[cells.take(rows) for cells in self.columns],
            copies=[cells.take(rows) for cells in self.copies],
            numbers=self.numbers[rows],
            lengths=self.lengths[rows],
            filled=self.filled[rows],
            reach=self.reach[rows],
        )
