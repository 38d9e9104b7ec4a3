"""From what the user aims at (a metric, costs, a recall) to the objectives that serve it."""

from dataclasses import replace

import numpy as np

from ramita.grow import tuning
from ramita.grow.cutoffs import BestCutOff, GivenCutOff, RecallTarget
from ramita.grow.objectives import BestAuc, MacroF1, Objective
from ramita.metrics.classes import cost_matrix
from ramita.problem import Problem
from ramita.problem.weights import Floats, balancing


def objective_for(problem: Problem, totals: Floats) -> Objective:
    """What the tree is shaped and sized for, on rows whose classes weigh `totals`."""
    aim, positive = problem.aim, problem.target.positive_at
    objective = _for_metric(problem, "accuracy" if aim.probabilities else aim.metric, totals)
    if aim.min_recall is None or positive is None:
        return objective
    # A high recall is decided among the unlikely rows, so growth must attend to the misses there.
    odds = min(aim.min_recall / max(1 - aim.min_recall, 1e-9), 100)
    rest = _rest_per_positive(totals, positive)
    loss = objective.loss.copy()
    loss[positive] = np.maximum(loss[positive], 2 * np.sqrt(odds * rest) * (loss[positive] > 0))
    return RecallTarget(
        loss,
        positive,
        aim.min_recall,
        Objective(objective.loss, positive) if aim.metric == "auc" else objective,
        probabilities=aim.probabilities,
        penalty_factor=1 if aim.probabilities else tuning.RECALL_PENALTY_FACTOR,
    )


def answering_for(problem: Problem, objective: Objective, totals: Floats) -> Objective:
    """What the leaves' answers are chosen for, in a tree that was made for `objective`."""
    aim, positive = problem.aim, problem.target.positive_at
    if aim.threshold is not None and positive is not None:
        given = GivenCutOff(objective.loss, positive, aim.threshold)
        return replace(given, probabilities=not objective.answers_only)
    if not aim.probabilities or aim.metric not in ("f1", "balanced_accuracy"):
        return objective
    if aim.metric == "balanced_accuracy" and len(totals) == 2 and positive is not None:
        return BestCutOff(objective.loss, positive, "youden", probabilities=True)
    return _for_metric(problem, aim.metric, totals)


def unavoidable_cost(problem: Problem, totals: Floats) -> float:
    """What the best answer to every row would cost. Objectives leave it out."""
    costs = cost_matrix(problem.aim.costs, problem.target.classes)
    return 0.0 if costs is None else float(totals @ costs.min(axis=1))


def _for_metric(problem: Problem, metric: str, totals: Floats) -> Objective:
    positive, errors = problem.target.positive_at, 1 - np.eye(len(totals))
    objective = Objective(errors, positive)
    if (costs := cost_matrix(problem.aim.costs, problem.target.classes)) is not None:
        regrets = costs - costs.min(axis=1, keepdims=True)
        objective = Objective(regrets, positive, penalty_factor=tuning.COSTS_PENALTY_FACTOR)
    elif metric in ("balanced_accuracy", "auc"):
        kind = BestAuc if metric == "auc" else Objective
        objective = kind(errors * balancing(totals)[:, None], positive)
    elif metric == "f1" and positive is None:
        # F1 ignores true negatives, so a miss weighs more than for accuracy, less than if balanced.
        objective = MacroF1(errors * np.sqrt(balancing(totals))[:, None], positive)
    elif metric == "f1" and positive is not None:
        errors[positive] *= max(np.sqrt(_rest_per_positive(totals, positive)), 1)
        objective = BestCutOff(errors, positive, "f1")
    return replace(objective, probabilities=problem.aim.probabilities)


def _rest_per_positive(totals: Floats, positive: int) -> float:
    return float((totals.sum() - totals[positive]) / max(totals[positive], 1e-300))
