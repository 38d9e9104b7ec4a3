"""The tree that learns from the teacher's labels."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ramita._kernel.trees import Binned
from ramita.grow.effort import Effort
from ramita.grow.growth import Growth
from ramita.grow.rules import Rules
from ramita.grow.task import Rows, Task
from ramita.grow.teacher.forest import forest_votes
from ramita.grow.teacher.linear import features_of, linear_votes
from ramita.grow.teacher.made_up import make_up
from ramita.problem.weights import Floats, on_grid
from ramita.table import Table

_REAL_TO_MADE_UP_WEIGHT = 0.25
# Whole weights let the kernel look its logarithms up.
_WEIGHT_OF_A_SURE_LABEL = 5
# The charges for luck are lighter, since the teacher has averaged most of it away.
_SHARE_OF_THE_CHARGES = 0.25


class Classroom:
    """The real rows followed by the made-up ones, ready for each fold's teacher and tree."""

    def __init__(self, task: Task, rules: Rules, effort: Effort) -> None:
        made_up = make_up(task, effort.made_up_rows, np.random.default_rng(task.seed))
        self._cells = [np.append(*pair) for pair in zip(task.cells, made_up.cells, strict=True)]
        columns = zip(task.table.columns, self._cells, strict=True)
        self._table = Table(
            tuple(replace(column, values=cells) for column, cells in columns), len(self._cells[0])
        )
        self._task, self._rules, self._effort = task, rules, effort
        self._originals = made_up.originals
        self._binned = Binned(self._cells, len(self._table))
        self._features = features_of(self._cells, task.all_rows)

    def grow(self, rows: Rows | None, threads: int) -> Growth:
        is_whole = rows is self._task.rows
        lesson = self.whole_lesson if is_whole else self._lesson(rows, self._effort.fold_trees)
        taught = lesson.grow_greedily(lesson.rules, lesson.rows, threads)
        return self._task.growth(taught.shape, rows, guide=taught.totals)

    @cached_property
    def whole_lesson(self) -> Task:
        return self._lesson(self._task.rows, self._effort.teacher_trees)

    def _lesson(self, rows: Rows | None, trees: int) -> Task:
        """These real rows and those made from them, with the teacher's labels."""
        task, size = self._task, len(self._table)
        real = task.all_rows if rows is None else rows
        made_up = np.flatnonzero(np.isin(self._originals, real)).astype(np.uint32) + len(task.table)
        own = np.ones(len(real)) if task.weights is None else task.weights[real]

        labels, weights = np.zeros(size, np.int32), np.zeros(size)
        labels[real] = task.labels[real]
        labels[made_up], weights[made_up] = self._teach(real, made_up, trees)
        per_row = max(1, round(_REAL_TO_MADE_UP_WEIGHT * weights.sum() / len(real)))
        weights[real] = own * (per_row / own.mean())
        row_weight = _SHARE_OF_THE_CHARGES * weights.sum() / len(real)
        # A question that can't pay its charge here would only tell made-up rows apart.
        rules = replace(self._rules, row_weight=row_weight, min_gain=0)
        return replace(
            task,
            table=self._table,
            binned=self._binned,
            labels=labels,
            weights=on_grid(weights),
            rows=np.append(real, made_up),
            rules=rules,
        )

    def _teach(self, real: Rows, made_up: Rows, trees: int) -> tuple[NDArray[np.intp], Floats]:
        rng = np.random.default_rng([self._task.seed, len(real), int(real.sum())])
        forest = forest_votes(self._task, real, self._cells, made_up, trees, rng)
        linear = linear_votes(self._task, real, self._features, made_up)
        return _best_labels((forest + linear) / 2, self._task.objective.loss)


def _best_labels(votes: Floats, loss: Floats) -> tuple[NDArray[np.intp], Floats]:
    """The label that loses least, and a weight that grows with its lead over the next."""
    expected = np.einsum("ra,ap->rp", votes, loss)
    labels = expected.argmin(axis=1)
    least, second = np.partition(expected, 1, axis=1)[:, :2].T
    lead = (second - least) / np.maximum(loss.max(axis=1)[labels], second - least).clip(1e-300)
    return labels, np.maximum(1, np.rint(_WEIGHT_OF_A_SURE_LABEL * lead))
