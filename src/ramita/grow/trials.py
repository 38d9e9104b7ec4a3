"""How a tree does on rows that it has not seen, when pruned at each of a ladder of prices."""

from dataclasses import dataclass

import numpy as np

from ramita.grow.growth import Growth
from ramita.grow.objectives import Flags, Objective
from ramita.grow.probabilities import shares
from ramita.grow.pruning import leaves_at
from ramita.problem.weights import Floats

_LEAST_CHANCE = 1e-4  # One row that a leaf ruled out must not outweigh all the others.


@dataclass(frozen=True, eq=False)
class Trial:
    """The figures are by price, and all but `leaves` add up over folds."""

    weight: float
    """Of the held-out rows."""
    leaves: Floats
    measured: Floats
    """By the objective's setting, and then by price."""
    log_loss: Floats
    agreement: Floats
    """How the leaves' shares went with the held-out labels, and that figure's variance by luck."""
    tiny_leaves: Floats
    """The weight that tiny leaves got right and their parents would not have, and the reverse."""


def try_prices(growth: Growth, held_out: Floats, objective: Objective, prices: Floats) -> Trial:
    """`held_out` is the weight of each class at each node, among rows that the tree never saw."""
    leaves = leaves_at(growth.shape, growth.risk(objective), prices)
    if growth.fixed is not None and len(prices) > 1:
        leaves[0] = np.arange(len(growth.shape)) == 0  # The yardstick is still a lone leaf.
    # Prunings are nested, so those of one size are the same.
    sizes, first, of_price = np.unique(leaves.sum(axis=1), return_index=True, return_inverse=True)
    leaves, totals, chances = leaves[first], growth.totals, growth.chances
    measured = [objective.measure(totals, chances, held_out, leaves, s) for s in objective.settings]
    return Trial(
        float(held_out[0].sum()),
        sizes[of_price],
        np.array(measured)[:, of_price],
        _summed(_log_loss(chances, held_out, objective), leaves)[of_price],
        _summed(_agreement(totals, held_out), leaves)[:, of_price],
        _summed(_tiny_leaves(growth, held_out), leaves)[:, of_price],
    )


def _summed(by_node: Floats, leaves: Flags) -> Floats:
    # A matrix product would add up in an order that depends on the machine.
    return np.asarray(np.einsum("...n,pn->...p", by_node, leaves))


def _log_loss(chances: Floats, held_out: Floats, objective: Objective) -> Floats:
    node, label = np.nonzero(held_out)
    chance = shares(objective.tilted(chances))[node, label].clip(_LEAST_CHANCE)
    lost = -objective.tilted(held_out)[node, label] * np.log(chance)
    return np.bincount(node, lost, len(chances)).astype(np.float64)


def _agreement(totals: Floats, held_out: Floats) -> Floats:
    """For each node, the covariance of its shares with its held-out labels, and the variance that
    this would have if the labels were shuffled."""
    rows = held_out.sum(axis=1)
    expected, lean = held_out[0] / (rows[0] or 1), shares(totals)
    lean -= lean[0].copy()
    mean = np.einsum("nc,c->n", lean, expected)
    variance = np.einsum("nc,nc,c->n", lean, lean, expected) - mean**2
    return np.array([np.einsum("nc,nc->n", lean, held_out) - rows * mean, rows * variance])


def _tiny_leaves(growth: Growth, held_out: Floats) -> Floats:
    own, nodes = growth.chances.argmax(axis=1), np.arange(len(held_out))
    parents = own[np.maximum(growth.shape.parent, 0)]
    return np.asarray(held_out[nodes, [own, parents]] * (growth.is_tiny & (own != parents)))
