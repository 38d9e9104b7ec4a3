"""Pruning against a list of every subtree."""

from itertools import product

import numpy as np
import pytest

from ramita.grow.probabilities import smoothed_shares
from ramita.grow.pruning import leaves_at, leaves_within
from ramita.problem.weights import on_grid
from tests.grow.tables import awkward_table, textbook


def subtrees(shape, node=0):
    """Each as a tuple of its leaves."""
    below = [subtrees(shape, child) for child in shape.children(node)]
    return [(node,), *(sum(parts, ()) for parts in product(*below) if below)]


@pytest.fixture(params=range(12))
def tree(request):
    X, y, _ = awkward_table(request.param, rows=60)
    ways = "multiway" if request.param % 2 else "binary"
    return textbook(X, y, max_leaf_nodes=14, branching=ways)


def errors(tree):
    return (tree.counts.sum(axis=1) - tree.counts.max(axis=1)).astype(float)


def test_each_price_gives_the_smallest_best_subtree(tree):
    risk, prices = errors(tree), np.array([0, 0.5, 1, 1.5, 2, 4, 100])
    for price, leaves in zip(prices, leaves_at(tree.shape, risk, prices), strict=True):
        best = min(subtrees(tree.shape), key=lambda s: ((risk[list(s)] + price).sum(), len(s)))
        assert tuple(np.flatnonzero(leaves)) == best


def test_the_best_subtree_within_a_size(tree):
    risk = errors(tree)
    for most in range(1, 16):
        found = tuple(np.flatnonzero(leaves_within(tree.shape, risk, [most, 9])[0]))
        allowed = {s: (risk[list(s)].sum(), len(s)) for s in subtrees(tree.shape) if len(s) <= most}
        assert allowed[found] == min(allowed.values())


def test_smoothing_never_changes_the_likeliest_class(tree):
    smooth = smoothed_shares(tree.shape, tree.weights, tree.counts.sum(axis=1))
    np.testing.assert_allclose(smooth.sum(axis=1), 1)
    assert (smooth > 0).all()
    likeliest = tree.counts[np.arange(tree.n_nodes), smooth.argmax(axis=1)]
    np.testing.assert_array_equal(likeliest, tree.counts.max(axis=1))


def test_weights_on_the_grid_add_up_alike_in_any_order():
    rng = np.random.default_rng(0)
    weights = rng.lognormal(sigma=3, size=5000)
    rounded = on_grid(weights)
    np.testing.assert_allclose(rounded, weights, atol=1e-15 * weights.sum())
    assert len({sum(rng.permutation(rounded).tolist()) for _ in range(10)}) == 1
