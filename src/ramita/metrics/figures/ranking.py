"""How well scores order the rows, for two classes or many."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ramita.metrics.figures.intervals import Interval, auc_interval, balanced_rows, rate_interval
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve

_MOST_CURVES = 50


@dataclass(frozen=True, eq=False)
class Ranking:
    """Its figures are NaN unless two classes occur."""

    auc: float
    average_precision: float
    sizes: Floats
    """Of each class that occurs, positives first if there are two."""
    spreads: Floats
    """The AUC's variance is the sum of these, each over its class's rows less one."""
    curve: Curve | None = None
    """For two classes."""
    by_class: Mapping[int, "Ranking"] = field(default_factory=dict)
    """For more: each against the rest."""

    def auc_bounds(self, worth: float) -> Interval:
        sizes = self.sizes * worth
        variance = float(np.sum(self.spreads / np.maximum(sizes - 1, sizes / 2)))
        sides = sizes if len(sizes) == 2 else [balanced_rows(sizes) / 2] * 2
        return auc_interval(self.auc, variance, float(sides[0]), float(sides[1]))

    def precision_bounds(self, worth: float) -> Interval:
        sizes = self.sizes * worth
        # A rate among the positives, but fewer of them: the negatives' scores vary too.
        rows = 0.7 * float(sizes[0] if len(sizes) == 2 else balanced_rows(sizes))
        return rate_interval(self.average_precision * rows, rows)


UNRANKED = Ranking(math.nan, math.nan, np.empty(0), np.empty(0))


def rank_two(curve: Curve) -> Ranking:
    if not len(curve.tp) or not curve.positives or not curve.negatives:
        return UNRANKED
    auc, *spreads, average_precision = curve.summary
    sizes = np.array([curve.positives, curve.negatives])
    return Ranking(auc, average_precision, sizes, np.array(spreads), curve)


def rank_many(sizes: Floats, summaries: Floats) -> Ranking:
    """Hand and Till's (2001) AUC over the classes that occur, from `Answers.class_summaries`.

    It is the mean AUC of all ordered pairs of classes, which is also the mean AUC of each class
    against the rest once every class has the same weight. So it takes a curve a class, not a pair.
    """
    count = np.count_nonzero(sizes)
    if count < 2:
        return UNRANKED
    aucs, as_positive, as_negative, precisions = summaries[sizes > 0].T
    among_the_rest = (as_negative.sum() - as_negative) / (count - 1) ** 2
    # A row's errors in its own column and in the others go together. Twice is the most that this
    # can add, and is exact for two classes.
    spreads = 2 * (as_positive + among_the_rest) / count**2
    return Ranking(float(aucs.mean()), float(precisions.mean()), sizes[sizes > 0], spreads)


def with_class_curves(ranking: Ranking, sizes: Floats, curve_of: Callable[[int], Curve]) -> Ranking:
    """With each class against the rest, unless they are too many to draw."""
    present = np.flatnonzero(sizes).tolist()
    if not 2 <= len(present) <= _MOST_CURVES:
        return ranking
    curves = ((at, curve_of(at)) for at in present)
    by_class = {at: replace(rank_two(curve), curve=curve.thinned()) for at, curve in curves}
    return replace(ranking, by_class=by_class)
