"""Far fewer rows that have the same best threshold.

A tree's grower sorts only the rows near the leading question. A worksheet wants the best question
of every column, and a useless column leads nowhere clearly, so nearly all of it would be sorted at
each node. Here a column is cut once into fine bins. At a node, each run of bins that can't hold
the best threshold becomes one heavy row for each class. Only the other bins keep their rows.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ramita.explain.arithmetic import Floats, gain
from ramita.grow.rules import Rules

_BINS = 2048
_GRID = 1 << 16
_ROWS_PER_CORNER = 8192
_MOST_ASKED_OF_A_SIDE = 25  # In rows, by C4.5.
_SLACK = 1e-10  # Well past rounding: a bin that might tie is kept.


@dataclass(frozen=True, eq=False)
class NodeRows:
    """Some rows of a table, each with its label and weight."""

    rows: NDArray[np.intp]
    labels: NDArray[np.int32]
    weights: Floats | None
    classes: int

    @property
    def worth_thinning(self) -> bool:
        return len(self.rows) >= _ROWS_PER_CORNER << self.classes


class FineBins:
    """A numeric column's, in order and of like size. The one after the last is for no value."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self.of_row = _bins_of(values)
        self.a_value_in = np.zeros(_BINS + 1)
        self.a_value_in[self.of_row] = values

    def thin(self, sample: NodeRows, rules: Rules) -> tuple[Floats, NDArray[np.int32], Floats]:
        """Values, labels and weights on which `rules` give the question that `sample` would."""
        bins, size = self.of_row.take(sample.rows).astype(np.intp), _BINS + 1
        cells = bins * sample.classes + sample.labels
        totals = np.bincount(cells, sample.weights, size * sample.classes).reshape(size, -1)
        sizes = totals.sum(axis=1) if sample.weights is None else np.bincount(bins, None, size)
        keeps, filled = np.ones(size, bool), np.flatnonzero(sizes[:-1])
        if len(filled):
            keeps[filled] = _in_the_running(totals[filled], sizes[filled], totals[-1], rules)
        kept, dropped = np.flatnonzero(keeps.take(bins)), np.flatnonzero(~keeps)
        weights = np.ones(len(kept)) if sample.weights is None else sample.weights[kept]
        starts = np.flatnonzero(np.diff(dropped, prepend=-2) > 1)
        merged = np.add.reduceat(totals[dropped], starts)
        run, labels = np.nonzero(merged)
        return (
            np.concatenate([self.values[sample.rows[kept]], self.a_value_in[dropped[starts[run]]]]),
            np.concatenate([sample.labels[kept], labels], dtype=np.int32),
            np.concatenate([weights, merged[run, labels]]),
        )


def _bins_of(values: Floats) -> NDArray[np.int16]:
    """An even grid, whose cells are joined by how much of a sample they hold: no search needed."""
    some = values[:: max(1, len(values) // (16 * _BINS))]
    some = np.sort(some[np.isfinite(some)]) if np.isfinite(some).any() else np.zeros(1)
    low, high = some[len(some) // 1000], some[-1 - len(some) // 1000]

    def cells(of: Floats) -> NDArray[np.intp]:
        with np.errstate(all="ignore"):
            places: Floats = (of - low) / (high - low) * _GRID
        return np.asarray(np.fmin(np.fmax(places, 0), _GRID), np.intp)  # NaN goes to 0.

    shares = np.bincount(cells(some), None, _GRID + 1).cumsum() / len(some)
    bins = (shares * (_BINS - 1)).astype(np.int16).take(cells(values))
    return np.where(np.isnan(values), np.int16(_BINS), bins)


def _in_the_running(
    totals: NDArray[np.number], sizes: NDArray[np.number], missing: NDArray[np.number], rules: Rules
) -> NDArray[np.bool_]:
    """Which bins may hold the best threshold, or lie beside it. `totals` is by bin and class.

    A cut inside a bin sends some of each class to the left. Every criterion is highest at a corner
    of that box, where each class goes whole to one side.
    """
    corners = np.array(list(product((0.0, 1.0), repeat=totals.shape[1])))
    # Bins are the innermost axis in memory, so that numpy's sums over classes have long loops.
    by_class, gaps = np.ascontiguousarray(totals.T), missing[:, None]
    left = by_class.cumsum(axis=1) - corners[..., None] * by_class
    lefts = np.stack([left, left + gaps] if missing.any() else [left])
    branches = np.stack([lefts, by_class.sum(axis=1, keepdims=True) + gaps - lefts], axis=2)
    by_corner = gain(np.moveaxis(branches, -1, 2), rules.criterion).max(axis=0)
    # The rows at each end stay, so that the kernel can still count a leaf that is too small.
    so_far, fewest = sizes.cumsum(), rules.min_leaf_rows
    inner = (so_far - sizes >= fewest) & (so_far[-1] - so_far >= fewest)
    if rules.criterion == "gain_ratio":
        weight = totals.sum(axis=1)
        before, after = weight.cumsum() - weight, weight.sum() - weight.cumsum()
        inner &= np.minimum(before, after) >= _MOST_ASKED_OF_A_SIDE * rules.row_weight
    leader = by_corner[0, inner].max(initial=0)  # The first corner is the cut at the bin's end.
    return np.asarray(~inner | (by_corner.max(axis=0) >= leader - _SLACK))
