"""Seeded tables with all that makes a splitter go wrong, and a short way to fit them."""

import numpy as np

from ramita.grow import fit_table, recipe_for
from ramita.grow.task import make_task
from ramita.options import TreeOptions
from ramita.problem import LabelCounts, problem_of
from ramita.problem.sample import checked_sample
from ramita.table import as_table, encode_labels
from ramita.tree.storage import to_json


def fit(X, y, weights=None, **options):
    return fit_table(as_table(X), encode_labels(y), TreeOptions(**options), weights=weights).tree


def textbook(X, y, weights=None, **options):
    return fit(X, y, weights, **{"search": "greedy", "prune": "none", **options})


def questions_of(tree):
    return [None if tree.is_leaf(node) else tree.question(node) for node in range(tree.n_nodes)]


def same_tree(one, other):
    return to_json(one) == to_json(other)


def awkward_column(rng, rows, categories=5):
    match rng.integers(5):
        case 0:
            cells = rng.integers(rng.integers(1, 6), size=rows).astype(float).tolist()
        case 1:
            cells = rng.normal(size=rows).round(rng.integers(1, 4)).tolist()
        case 2:
            cells = np.exp(rng.normal(scale=8, size=rows)).tolist()
        case _:
            cells = [
                f"c{code}" for code in rng.integers(rng.integers(1, categories + 1), size=rows)
            ]
    gaps = rng.random(rows) < rng.choice([0, 0, 0.1, 0.5])
    return [None if gap else cell for gap, cell in zip(gaps, cells, strict=True)]


def awkward_table(seed, rows, columns=4, categories=5):
    """Columns by name, labels that partly follow them, and weights or None."""
    rng = np.random.default_rng(seed)
    X = {f"x{at}": awkward_column(rng, rows, categories) for at in range(columns)}
    classes = rng.choice([2, 2, 3, 6])
    followed = as_table(X).columns[rng.integers(columns)].values
    ranks = np.searchsorted(np.sort(followed), followed) * classes // rows
    y = np.where(
        rng.random(rows) < rng.choice([0, 0.3, 0.9]), ranks, rng.integers(classes, size=rows)
    )
    weights = [None, rng.integers(1, 5, rows) * 1.0, rng.integers(1, 999, rows) / 64][
        rng.integers(3)
    ]
    return X, y, weights


def task_of(X, y, weights=None, **options):
    options, labels = TreeOptions(**options), encode_labels(y)
    problem = problem_of(LabelCounts.of(labels), options)
    return make_task(problem, recipe_for(options), checked_sample(as_table(X), labels, weights))
