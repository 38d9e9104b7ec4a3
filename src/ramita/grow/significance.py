"""Could the best first question be luck? A G-test, with Bonferroni's correction as in CHAID."""

import math
from dataclasses import replace

import numpy as np

from ramita.grow.rules import Rules
from ramita.grow.task import Task
from ramita.tree import QuestionKind, impurity

_ROWS_SAMPLED = 10_000


def root_p_value(task: Task, rules: Rules, row_weight: float) -> float:
    """`rules` choose the question, and `row_weight` is worth one independent row."""
    rules = replace(rules, max_depth=1, gain_factors=())
    shape, _totals = task.grow_freely(rules, task.tilted_weights, task.rows, task.threads)
    stump = task.growth(shape, task.rows, threads=task.threads)
    if len(stump.shape) == 1:
        return 1.0
    weight = stump.totals.sum(axis=1)
    rows = float(weight[0]) / row_weight
    mixed = weight / weight[0] * impurity(stump.totals, "entropy") * math.log(2)
    statistic = max(2 * rows * float(mixed[0] - mixed[1:].sum()), 0)
    freedom, questions = max(np.count_nonzero(stump.totals[0]) - 1, 1), float(len(task.cells))
    if stump.shape.kind[0] == QuestionKind.SUBSET:
        # No subset gains more than a branch for each category would.
        freedom *= len(stump.shape.category) + int(stump.shape.missing_branch[0] >= 0) - 1
    else:
        # Neighbouring thresholds go together, so they count for less (Miller and Siegmund, 1982).
        values = task.cells[stump.shape.column[0]][:_ROWS_SAMPLED]
        questions *= min(len(np.unique(values)) - 1, 1 + statistic * math.log(max(rows, 1)) / 2)
    return min(1.0, max(questions, 1) * _chi_squared_tail(statistic, freedom))


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """By Wilson and Hilferty's cube root (1931). Importing scipy would take longer than a fit."""
    variance = 2 / (9 * freedom)
    deviations = ((statistic / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)
    return math.erfc(deviations / math.sqrt(2)) / 2
