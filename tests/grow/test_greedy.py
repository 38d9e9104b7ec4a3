"""The kernel's trees against a brute-force splitter, and against scikit-learn's."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

from ramita import TreeClassifier, read_table
from ramita.tree import IsMissing
from tests.grow.brute_force import beats, best_question, cost, score
from tests.grow.tables import awkward_table, questions_of, same_tree, textbook

CRITERIA = ["gini", "entropy", "gain_ratio", "purity"]


def check_every_node(
    X, y, weights, criterion, max_depth=None, min_rows=1, share=0.0, ways="binary"
):
    tree = textbook(
        X,
        y,
        weights,
        criterion=criterion,
        max_depth=max_depth,
        min_samples_leaf=min_rows,
        min_weight_fraction_leaf=share,
        branching=ways,
    )
    weights = np.ones(len(y)) if weights is None else weights
    everything = list(zip(zip(*X.values(), strict=True), y.tolist(), weights.tolist(), strict=True))
    waiting = [(0, everything)]
    while waiting:
        node, rows = waiting.pop()
        assert tree.counts[node].tolist() == [sum(r[1] == c for r in rows) for c in tree.classes]
        if tree.shape.depths[node] == max_depth or cost(rows, "gini") < 1e-9:
            assert tree.is_leaf(node)
            continue
        best = best_question(rows, criterion, ways == "multiway", min_rows, share * weights.sum())
        if tree.is_leaf(node):
            assert best is None or best[0][0] < 1e-9
            continue
        question, column = tree.question(node), tree.shape.column[node]
        branches = [[] for _ in range(question.branches)]
        for row in rows:
            branches[question.branch(row[0][column])].append(row)
        found = score(branches, criterion)
        assert not beats(best[0], found)
        assert not beats(found, best[0])
        assert column == best[1]
        if best[2] == np.inf:
            assert isinstance(question, IsMissing)
        elif best[2] is not None:
            assert tree.shape.threshold[node] == pytest.approx(best[2], rel=1e-13, abs=1e-15)
        waiting += zip(tree.children(node), branches, strict=True)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(25))
def test_small_tables(criterion, seed):
    check_every_node(*awkward_table(seed, rows=5 + 2 * seed), criterion)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(100, 112))
def test_limits_on_leaves(criterion, seed):
    limits = {"min_rows": 1 + seed % 6, "share": (seed % 4) * 0.05}
    check_every_node(*awkward_table(seed, rows=60), criterion, **limits)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(200, 210))
def test_multiway(criterion, seed):
    check_every_node(*awkward_table(seed, rows=50), criterion, ways="multiway")


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(300, 312))
def test_cuts_hidden_within_bins(criterion, seed):
    X, y, weights = awkward_table(seed, rows=120, columns=3)
    # Rows of no weight are not learnt from, but they take up the bins: the rest must share a few.
    rng = np.random.default_rng(seed)
    crowd = {
        name: [*cells, *(cells[:1] * 3000 if is_text(cells) else rng.normal(0, 30, 3000).tolist())]
        for name, cells in X.items()
    }
    weights = np.ones(120) if weights is None else weights
    limits = {"criterion": criterion, "min_samples_leaf": 1 + 4 * (seed % 3 == 0)}
    crowded = textbook(crowd, np.resize(y, 3120), np.append(weights, np.zeros(3000)), **limits)
    assert questions_of(crowded) == questions_of(textbook(X, y, weights, **limits))


def is_text(cells):
    return any(isinstance(cell, str) for cell in cells)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(400, 404))
def test_more_values_than_bins(criterion, seed):
    check_every_node(*awkward_table(seed, rows=420, columns=2), criterion, max_depth=2)


@pytest.mark.parametrize("classes", [2, 4])
def test_twelve_categories_are_exact(classes):
    rng = np.random.default_rng(classes)
    X = {"x": [f"c{code:02}" for code in np.arange(90) % 12]}
    check_every_node(X, rng.integers(classes, size=90), None, "entropy", max_depth=1, min_rows=9)


def test_two_classes_are_exact_with_any_number_of_categories():
    rng = np.random.default_rng(0)
    codes = rng.integers(700, size=5000)
    y = rng.random(5000) < rng.random(700)[codes]
    share = (np.bincount(codes, y) / np.maximum(np.bincount(codes), 1))[codes]
    by_code = textbook(codes[:, None], y, categorical=[0], max_depth=1)
    by_share = textbook(share[:, None], y, max_depth=1)
    assert sorted(by_code.counts.tolist()) == sorted(by_share.counts.tolist())


def test_many_categories_and_classes_find_a_planted_grouping():
    codes = np.random.default_rng(0).integers(400, size=4000)
    tree = textbook(codes[:, None], codes % 4, categorical=[0])
    assert tree.n_leaves == 4


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 5, "min_samples_split": 200},
        {"max_leaf_nodes": 25},
        {"min_samples_leaf": 150},
        {"min_samples_leaf": 0.02, "class_weight": {0: 2.5}},
        {"min_weight_fraction_leaf": 0.03},
        {"min_impurity_decrease": 0.003},
        {"ccp_alpha": 0.004},
    ],
    ids=str,
)
def test_same_tree_as_scikit_learn(criterion, classes, limits):
    X, y = make_classification(6000, 6, n_informative=4, n_classes=classes, random_state=classes)
    X = (X * 2**14).round() / 2**14  # scikit-learn reads float32.
    # Weights that are all different leave no ties.
    weights = (
        np.random.default_rng(0).uniform(0.5, 2, len(y)) if "max_depth" not in limits else None
    )
    ours = textbook(X, y, weights, criterion=criterion, **limits)
    theirs = DecisionTreeClassifier(criterion=criterion, random_state=0, **limits)
    theirs.fit(X, y, weights)
    # With weights, rounding makes scikit-learn split some nodes that are already pure.
    assert ours.n_leaves <= theirs.get_n_leaves()
    assert ours.shape.threshold[0] == pytest.approx(theirs.tree_.threshold[0])
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)
    np.testing.assert_allclose(ours.importances, theirs.feature_importances_, atol=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_row_order_changes_nothing(seed):
    X, y, _ = awkward_table(seed, rows=4000)
    rng = np.random.default_rng(seed)
    weights, order = rng.random(len(y)) if seed % 2 else np.ones(len(y)), rng.permutation(len(y))
    shuffled = {name: [cells[row] for row in order] for name, cells in X.items()}
    assert same_tree(textbook(X, y, weights), textbook(shuffled, y[order], weights[order]))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(3))
def test_weights_are_repeated_rows(criterion, seed):
    X, y, _ = awkward_table(seed, rows=1500)
    repeats = np.random.default_rng(seed).integers(4, size=len(y))
    rows = np.repeat(np.arange(len(y)), repeats)
    repeated = {name: [cells[row] for row in rows] for name, cells in X.items()}
    weighted = textbook(X, y, repeats, criterion=criterion, max_depth=9)
    plain = textbook(repeated, y[rows], criterion=criterion, max_depth=9)
    assert questions_of(weighted) == questions_of(plain)
    np.testing.assert_array_equal(weighted.weights, plain.counts)


@pytest.mark.parametrize("factor", [3, 0.1, 1e-200, 1e200])
def test_the_scale_of_the_weights_changes_nothing(factor):
    X, y, _ = awkward_table(1, rows=300)
    assert questions_of(textbook(X, y, np.full(300, factor))) == questions_of(textbook(X, y))


@pytest.mark.parametrize("seed", range(3))
def test_threads_change_nothing(seed):
    X, y, weights = awkward_table(seed, rows=20_000, columns=6)
    one, many = (textbook(X, y, weights, n_jobs=jobs, max_depth=12) for jobs in (1, 4))
    assert same_tree(one, many)


def test_gain_ratio_gives_the_five_leaves_of_j48_for_the_weather(data):
    for name in ("weather.nominal.arff", "weather.numeric.arff"):
        table = read_table(data / "worked" / name)
        model = TreeClassifier(
            criterion="gain_ratio", branching="multiway", search="greedy", prune="none"
        )
        tree = model.fit(table.drop("play"), table.columns[-1].values).tree_
        assert (tree.n_leaves, tree.question(0).column.name) == (5, "outlook")


def test_gain_ratio_does_not_peel_a_few_rows_off_noisy_numbers():
    for seed in range(30):
        rng = np.random.default_rng(seed)
        rows = rng.normal(size=(400, 5))
        model = TreeClassifier(criterion="gain_ratio", search="greedy", prune="none", max_depth=1)
        tree = model.fit(rows, rows[:, 0] + 2 * rng.normal(size=400) > 0).tree_
        assert tree.counts.sum(axis=1).min() >= 20
