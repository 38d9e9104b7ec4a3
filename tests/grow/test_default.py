"""The default tree: small, fair to its columns, and not fooled by noise."""

import numpy as np
import pytest

from ramita.grow import fit_table
from ramita.options import TreeOptions
from ramita.table import as_table, encode_labels
from ramita.tree.storage import to_json
from tests.grow.tables import awkward_table, fit, questions_of, same_tree


def used(tree):
    return {column.name for column in tree.used_columns}


def test_a_rule_under_noise_gives_its_own_leaves():
    rng = np.random.default_rng(0)
    X = rng.random((2000, 8))
    y = ((X[:, 0] > 0.4) & (X[:, 1] > 0.3)) ^ (rng.random(2000) < 0.1)
    tree = fit(X, y)
    assert (tree.n_leaves, used(tree)) == (3, {"x0", "x1"})


@pytest.mark.parametrize("rows", [3000, 30_000])
def test_a_rare_class_is_not_priced_away(rows):
    X = np.random.default_rng(1).random((rows, 10))
    tree = fit(X, (X[:, :3] > 1 - 0.01 ** (1 / 3)).all(axis=1))
    assert (tree.n_leaves, used(tree)) == (4, {"x0", "x1", "x2"})


@pytest.mark.parametrize("binary", [False, True])
def test_xor_among_noise(binary):
    X = np.random.default_rng(0).normal(size=(1000, 22))
    tree = fit(X > 0 if binary else X, (X[:, 3] > 0) ^ (X[:, 7] > 0))
    assert (tree.n_leaves, used(tree)) == (4, {"x3", "x7"})


def test_shuffled_labels_nearly_always_give_one_leaf_and_say_why():
    rng = np.random.default_rng(2)
    trees = [fit(rng.normal(size=(150, 5)), rng.integers(2, size=150)) for _ in range(20)]
    lone = [tree for tree in trees if tree.n_leaves == 1]
    assert len(lone) >= 18
    assert all(tree.notes[0].code.startswith("lone_leaf") for tree in lone)


@pytest.mark.parametrize("rows", [5000, 20_000])
def test_a_noise_column_of_many_categories_does_not_win(rows):
    rng = np.random.default_rng(3)
    X = {"code": rng.permutation(rows) % 5000, "x": rng.normal(size=rows)}
    tree = fit(X, X["x"] + 2 * rng.normal(size=rows) > 0, categorical=["code"])
    assert used(tree) == {"x"}


def test_the_teacher_leaves_no_made_up_row_in_the_tree():
    rng = np.random.default_rng(4)
    X = rng.normal(size=(300, 6))
    y = X[:, :4].sum(axis=1) > 0
    trees = [fit(X, y, parsimony=0.002, random_state=s) for s in range(4)]
    taught = [tree for tree in trees if tree.method.teacher]
    assert taught
    for tree in taught:
        np.testing.assert_array_equal(tree.counts, tree.shape.totals(tree.apply(X), y * 1, 2))
        assert tree.counts.sum(axis=1).min() >= 1
        likeliest = tree.counts[np.arange(tree.n_nodes), tree.decisions]
        np.testing.assert_array_equal(likeliest, tree.counts.max(axis=1))


@pytest.mark.parametrize("seed", range(3))
def test_threads_change_nothing(seed):
    X, y, weights = awkward_table(seed, rows=300)
    assert same_tree(fit(X, y, weights, n_jobs=1), fit(X, y, weights, n_jobs=3))


@pytest.mark.parametrize("search", ["auto", "greedy", "lookahead", "optimal"])
@pytest.mark.parametrize("prune", ["cv", "none"])
def test_limits_hold_under_every_search(search, prune):
    X, y, weights = awkward_table(7, rows=200)
    limits = {"max_depth": 3, "max_leaf_nodes": 5, "min_samples_leaf": 9}
    tree = fit(X, y, weights, search=search, prune=prune, **limits)
    assert tree.depth <= 3
    assert tree.n_leaves <= 5
    assert tree.counts.sum(axis=1).min() >= 9


def test_other_sizes_come_from_the_same_growth():
    X = np.random.default_rng(5).normal(size=(1500, 3))
    y = X.sum(axis=1) > 0
    result = fit_table(as_table(X), encode_labels(y), TreeOptions())
    trees = result.at_sizes([1, 2, 4, 8, 32])
    assert [tree.n_leaves for tree in trees[:3]] == [1, 2, 4]
    assert (np.diff([(tree.predict(X) == y).mean() for tree in trees]) > 0).all()
    assert 8 < trees[-1].n_leaves <= 32


