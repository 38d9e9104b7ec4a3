"""Problems for the searches' tests."""

from dataclasses import astuple, replace

import numpy as np

from ramita import TreeClassifier
from ramita.grow.search import SearchTask
from ramita.table import Column
from ramita.tree.shape import Shape

_NONE = np.array([-1], np.int32)
LEAF = Shape(
    _NONE,
    np.zeros(1, np.int8),
    _NONE,
    np.zeros(1),
    _NONE,
    _NONE + 1,
    np.zeros(2, np.int32),
    _NONE[:0],
    _NONE[:0],
)


def numeric(values, name="x"):
    return Column(name, "numeric", np.asarray(values, float))


def categorical(codes, name="c"):
    codes = np.asarray(codes, np.int32)
    return Column(name, "categorical", codes, tuple(range(codes.max() + 1)))


def problem_of(columns, labels, **options):
    labels = np.asarray(labels, np.int32)
    return SearchTask(columns=columns, labels=labels, classes=int(labels.max()) + 1, **options)


def greedy(problem):
    """The greedy tree, for a problem of numeric columns."""
    model = TreeClassifier(
        search="greedy",
        prune="none",
        max_depth=problem.max_depth,
        max_leaf_nodes=problem.max_leaves,
    )
    cells = np.column_stack([column.values for column in problem.columns])
    return model.fit(cells, problem.labels).tree_.shape


def same_shape(one, other):
    pairs = zip(astuple(one), astuple(other), strict=True)
    return all(np.array_equal(a, b, equal_nan=True) for a, b in pairs)


def random_column(rng, rows, most_values):
    missing = rng.random(rows) < rng.choice([0, 0, 0.25])
    if rng.random() < 0.4:
        return categorical(np.where(missing, -1, rng.integers(rng.integers(2, 6), size=rows)))
    values = rng.integers(rng.integers(2, most_values + 1), size=rows) / 10 - 0.3
    return numeric(np.where(missing, np.nan, values))


def random_options(rng, rows, classes):
    by_class = rng.choice([0, 0.1, 1, 5], (classes, 1)) * (1 - np.eye(classes))
    # Sums of these weights need counters of 8, 16 and 32 bits, and more.
    weights = rng.integers(1, rng.choice([4, 2**9, 2**20, 2**40]), size=rows) / 4
    choices = {
        "rows": rng.permutation(rows)[: rows - 3],
        "weights": weights,
        "loss": by_class
        if rng.random() < 0.5
        else rng.choice([0, 0.1, 0.3, 1, 2], (classes, classes)),
        "max_leaves": int(rng.integers(2, 7)),
        "min_samples_leaf": int(rng.integers(2, 5)),
        "min_samples_split": int(rng.integers(3, 9)),
        "min_weight_leaf": 2.5,
        "leaf_cost": float(rng.choice([0.1, 0.5, 1, 2])),
        "multiway": True,
        "criterion": "entropy",
    }
    return {name: value for name, value in choices.items() if rng.random() < 0.25}


def random_problem(seed, rows, columns, most_values, depth):
    """Full of ties, with a random choice of kinds, missing values, weights, losses and limits."""
    rng = np.random.default_rng(seed)
    classes = int(rng.integers(2, 5))
    return SearchTask(
        columns=[random_column(rng, rows, most_values) for _ in range(columns)],
        labels=rng.integers(classes, size=rows, dtype=np.int32),
        classes=classes,
        max_depth=depth,
        **random_options(rng, rows, classes),
    )


def with_tidy_labels(problem):
    """Labels that follow from the cells, in long runs."""
    score = sum(np.nan_to_num(c.values / (10 if c.categories else 1)) for c in problem.columns)
    edges = np.quantile(score, np.linspace(0, 1, problem.classes + 1)[1:-1])
    return replace(problem, labels=np.searchsorted(edges, score).astype(np.int32))
