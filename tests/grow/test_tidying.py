"""Tidying saves leaves, and keeps to the tree's own columns."""

import numpy as np
import pytest

from ramita.grow import fit_table
from ramita.grow.tidying import tidied
from ramita.options import TreeOptions
from ramita.table import as_table, encode_labels
from tests.grow.tables import awkward_table, fit, task_of


def test_a_question_that_decides_between_two_others_is_asked_first():
    # x0 says whether x1 or x2 gives the label, but alone it tells nothing.
    X = np.random.default_rng(0).integers(2, size=(6000, 6))
    y = np.where(X[:, 0], X[:, 1], X[:, 2])
    assert fit(X, y, search="greedy").n_leaves == 6
    tree = fit(X, y)
    assert (tree.n_leaves, tree.shape.column[0]) == (4, 0)
    np.testing.assert_array_equal(tree.predict(X), y)


@pytest.mark.parametrize("seed", range(6))
def test_it_adds_no_leaf_column_level_or_cost(seed):
    X, y, weights = awkward_table(seed, rows=200)
    task = task_of(X, y, weights, max_leaf_nodes=9)
    before = task.grow_greedily(task.rules, task.rows, 1)
    after = tidied(task, task, before, 0.01)
    assert len(after.shape) <= len(before.shape)
    assert after.shape.depths.max() <= before.shape.depths.max()
    assert set(after.shape.column) <= set(before.shape.column)
    np.testing.assert_array_equal(after.totals, task.totals(after.shape, task.rows))
    was, now = ((g.risk(task.objective) + 0.01)[g.shape.is_leaf].sum() for g in (before, after))
    assert now <= was


@pytest.mark.parametrize("metric", ["accuracy", "f1"])
def test_no_size_with_room_for_the_chosen_tree_is_shown_as_worse(metric):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(1500, 4))
    y = X[:, :3].sum(axis=1) + rng.normal(size=1500) > 1
    result = fit_table(as_table(X), encode_labels(y), TreeOptions(metric=metric))

    def score(tree):
        said = tree.predict(X)
        return (
            (said == y).mean() if metric == "accuracy" else (said & y).sum() / (sum(said) + sum(y))
        )

    assert score(result.at_sizes([result.tree.n_leaves])[0]) >= score(result.tree)