@pytest.mark.parametrize(
    ("rows", "columns", "classes"), [(1, 1, 1), (2, 1, 2), (14, 4, 2), (50, 5000, 2), (400, 4, 100)]
)
def test_awkward_sizes(rows, columns, classes):
    X = np.random.default_rng(6).normal(size=(rows, columns))
    tree = fit(X, np.arange(rows) % classes)
    assert tree.counts[0].sum() == rows
    np.testing.assert_allclose(tree.predict_proba(X).sum(axis=1), 1)


def test_identical_rows_with_different_labels_and_a_class_of_one_row():
    X = np.repeat([[0.0], [1.0]], 40, axis=0)
    tree = fit(X, ["a"] * 35 + ["b"] * 44 + ["c"])
    assert tree.predict([[0], [1]]).tolist() == ["a", "b"]


def test_groups_bind_the_folds_that_choose_the_size():
    # Each patient's rows are alike, and the label is the patient's: there is nothing to learn.
    rng = np.random.default_rng(7)
    patient = np.repeat(np.arange(40), 10)
    table, y = as_table(rng.normal(size=(40, 3))[patient]), encode_labels(patient % 2)
    assert fit_table(table, y, TreeOptions()).tree.n_leaves > 5
    assert fit_table(table, y, TreeOptions(), groups=patient).tree.n_leaves == 1


def smokers(rows, risks, seed=0):
    rng = np.random.default_rng(seed)
    smokes = np.arange(rows) % 2
    ill = np.arange(rows) // 2 < np.take(risks, smokes) * (rows // 2)
    return {"age": rng.integers(20, 80, rows), "smoker": np.array(["no", "yes"])[smokes]}, ill


@pytest.mark.parametrize(("rows", "risks"), [(2000, (0.02, 0.35)), (80, (0.05, 0.4))])
def test_a_risk_factor_stays_though_no_answer_changes(rows, risks):
    tree = fit(*smokers(rows, risks))
    assert tree.question(0).column.name == "smoker"
    assert tree.probabilities[tree.children(0), 1] == pytest.approx(risks, abs=5 / rows)
    assert fit(*smokers(2000, risks), metric="accuracy").n_leaves == 1


def test_a_tiny_table_gets_the_tree_that_describes_it():
    X, y = np.arange(12.0)[:, None], np.arange(12) // 3 % 2
    tree = fit(X, y)
    assert (tree.predict(X) == y).all()
    assert [note.code for note in tree.notes] == ["describes_rows"]


def test_an_outlier_gets_no_leaf_but_a_class_of_two_rows_does():
    X = np.arange(300.0)[:, None]
    y = np.where(X[:, 0] < 150, "a", "b")
    y[-2:] = "a"
    assert fit(X, y).n_leaves == 2
    y[-2:] = "c"
    assert fit(X, y, parsimony=0).predict([[299]]).tolist() == ["c"]


def test_a_size_by_name_is_the_tree_that_the_other_sizes_have():
    X, y, weights = awkward_table(3, rows=400)
    result = fit_table(as_table(X), encode_labels(y), TreeOptions(), weights=weights)
    for size, listed in zip([2, 4, 8], result.at_sizes([2, 4, 8]), strict=True):
        named = fit(X, y, weights, leaves=size)
        assert questions_of(named) == questions_of(listed)
        np.testing.assert_array_equal(named.decisions, listed.decisions)


def test_no_parsimony_is_the_limit_of_a_little():
    X, y, weights = awkward_table(5, rows=200)
    assert same_tree(fit(X, y, weights, parsimony=0), fit(X, y, weights, parsimony=1e-13))


def test_rare_categories_are_pooled_and_not_spelt():
    towns = [f"town {at % 6}" for at in range(300)] + [f"hamlet {at}" for at in range(60)]
    y = [town.startswith("hamlet") or town == "town 0" for town in towns]
    tree = fit({"place": towns}, y)
    assert "hamlet" not in to_json(tree)
    assert tree.predict({"place": towns}).tolist() == y
    assert tree.question(0).branch("hamlet 7") == tree.question(0).branch("town 0")
    assert tree.notes_on({"place": towns}) == []
