"""Which rows of a part have a label, and what each counts for under `--count` and `--weight`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.options import StudyOptions
from ramita.problem.sample import amounts_of
from ramita.problem.weights import Floats
from ramita.read.parts.part import Part
from ramita.table import Table

MOST_ROWS = 4_000_000_000


@dataclass(frozen=True, eq=False)
class Amounts:
    kept: NDArray[np.intp]
    """The rows that have a label, and no count of 0. The other arrays are for these."""
    counts: Floats
    weights: Floats | None
    dropped: int
    """The rows with no label, as counted."""

    @classmethod
    def of(cls, part: Part, table: Table, target: str, options: StudyOptions) -> Self:
        has_label, counts, weights = ~table[target].missing, np.ones(len(table)), None
        if options.count is not None:
            counts = amounts_of(table[options.count], has_label, "count", part.rows)
            counts = np.where(np.isfinite(counts), counts, 0).clip(0)
            check_rows(counts.sum())
        kept = np.flatnonzero(has_label & (counts > 0))
        if options.weight is not None:
            weights = amounts_of(table[options.weight], has_label, "weight", part.rows)[kept]
        return cls(kept, counts[kept], weights, int(counts[~has_label].sum()))

    @property
    def addends(self) -> list[Floats]:
        """What each row adds to the fields of a `Tally`: rows, and perhaps weights and squares."""
        if self.weights is None:
            return [self.counts]
        return [self.counts * self.weights**power for power in range(3)]

    def written_out(self, size: int) -> Iterator[NDArray[np.intp]]:
        """The rows of the long table, `size` at a time."""
        total = int(self.counts.sum())
        ends = np.cumsum(self.counts)
        for start in range(0, total, size):
            places = np.arange(start, min(start + size, total))
            yield self.kept[np.searchsorted(ends, places, side="right")]


def check_rows(rows: float) -> None:
    if rows > MOST_ROWS:
        raise RamitaError(_("The table has more than the limit of {most:,} rows.", most=MOST_ROWS))
