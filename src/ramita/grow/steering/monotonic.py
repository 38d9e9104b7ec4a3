"""Makes a whole tree monotonic, by isotonic regression over the partial order of its leaves.

The grower refuses a cut that goes the wrong way, but leaves in different subtrees may still cross.
One leaf must not exceed another if a row can pass from it to the other by a rise in one increasing
column alone. Leaves that break this are pooled, by the generalised pool-adjacent-violators
algorithm (Burdakov, Grimvall and Sysoev, 2006). That loses less than bounds handed down from
each cut.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import _, option
from ramita.problem.weights import Floats
from ramita.table import ColumnSpec
from ramita.tree import QuestionKind, Shape

Flags = NDArray[np.bool_]
MOST_LEAVES = 4096
"""Every pair of leaves is compared."""


def leaf_order(shape: Shape, columns: Sequence[ColumnSpec], directions: Mapping[int, int]) -> Flags:
    """True at `[a][b]` where the value of the `a`th leaf must not exceed that of the `b`th."""
    leaves = int(shape.is_leaf.sum())
    if leaves > MOST_LEAVES:
        raise RamitaError(
            _(
                "A monotonic tree can have {most:,} leaves, and this one has {leaves:,}. Limit "
                "it with {limit}.",
                most=MOST_LEAVES,
                leaves=leaves,
                limit=option("max_leaf_nodes"),
            )
        )
    parted_by = np.zeros((leaves, leaves), np.int32)
    rises = np.zeros((leaves, leaves), np.bool_)
    for at in np.unique(shape.column[~shape.is_leaf]).tolist():
        if columns[at].kind == "categorical":
            low, high, overlap = _categories_reaching(shape, at, len(columns[at].categories))
        else:
            low, high, overlap = _numbers_reaching(shape, at)
        parted_by += ~overlap
        if at in directions:
            has_values = low < high
            rise = ~overlap & (low[:, None] < high) & has_values & has_values[:, None]
            rises |= rise if directions[at] > 0 else rise.T
    return np.asarray(rises & (parted_by == 1))


def isotonic(values: Floats, weights: Floats, order: Flags) -> Floats:
    """The leaves' `values`, pooled by their `weights` until they keep the `order`."""
    block = np.arange(len(values))
    mean, weight = values.copy(), np.maximum(weights, 1e-12 * weights.sum())
    below = order.T.copy()
    for leaf in _lowest_first(values, order):
        while True:
            others = block[below[leaf] & (block != leaf)]
            if not len(others) or mean[worst := others[mean[others].argmax()]] <= mean[leaf]:
                break
            pooled = np.average(mean[[leaf, worst]], weights=weight[[leaf, worst]])
            # Rounding must not lift the pool above leaves that were put in order before.
            mean[leaf] = min(pooled, mean[worst])
            weight[leaf] += weight[worst]
            below[leaf] |= below[worst]
            block[block == worst] = leaf
    return mean[block]


def _lowest_first(values: Floats, order: Flags) -> Iterator[int]:
    """A topological order that takes the lowest value whenever it has a choice."""
    waiting_for = order.sum(axis=0)
    ready = sorted((values[leaf], leaf) for leaf in np.flatnonzero(waiting_for == 0).tolist())
    while ready:
        _value, leaf = heapq.heappop(ready)
        yield leaf
        waiting_for -= order[leaf]
        for freed in np.flatnonzero(order[leaf] & (waiting_for == 0)).tolist():
            heapq.heappush(ready, (values[freed], freed))


def _numbers_reaching(shape: Shape, column: int) -> tuple[Floats, Floats, Flags]:
    """The values that reach each leaf, `low < x <= high`, and which leaves some value or a missing
    one reaches both of."""
    low, high = np.full(len(shape), -np.inf), np.full(len(shape), np.inf)
    missing = np.ones(len(shape), np.bool_)
    for node, branch, below in _branches(shape, column):
        cut = np.inf if shape.kind[node] == QuestionKind.IS_MISSING else shape.threshold[node]
        if branch == 0:
            high[below] = np.minimum(high[below], cut)
        else:
            low[below] = np.maximum(low[below], cut)
        missing[below] &= branch == _missing_branch(shape, node)
    low, high, missing = low[shape.is_leaf], high[shape.is_leaf], missing[shape.is_leaf]
    share_values = np.maximum.outer(low, low) < np.minimum.outer(high, high)
    return low, high, share_values | np.logical_and.outer(missing, missing)


def _categories_reaching(shape: Shape, column: int, count: int) -> tuple[Floats, Floats, Flags]:
    """As `_numbers_reaching`. `low` and `high` mean something only for ordered categories."""
    # After the known categories come a new one and a missing one.
    reach = np.ones((len(shape), count + 2), np.bool_)
    for node, branch, below in _branches(shape, column):
        goes = np.full(count + 2, shape.heavier_branch[node])
        listed = slice(shape.category_start[node], shape.category_start[node + 1])
        goes[shape.category[listed]] = shape.category_branch[listed]
        goes[-1] = _missing_branch(shape, node)
        reach[below] &= goes == branch
    reach, levels = reach[shape.is_leaf], np.arange(count, dtype=np.float64)
    low = np.where(reach[:, :count], levels - 1, np.inf).min(axis=1, initial=np.inf)
    high = np.where(reach[:, :count], levels, -np.inf).max(axis=1, initial=-np.inf)
    ones = reach.astype(np.float32)
    return low, high, ones @ ones.T > 0


def _branches(shape: Shape, column: int) -> Iterator[tuple[int, int, slice]]:
    """Each node that asks about `column`, with each of its branches and the nodes under it."""
    for node in np.flatnonzero(shape.column == column).tolist():
        for branch, child in enumerate(shape.children(node)):
            yield node, branch, slice(child, shape.ends[child])


def _missing_branch(shape: Shape, node: int) -> int:
    seen = shape.missing_branch[node]
    return int(seen if seen >= 0 else shape.heavier_branch[node])
