"""Every question that a numeric column could ask: impurity by threshold."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.explain.arithmetic import ROUNDING, ClassTotals, Floats, gain, mean_impurity, score
from ramita.explain.thinning import NodeRows
from ramita.table import ColumnSpec
from ramita.tree import Criterion
from ramita.tree.wording import value_text


@dataclass(frozen=True, eq=False)
class Midpoints:
    """Arrays have an entry for each threshold, ascending."""

    spec: ColumnSpec
    criterion: Criterion
    thresholds: Floats
    """For a date, seconds since 1970."""
    branches: ClassTotals
    """By threshold, branch (`<=`, then `>`) and class, with missing values where they do best."""
    missing_branch: NDArray[np.intp] | None
    """`None` if no value is missing."""
    best: int | None
    """The position of the column's best question, if that is a threshold."""

    @property
    def impurity(self) -> Floats:
        return mean_impurity(self.branches.weights, self.criterion)

    @property
    def gain(self) -> Floats:
        return gain(self.branches.weights, self.criterion)

    @property
    def gain_ratio(self) -> Floats:
        return score(self.branches.weights, "gain_ratio")

    def to_dict(self) -> dict[str, Any]:
        thresholds: list[Any] = self.thresholds.tolist()
        if self.spec.kind == "date":
            thresholds = [value_text(self.spec, each) for each in thresholds]
        figures = {
            "threshold": thresholds,
            "counts": self.branches.counts.tolist(),
            "impurity": self.impurity.tolist(),
            "gain": self.gain.tolist(),
        }
        if self.criterion == "gain_ratio":
            figures["gain_ratio"] = self.gain_ratio.tolist()
        each = [dict(zip(figures, row, strict=True)) for row in zip(*figures.values(), strict=True)]
        return {"column": self.spec.name, "thresholds": each}


def thresholds_between(values: Floats, most: int | None) -> Floats:
    """Midway between adjacent values; past `most`, that many, evenly spread among them."""
    distinct = np.unique(values[~np.isnan(values)])
    gaps = np.arange(max(len(distinct) - 1, 0))
    if most is not None and len(gaps) > most:
        gaps = np.linspace(0, gaps[-1], most).round().astype(np.intp)
    pairs = zip(distinct[gaps].tolist(), distinct[gaps + 1].tolist(), strict=True)
    return np.array([_midpoint(low, high) for low, high in pairs], dtype=np.float64)


def divide_at(
    thresholds: Floats, values: Floats, sample: NodeRows
) -> tuple[ClassTotals, ClassTotals]:
    """The rows on each side of each threshold, and those that have no value."""
    stretch = np.where(np.isnan(values), len(thresholds) + 1, np.searchsorted(thresholds, values))
    classes = sample.classes
    cells, size = stretch * classes + sample.labels, (len(thresholds) + 2) * classes
    counts = np.bincount(cells, None, size).reshape(-1, classes)
    weighed = np.bincount(cells, sample.weights, size).reshape(-1, classes).astype(np.float64)
    return ClassTotals(_sides(counts[:-1]), _sides(weighed[:-1])), ClassTotals(
        counts[-1], weighed[-1]
    )


def with_missing(
    known: ClassTotals, missing: ClassTotals, criterion: Criterion, fewest: int
) -> tuple[ClassTotals, NDArray[np.intp]]:
    """With the missing values on the side that scores best, and which side that is."""
    sides = np.eye(2, dtype=np.int64)[:, None, :, None]
    counts, weights = known.counts + sides * missing.counts, known.weights + sides * missing.weights
    left, right = np.where(counts.sum(-1).min(-1) >= fewest, gain(weights, criterion), -1)
    if criterion == "purity":
        tied = np.abs(left - right) <= ROUNDING
        left, right = np.where(tied, score(weights, "gini"), (left, right))
    branch = (left - right <= ROUNDING).astype(np.intp)
    each = np.arange(len(branch))
    return ClassTotals(counts[branch, each], weights[branch, each]), branch


def _sides(stretches: NDArray[Any]) -> NDArray[Any]:
    below = stretches.cumsum(axis=0)
    return np.stack([below[:-1], below[-1] - below[:-1]], axis=1)


def _midpoint(low: float, high: float) -> float:
    """To 15 digits, as the kernel's: 0.15 between 0.1 and 0.2, not 0.15000000000000002."""
    middle = low / 2 + high / 2
    if not low <= middle < high:
        return low
    tidy = round(middle, 14 - math.floor(math.log10(max(abs(low), abs(high)))))
    return (tidy if low < tidy < high else middle) + 0.0
