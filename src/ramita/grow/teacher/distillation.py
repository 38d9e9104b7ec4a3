"""The tree that learns from the teacher's labels."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ramita.grow import tuning
from ramita.grow.growth import Growth
from ramita.grow.objectives import BestAuc
from ramita.grow.pruning import leaves_at
from ramita.grow.rules import Rules
from ramita.grow.steering.grafting import fixed_questions
from ramita.grow.task import Rows, Task, binned_columns
from ramita.grow.teacher.forest import forest_votes
from ramita.grow.teacher.linear import features_of, linear_votes
from ramita.grow.teacher.synthetic import Cells, synthesise
from ramita.problem.weights import Floats, on_grid
from ramita.table import Table


def may_be_taught(task: Task) -> bool:
    rules, columns = task.rules, len(task.cells)
    # Limits that are about real rows would not hold among synthetic ones.
    is_limited = (
        rules.min_split_rows > 2
        or rules.min_leaf_rows > 1
        or rules.min_leaf_weight > 0
        or rules.min_gain > 0
    )
    is_small = (
        task.size <= tuning.TAUGHT_ROWS
        and columns <= tuning.TAUGHT_COLUMNS
        and (task.size + _synthetic_rows(task)) * columns <= tuning.TAUGHT_CELLS
        and 1 < len(task.classes) <= tuning.MANY_CLASSES
    )
    # Its labels say nothing of the order of rows far from the boundary, which AUC counts as much.
    return is_small and not is_limited and not isinstance(task.objective, BestAuc)


def _synthetic_rows(task: Task) -> int:
    return min(tuning.SYNTHETIC_PER_ROW * task.size, tuning.SYNTHETIC_ROWS)


class Distillation:
    """The real rows followed by the synthetic ones, ready for each fold's teacher and tree."""

    def __init__(self, task: Task, rules: Rules) -> None:
        synthetic = synthesise(task, _synthetic_rows(task), np.random.default_rng(task.seed))
        # A soft label is two copies of a row, one of each class. More classes would take too many.
        self._is_soft = task.objective.probabilities and len(task.classes) == 2
        pairs = list(zip(task.cells, synthetic.cells, strict=True))
        cells = [np.append(*pair) for pair in pairs]
        copied = [np.concatenate([real, made, made]) for real, made in pairs]
        self._table = _with_cells(task.table, copied if self._is_soft else cells)
        self._task, self._rules = task, rules
        self._originals = synthetic.originals
        coded = task.steering.coding.columns(self._table.columns)
        self._coded_cells, self._binned = [each.values for each in coded], binned_columns(coded)
        self._features = features_of(cells, task.all_rows)

    def grow(self, rows: Rows | None, threads: int) -> Growth:
        is_whole = rows is self._task.rows
        taught = (
            self.transfer_set if is_whole else self._labelled(rows, tuning.FOREST_TREES_IN_A_FOLD)
        )
        shape, guide = taught.grow_shape(taught.rules, taught.rows, threads)
        if taught.tilted_weights is not taught.weights:
            guide = taught.totals(shape, taught.rows, threads)
        growth = self._task.growth(shape, rows, guide)
        if not self._is_soft:
            return growth
        if (outline := self._task.steering.outline) is not None:
            growth = replace(growth, fixed=fixed_questions(outline, shape))
        risk = replace(growth, guide=growth.totals).risk(self._task.objective)
        price = np.array([tuning.REAL_SUPPORT / growth.rows[0]])
        return growth.cut_at(leaves_at(growth.shape, risk, price)[0])

    @cached_property
    def transfer_set(self) -> Task:
        return self._labelled(self._task.rows, tuning.FOREST_TREES)

    def _labelled(self, rows: Rows | None, trees: int) -> Task:
        """These real rows and those made from them, with the teacher's labels."""
        task, size = self._task, len(self._table)
        real = task.all_rows if rows is None else rows
        made_from_them = np.flatnonzero(np.isin(self._originals, real)).astype(np.uint32)
        synthetic = made_from_them + len(task.table)
        own = np.ones(len(real)) if task.weights is None else task.weights[real]

        rng = np.random.default_rng([task.seed, len(real), int(real.sum())])
        forest = forest_votes(task, real, self._coded_cells, synthetic, trees, rng)
        linear = linear_votes(task, real, self._features, synthetic)
        votes = tuning.FOREST_SHARE * forest + (1 - tuning.FOREST_SHARE) * linear
        labels, weights = np.zeros(size, np.int32), np.zeros(size)
        labels[real] = task.labels[real]
        if self._is_soft:
            copies = synthetic + len(self._originals)
            labels[copies], weights[copies] = 1, _soft_weights(votes, task.objective.loss, rng)
            weights[synthetic] = tuning.SOFT_LABEL_WEIGHT - weights[copies]
        else:
            labels[synthetic], weights[synthetic] = _best_labels(votes, task.objective.loss)
        real_weight = tuning.REAL_WEIGHT + tuning.REAL_WEIGHT_PER_ROW * task.size
        per_row = max(1, round(real_weight * weights.sum() / len(real)))
        weights[real] = own * (per_row / own.mean())
        row_weight = tuning.TAUGHT_PENALTY_SHARE * weights.sum() / len(real)
        # A question that can't pay its penalty here would only tell synthetic rows apart.
        rules = replace(self._rules, row_weight=row_weight, min_gain=0)
        return replace(
            task,
            table=self._table,
            binned=self._binned,
            labels=labels,
            weights=on_grid(weights),
            rows=np.flatnonzero(weights).astype(np.uint32),
            rules=rules,
        )


def _with_cells(table: Table, cells: Cells) -> Table:
    pairs = zip(table.columns, cells, strict=True)
    return Table(tuple(replace(column, values=values) for column, values in pairs), len(cells[0]))


def _soft_weights(votes: Floats, loss: Floats, rng: np.random.Generator) -> Floats:
    """The second class's part of each row's weight, rounded at random so that small ones count."""
    share = tuning.SOFTNESS * votes[:, 1] + (1 - tuning.SOFTNESS) * _best_labels(votes, loss)[0]
    return np.asarray(np.floor(tuning.SOFT_LABEL_WEIGHT * share + rng.random(len(votes))))


def _best_labels(votes: Floats, loss: Floats) -> tuple[NDArray[np.intp], Floats]:
    """The label that loses least, and a weight that grows with its lead over the next."""
    expected = np.einsum("ra,ap->rp", votes, loss)
    labels = expected.argmin(axis=1)
    least, second = np.partition(expected, 1, axis=1)[:, :2].T
    lead = (second - least) / np.maximum(loss.max(axis=1)[labels], second - least).clip(1e-300)
    return labels, np.maximum(1, np.rint(tuning.SURE_LABEL_WEIGHT * lead))
