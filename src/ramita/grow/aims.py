"""From what the user aims at (a metric, costs, a recall) to the objective that serves it."""

from collections.abc import Sequence

import numpy as np

from ramita.grow.objectives import BestAuc, BestF1, LeastCost, MacroF1, Objective, RecallTarget
from ramita.metrics.classes import cost_matrix
from ramita.problem import Aim, Problem
from ramita.problem.weights import Floats, balancing
from ramita.table import Label


def objective_for(problem: Problem, totals: Floats) -> Objective:
    """The objective that serves the problem's aim, on rows whose classes weigh `totals`."""
    aim, positive = problem.aim, problem.target.positive_at
    objective = _without_target(aim, problem.target.classes, totals, positive)
    if aim.min_recall is None or positive is None:
        return objective
    # A high recall is decided among the unlikely rows, so growth must attend to the misses there.
    odds = min(aim.min_recall / max(1 - aim.min_recall, 1e-9), 100)
    rest = _rest_per_positive(totals, positive)
    loss = objective.loss.copy()
    loss[positive] = np.maximum(loss[positive], 2 * np.sqrt(odds * rest) * (loss[positive] > 0))
    scorer = Objective(objective.loss, positive) if aim.metric == "auc" else objective
    return RecallTarget(loss, positive, aim.min_recall, scorer)


def _without_target(
    aim: Aim, classes: Sequence[Label], totals: Floats, positive: int | None
) -> Objective:
    errors = 1 - np.eye(len(classes))
    if (costs := cost_matrix(aim.costs, classes)) is not None:
        return LeastCost(costs, positive)
    if aim.metric == "balanced_accuracy":
        return Objective(errors * balancing(totals)[:, None], positive)
    if aim.metric == "auc":
        return BestAuc(errors * balancing(totals)[:, None], positive)
    if aim.metric != "f1":
        return Objective(errors, positive)
    # F1 ignores true negatives, so a miss weighs more than for accuracy, but less than if balanced.
    stakes = np.sqrt(balancing(totals))
    if positive is None:
        return MacroF1(errors * stakes[:, None], positive)
    rest = _rest_per_positive(totals, positive)
    errors[positive] *= max(np.sqrt(rest), 1)
    return BestF1(errors, positive)


def _rest_per_positive(totals: Floats, positive: int) -> float:
    return float((totals.sum() - totals[positive]) / max(totals[positive], 1e-300))
