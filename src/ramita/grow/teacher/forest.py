"""Half of the teacher: a random forest (Breiman, 2001), which sees columns that act together."""

import math

import numpy as np

from ramita.grow import tuning
from ramita.grow.rules import Rules
from ramita.grow.task import Rows, Task
from ramita.grow.teacher.synthetic import Cells
from ramita.problem.weights import Floats


def forest_votes(
    task: Task, rows: Rows, cells: Cells, asked: Rows, trees: int, rng: np.random.Generator
) -> Floats:
    """Each class's probability for the `asked` rows of `cells`, learnt from the task's `rows`.

    The cells are coded as those that the task has binned.
    """
    columns, classes = len(cells), len(task.classes)
    rules = Rules(
        columns_tried=math.ceil(max(math.sqrt(columns), columns / 3)),
        exact_categories=tuning.FOREST_EXACT_CATEGORIES,
        category_charge=tuning.FOREST_PER_CATEGORY,
        lone_charge=tuning.PER_LONE_CATEGORY,
        row_weight=1.0 if task.weights is None else float(task.weights[rows].mean()),
        min_gain=-math.inf,
    )
    bags = list(rng.choice(rows, (trees, len(rows))))
    seeds = rng.integers(2**62, size=trees).tolist()
    votes = task.binned.forest_votes(
        task.labels, classes, rules, task.weights, bags, seeds, cells, asked
    )
    return votes / trees
