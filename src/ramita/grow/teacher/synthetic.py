"""Rows that might have been in the table, in the manner of MUNGE (Buciluǎ et al., 2006).

No label is looked at, so all the folds share them.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.grow import tuning
from ramita.grow.task import Rows, Task
from ramita.problem.weights import Floats

Cells = list[NDArray[Any]]


@dataclass(frozen=True, eq=False)
class SyntheticRows:
    originals: Rows
    """The real row that each was made from."""
    cells: Cells


def synthesise(task: Task, count: int, rng: np.random.Generator) -> SyntheticRows:
    """Real rows, each with some cells taken from other rows and its numbers nudged."""
    rows = task.all_rows
    weights = np.ones(len(rows)) if task.weights is None else task.weights[rows]
    steps = (np.arange(count) + rng.random()) * (weights.sum() / count)
    originals = rows[np.searchsorted(np.cumsum(weights)[:-1], steps)]
    cells = []
    for real in task.cells:
        # One draw decides both whether a cell is swapped and whose cell it gets.
        draws = rng.integers(round(count / tuning.SWAPPED_SHARE), size=count)
        column = real[originals[np.where(draws < count, draws, np.arange(count))]]
        cells.append(_nudged(column, real[rows], rng) if real.dtype.kind == "f" else column)
    return SyntheticRows(originals, cells)


def _nudged(numbers: Floats, real: Floats, rng: np.random.Generator) -> Floats:
    """Each moved a little, to a value that some real row has, so that thresholds stay round."""
    known = np.sort(real[~np.isnan(real)])
    if not len(known):
        return numbers
    # Two thirds of a normal column lie within one standard deviation; outliers don't move this.
    deviation = known[len(known) * 5 // 6] / 2 - known[len(known) // 6] / 2
    # It shrinks with the fifth root of the rows, as the bandwidth of a density estimate does.
    step = deviation * tuning.NUDGE * len(known) ** -0.2
    with np.errstate(over="ignore"):
        moved = numbers + step * rng.standard_normal(len(numbers))
    values = np.unique(known)
    nearest = values[np.searchsorted(values[:-1] / 2 + values[1:] / 2, moved)]
    return np.where(np.isnan(numbers), numbers, nearest)
