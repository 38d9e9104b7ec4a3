"""The teacher's parts against plain twins, and what it is for."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from ramita._kernel.trees import Binned
from ramita.grow import tuning
from ramita.grow.probabilities import shares
from ramita.grow.rules import Rules
from ramita.grow.teacher import linear
from ramita.grow.teacher.synthetic import synthesise
from ramita.table import as_table, encode_labels
from ramita.tree import Shape
from tests.grow.tables import awkward_table, fit, task_of


@pytest.mark.parametrize("seed", range(3))
def test_synthetic_cells_are_those_of_rows_that_count(seed):
    X, y, _weights = awkward_table(seed, rows=120)
    task = task_of(X, y, np.arange(120) % 3)
    synthetic = synthesise(task, 900, np.random.default_rng(seed))
    copies = np.bincount(synthetic.originals, minlength=120)
    np.testing.assert_allclose(copies, 900 * task.weights / task.weights.sum(), atol=1)
    for real, cells in zip(task.cells, synthetic.cells, strict=True):
        assert np.isin(np.nan_to_num(cells, nan=-9), np.nan_to_num(real[task.rows], nan=-9)).all()


def test_with_no_shrinkage_the_linear_teacher_is_the_textbook_discriminant(monkeypatch):
    monkeypatch.setattr(tuning, "RIDGE", 0)
    rng = np.random.default_rng(0)
    y = rng.choice(3, 300, p=[0.5, 0.3, 0.2])
    task = task_of(rng.normal(size=(300, 4)) + y[:, None] * [1, 0.5, 0, -1], y)
    features = linear.features_of(task.cells, task.all_rows)
    seen, asked = np.arange(200), np.arange(200, 300)
    twin = LinearDiscriminantAnalysis(solver="lsqr").fit(features[seen], y[seen])
    votes = linear.linear_votes(task, seen, features, asked)
    np.testing.assert_allclose(votes, twin.predict_proba(features[asked]), atol=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("column", [np.nan, 1.0, [1.7e308, -1.7e308], [0, 5e-324]])
def test_columns_with_no_spread_or_a_vast_one_do_not_trouble_it(column):
    X = np.column_stack([np.resize(column, 60), np.arange(60)])
    assert fit(X, np.arange(60) >= 30).predict(X[[0, 59]]).tolist() == [False, True]
    assert fit(X[:, :1], np.arange(60) >= 30).n_leaves == 1


def test_many_weak_columns_give_a_better_tree_than_greedy_growth():
    rng = np.random.default_rng(1)
    leads = []
    for _ in range(6):
        y = rng.integers(2, size=3200)
        X = rng.normal(size=(3200, 10)) + y[:, None] * np.linspace(1, 0, 10)
        trees = [
            fit(X[:200], y[:200], search=search, max_leaf_nodes=8, prune="none", metric="accuracy")
            for search in ("auto", "greedy")
        ]
        default, greedy = ((tree.predict(X[200:]) == y[200:]).mean() for tree in trees)
        leads.append(default - greedy)
    assert np.mean(leads) > 0.01


@pytest.mark.parametrize("seed", range(8))
def test_the_forest_votes_as_its_trees_do_one_by_one(seed):
    X, y, _weights = awkward_table(seed, rows=150)
    table, labels = as_table(X), encode_labels(y)
    cells, classes = [column.values for column in table.columns], len(labels.categories)
    binned, rng = Binned(cells, len(table)), np.random.default_rng(seed)
    rules = Rules(columns_tried=2, min_gain=-np.inf)
    weights = rng.integers(1, 4, len(table)).astype(float) if seed % 2 else None
    # Small bags leave categories and gaps that a tree never saw.
    bags = [rng.integers(len(table), size=size, dtype=np.uint32) for size in (1, 12, 40, 150)]
    asked = rng.permutation(len(table)).astype(np.uint32)[:120]
    expected = 0
    for at, bag in enumerate(bags):
        arrays, totals = binned.grow(labels.values, classes, replace(rules, seed=at), weights, bag)
        expected += shares(totals)[Shape(*arrays).router.route(cells, len(table), asked)]
    votes = binned.forest_votes(
        labels.values, classes, rules, weights, bags, range(len(bags)), cells, asked
    )
    np.testing.assert_array_equal(votes, expected)
