"""What a search is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.messages import Note
from ramita.table import Column
from ramita.tree import Criterion
from ramita.tree.shape import Shape


@dataclass(frozen=True, eq=False, kw_only=True)
class SearchTask:
    """Find the tree with the least loss plus `leaf_cost` per leaf, within these limits.

    `labels` and `weights` have one entry per row of the columns, whatever `rows` holds.
    """

    columns: Sequence[Column]
    labels: NDArray[np.int32]
    classes: int
    rows: NDArray[np.integer[Any]] | None = None
    """The rows to learn from; `None` for all."""
    weights: NDArray[np.float64] | None = None
    """Positive, and on a binary grid so that their sums are exact."""
    loss: NDArray[np.float64] | None = None
    """`loss[actual, predicted]`, per unit of weight; `None` counts errors."""
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_leaf: int = 1
    min_samples_split: int = 2
    min_weight_leaf: float = 0.0
    leaf_cost: float = 0.0
    multiway: bool = False
    criterion: Criterion = "gini"
    """Guides lookahead, which reads gain ratio as entropy and purity as Gini."""
    time_limit: float | None = None
    """Seconds, for `optimal` alone."""
    threads: int = 1


@dataclass(frozen=True, eq=False)
class Found:
    shape: Shape
    loss: float | None = None
    """Weighted errors, or their cost, plus `leaf_cost` for each leaf. None if no search ran."""
    lower_bound: float | None = None
    """No tree of the questions that were searched loses less. Lookahead gives none."""
    proved: bool = False
    """Whether the search finished. The notes say over which questions."""
    notes: tuple[Note, ...] = ()
