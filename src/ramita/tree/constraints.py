"""What an expert told a tree, as the model keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ramita.tree.shape import Shape


@dataclass(frozen=True)
class Constraints:
    """Columns go by name. The order of a column's levels is kept with the column."""

    fixed: tuple[int, ...] = ()
    """The nodes whose question, or whose column, was given."""
    increasing: tuple[str, ...] = ()
    decreasing: tuple[str, ...] = ()
    step: Mapping[str, float] = field(default_factory=dict)
    column_costs: Mapping[str, float] = field(default_factory=dict)


def path_costs(shape: Shape, costs: NDArray[np.float64]) -> NDArray[np.float64]:
    """What a row has paid by the time it reaches each node. A column is paid for once."""
    paid, size = np.zeros(len(shape)), len(shape) + 1
    for column in np.unique(shape.column[~shape.is_leaf]):
        asks = np.flatnonzero(shape.column == column)
        steps = np.bincount(asks + 1, minlength=size) - np.bincount(
            shape.ends[asks], minlength=size
        )
        paid += costs[column] * (np.cumsum(steps[:-1]) > 0)
    return paid
