"""Prunes the questions that monotonicity has robbed of their worth.

A question is kept for what its leaves gain. If keeping the order then pools one of them with a leaf
elsewhere, that gain is gone, and the other leaf is spoilt too.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ramita.grow import tuning
from ramita.grow.growth import Growth
from ramita.grow.objectives import Flags, Objective
from ramita.grow.probabilities import shares
from ramita.grow.steering.finishing import monotonic_chances
from ramita.grow.steering.monotonic import leaf_order
from ramita.table import ColumnSpec


def repruned(
    growth: Growth,
    objective: Objective,
    price: float,
    columns: Sequence[ColumnSpec],
    directions: Mapping[int, int],
) -> Growth:
    """Drops such questions one at a time, the least useful first, while they gain under `price`."""

    def risks(tree: Growth) -> tuple[float, float, Flags]:
        """As it was grown, and once it keeps the order; and the leaves that were pooled."""
        order = leaf_order(tree.shape, columns, directions)
        chances = monotonic_chances(tree.shape, shares(tree.totals), tree.totals, order)
        pooled = chances * tree.totals.sum(axis=1, keepdims=True)
        free, bound = (objective.risk(t, t) @ tree.shape.is_leaf for t in (tree.totals, pooled))
        return float(free), float(bound), chances[:, 1] != shares(tree.totals)[:, 1]

    while 2 < growth.shape.is_leaf.sum() <= tuning.REPRUNED_LEAVES:
        free, bound, is_pooled = risks(growth)
        rivals = []
        for node in _last_questions(growth, is_pooled):
            rival = growth.cut_at(growth.shape.is_leaf | (np.arange(len(growth.shape)) == node))
            its_free, its_bound, _is_pooled = risks(rival)
            if its_bound - bound < min(price, (its_free - free) / 2):
                rivals.append((its_bound, rival))
        if not rivals:
            break
        growth = min(rivals, key=lambda each: each[0])[1]
    return growth


def _last_questions(growth: Growth, is_pooled: Flags) -> list[int]:
    """Those with only leaves below them, one of which was pooled, unless they were given."""
    shape = growth.shape
    asks = ~shape.is_leaf if growth.fixed is None else ~shape.is_leaf & ~growth.fixed
    asks &= shape.subtree_sums(is_pooled) > 0
    nodes: list[int] = np.flatnonzero(asks & (shape.subtree_sums(~shape.is_leaf) == 1)).tolist()
    return nodes
