"""Do the columns go with the labels at all? A permutation test, like the global one of conditional
inference trees (Hothorn, Hornik and Zeileis, 2006).

On a few hundred rows it finds signals that the folds' trees can't tell from luck: one modest risk
factor, or many slight ones.
"""

import numpy as np

from ramita.grow import tuning
from ramita.grow.task import Task
from ramita.grow.teacher.linear import features_of
from ramita.problem.weights import Floats


def is_associated(task: Task) -> bool:
    """The rows must be independent. A large table gets no test: its folds have power enough."""
    if task.size > tuning.TAUGHT_ROWS or task.size * len(task.cells) > tuning.TAUGHT_CELLS:
        return False
    rows = task.all_rows
    features = features_of(task.cells, rows)[rows]
    features /= np.linalg.norm(features, axis=0)
    orders = np.tile(np.arange(len(rows)), (1 + tuning.SHUFFLES, 1))
    orders[1:] = np.random.default_rng(task.seed).permuted(orders[1:], axis=1)
    # Cubes of the correlations: squares would drown one strong column among many useless ones.
    strengths = np.sum(
        [(np.abs(each[orders] @ features) ** 3).sum(axis=1) for each in _residuals(task)], axis=0
    )
    # Libraries of linear algebra differ in the last digits, which must not break a tie.
    return bool(np.mean(strengths >= strengths[0] * (1 - 1e-9)) <= tuning.SIGNIFICANCE)


def _residuals(task: Task) -> list[Floats]:
    """For each of the commonest classes: whether a row has it, less its share, scaled to 1."""
    labels = task.labels[task.all_rows]
    weights = np.ones(len(labels)) if task.weights is None else task.weights[task.all_rows]
    commonest = np.argsort(-np.bincount(labels), kind="stable")[: tuning.TESTED_CLASSES]
    found = []
    for label in commonest[: 1 if len(commonest) == 2 else None]:
        residual = weights * ((labels == label) - np.average(labels == label, weights=weights))
        found.append(residual / (np.linalg.norm(residual) or 1))
    return found
