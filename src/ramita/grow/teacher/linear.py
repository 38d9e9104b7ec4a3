"""The other half of the teacher: a linear discriminant, which adds up many weak columns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.grow import tuning
from ramita.grow.task import Rows, Task
from ramita.grow.teacher.synthetic import Cells
from ramita.problem.weights import Floats

_FEWEST_ROWS_OF_A_CATEGORY = 3


def features_of(cells: Cells, real: Rows) -> Floats:
    """A row of numbers of about one scale for each row, centred on the `real` ones."""
    room = max(2, tuning.LINEAR_FEATURES // len(cells))
    features = np.vstack(
        [
            _ranks(column, real) if column.dtype.kind == "f" else _indicators(column, real, room)
            for column in cells
        ],
        dtype=float,
    )
    seen = features[:, real]
    varies = np.ptp(seen, axis=1) > 0
    return np.ascontiguousarray((features[varies] - seen[varies].mean(axis=1, keepdims=True)).T)


def _ranks(numbers: Floats, real: Rows) -> Floats:
    """Ranks, which neither units nor outliers move, and whether the number is missing."""
    missing = np.isnan(numbers)
    values, counts = np.unique(numbers[real][~missing[real]], return_counts=True)
    middles = (np.cumsum(counts) - counts / 2) / max(counts.sum(), 1) - 0.5
    # NaN sorts last, and gets the 0 that is appended.
    return np.array([2.4 * np.append(middles, 0)[np.searchsorted(values, numbers)], 0.7 * missing])


def _indicators(codes: NDArray[Any], real: Rows, most: int) -> NDArray[np.bool_]:
    values, counts = np.unique(codes[real], return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:most]
    kept = values[commonest[counts[commonest] >= _FEWEST_ROWS_OF_A_CATEGORY]]
    return np.asarray(codes == kept[:, None])


def linear_votes(task: Task, rows: Rows, features: Floats, asked: Rows) -> Floats:
    """Each class's probability for the `asked` rows of `features`, learnt from its `rows`."""
    weights = np.ones(len(rows)) if task.weights is None else task.weights[rows]
    weights = weights / weights.sum()
    labels, seen = task.labels[rows], features[rows]
    members = (labels == np.arange(len(task.classes))[:, None]) * weights
    priors = members.sum(axis=1)
    means = members @ seen / np.where(priors > 0, priors, 1)[:, None]
    within = (seen - means[labels]) * np.sqrt(weights)[:, None]
    ridge = tuning.RIDGE * float((weights @ seen**2).sum() or 1) / len(rows)
    slopes = np.linalg.solve(within.T @ within + ridge * np.eye(seen.shape[1]), means.T)
    scores = (features @ slopes)[asked] - (means.T * slopes).sum(axis=0) / 2
    scores[:, priors == 0] = -np.inf
    odds = priors * np.exp(scores - scores.max(axis=1, keepdims=True))
    # Libraries of linear algebra differ in the last digits, which must not break a tie.
    return np.asarray(odds / odds.sum(axis=1, keepdims=True)).round(6)
