"""Where some rows go in a tree. All of a leaf's rows get one answer, so this is all it takes to
judge the tree on them, on one machine or on a cluster."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ramita.tree.shape import Ints, Shape

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Tally:
    """By node and class. Classes that the tree never saw follow its own."""

    rows: NDArray[np.int64]
    weights: Floats | None = None
    """The sum of the rows' sampling weights, if they have any."""
    squares: Floats | None = None
    """The sum of those weights' squares, which says how many rows they are worth."""

    @classmethod
    def of(
        cls, shape: Shape, leaves: Ints, labels: Ints, classes: int, weights: Floats | None = None
    ) -> Self:
        rows = shape.totals(leaves, labels, classes)
        if weights is None:
            return cls(rows)
        return cls(rows, *(shape.totals(leaves, labels, classes, w) for w in (weights, weights**2)))

    def __add__(self, other: Self) -> Self:
        rows = self.rows + other.rows
        if self.weights is None or self.squares is None:
            return type(self)(rows)
        assert other.weights is not None
        assert other.squares is not None
        return type(self)(rows, self.weights + other.weights, self.squares + other.squares)
