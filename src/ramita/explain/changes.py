"""The smallest change to a row that would alter its answer: a counterfactual explanation.

Each leaf is a box, so the nearest row with another answer lies in one of the other leaves (as in
Carreira-Perpiñán and Hada, 2021). Nearest means fewest columns changed, and then the shortest way.
A way only grows longer down the tree, so the search is branch and bound, for all rows at once.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.explain.regions import Region, Regions
from ramita.table import ColumnSpec
from ramita.tree import Tree
from ramita.tree.shape import Ints

# The way that a column goes. A number's is under 1, by how far it moves within its range.
_TO_ANOTHER_VALUE, _TO_MISSING = 1.0, 2.0


def nearest_other_leaves(
    tree: Tree, regions: Sequence[Regions], cells: Mapping[int, NDArray[Any]], leaves: Ints
) -> Ints:
    """For each row, the nearest leaf with another answer than its own leaf's; -1 if none has."""
    answers = tree.decisions[leaves]
    per_column = _TO_MISSING * len(cells) + 1  # More than all the ways together.
    nearest, least = np.full(len(leaves), -1, np.int32), np.full(len(leaves), np.inf)
    waiting = [(0, np.arange(len(leaves)), np.zeros(len(leaves)))]
    while waiting:
        node, rows, costs = waiting.pop()
        hopeful = costs < least[rows]
        if tree.is_leaf(node):
            hopeful &= answers[rows] != tree.decisions[node]
        rows, costs = rows[hopeful], costs[hopeful]
        if tree.is_leaf(node):
            nearest[rows], least[rows] = node, costs
        elif len(rows):
            column = int(tree.shape.column[node])
            values = cells[column][rows]
            if column in regions[node]:
                costs = costs - _costs(regions[node][column], values, per_column)
            # The heaviest branch comes off first, and so wins a tie.
            for child in sorted(tree.children(node), key=lambda child: tree.counts[child].sum()):
                more = _costs(regions[child][column], values, per_column)
                waiting.append((child, rows, costs + more))
    return nearest


def _costs(region: Region, cells: NDArray[Any], per_column: float) -> NDArray[np.float64]:
    if region.allows_values:
        way = _way_into(region, cells)
    else:
        way = np.array(_TO_MISSING if region.allows_missing else np.inf)
    return np.where(region.holds(cells), 0, per_column + way)


def _way_into(region: Region, cells: NDArray[Any]) -> NDArray[np.float64]:
    spec = region.spec
    if spec.kind != "categorical":
        values, low, high = cells, region.above, region.up_to
    elif spec.ordered:
        values = np.where((cells < 0) | (cells >= len(spec.categories)), np.nan, cells)
        low, high = np.flatnonzero(region.allowed[:-1])[[0, -1]]
    else:
        return np.array(_TO_ANOTHER_VALUE)
    with np.errstate(all="ignore"):
        gap = np.maximum(low - values, values - high).clip(0)
        way: NDArray[np.float64] = gap / (gap + _range_of(spec, values))
    return np.nan_to_num(way, nan=_TO_ANOTHER_VALUE)


def _range_of(spec: ColumnSpec, values: NDArray[Any]) -> float | NDArray[np.float64]:
    """Of the training rows. A model that has not kept it goes by the size of the row's value."""
    if spec.ordered:
        return len(spec.categories)
    spans = spec.reading.spans
    return spans[-1][1] - spans[0][0] if spans else np.abs(values)
