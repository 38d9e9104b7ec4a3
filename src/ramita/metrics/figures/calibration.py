"""Whether probabilities come true as often as they say.

The slope and the intercept are Cox's (1958) logistic recalibration: the slope of the outcome on
the log odds, and the intercept with that slope held at 1 (calibration in the large).
Probabilities of 0 and 1 have no log odds, and are left out of both, as in Harrell's `val.prob`.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ramita._kernel import scores as kernel
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Interval, Z, rate_bounds
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve

_MOST_POINTS = 20_000
"""Past so many distinct probabilities, near neighbours are merged."""
_BINS = 10
_MOST_ROUNDS = 500
_SURE = 300
"""Log odds that are as good as infinite, and do not overflow."""


class Coefficient(NamedTuple):
    value: float
    variance: float
    events: float
    """The rows of the rarer class, for each coefficient that was fitted."""

    def interval(self, worth: float) -> Interval:
        """Wald's, which needs widening when a class has few rows."""
        margin = Z * math.sqrt(self.variance / worth) * (1 + 2 / (self.events * worth))
        return self.value - margin, self.value + margin


_NO_FIT = Coefficient(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class CalibrationBin:
    predicted: float
    """The mean probability of its rows."""
    observed: float
    """The share of them that are positive."""
    rows: float
    low: float
    high: float
    """The interval of `observed`."""


class Points(NamedTuple):
    """The rows of each class at each probability. Probabilities rise."""

    probabilities: Floats
    positives: Floats
    negatives: Floats

    @property
    def log_odds(self) -> Floats:
        return np.log(self.probabilities) - np.log1p(-self.probabilities)


@dataclass(frozen=True, eq=False)
class Calibration:
    curve: Curve
    """Of probabilities."""

    @cached_property
    def squared_errors(self) -> tuple[float, float]:
        """Their sum over the rows, and the sum of their squares."""
        curve = self.curve
        return kernel.squared_errors(curve.thresholds, curve.tp, curve.fp, curve.lower_is_positive)

    @cached_property
    def points(self) -> Points:
        curve, scores = self.curve, self.curve.thresholds
        if len(scores) > _MOST_POINTS:
            lasts = _ends_of_runs(curve)
            scores = (scores[np.append(0, lasts[:-1] + 1)] + scores[lasts]) / 2
            curve = curve.keeping(lasts)
        positives, negatives = np.diff([curve.tp, curve.fp], prepend=0)[:, ::-1].copy()
        return Points(
            (1 - scores if curve.lower_is_positive else scores)[::-1], positives, negatives
        )

    @cached_property
    def in_doubt(self) -> Points:
        """Without the probabilities of 0 and 1."""
        kept = (self.points.probabilities > 0) & (self.points.probabilities < 1)
        return Points(*(each[kept] for each in self.points))

    @property
    def wrongly_certain(self) -> float:
        """The rows that were given a probability of 0 for their own class."""
        chances, positives, negatives = self.points
        return float(positives[chances == 0].sum() + negatives[chances == 1].sum())

    @cached_property
    def slope(self) -> Coefficient:
        chances, positives, negatives = points = self.in_doubt
        yes, no = chances[positives > 0], chances[negatives > 0]
        # If a cut parts the classes, the likeliest slope is infinite.
        if not (len(yes) and len(no) and yes[0] < no[-1] and no[0] < yes[-1]):
            return _NO_FIT
        centred = points.log_odds - np.average(points.log_odds, weights=positives + negatives)
        terms = np.array([np.ones(len(centred)), centred])
        return _logistic(points, terms, math.log(positives.sum() / negatives.sum()))

    @cached_property
    def intercept(self) -> Coefficient:
        points = self.in_doubt
        if not points.positives.any() or not points.negatives.any():
            return _NO_FIT
        return _logistic(points, np.ones((1, len(points.positives))), points.log_odds)

    def bins(self, worth: float) -> tuple[CalibrationBin, ...]:
        """Tenths of the rows, lowest first, with ties kept together; or each of a few scores."""
        scores, positives, negatives = self.points
        rows, places = positives + negatives, np.arange(len(scores))
        if len(rows) > _BINS:
            places = ((rows.cumsum() - rows / 2) * _BINS / rows.sum()).astype(np.intp)
        totals = np.array([np.bincount(places, each) for each in (scores * rows, positives, rows)])
        expected, found, sizes = totals[:, totals[2] > 0]
        bounds = rate_bounds(found * worth, sizes * worth)
        columns = np.array([expected / sizes, found / sizes, sizes, *bounds])
        return tuple(
            CalibrationBin(predicted, observed, amount(size), low, high)
            for predicted, observed, size, low, high in columns.T.tolist()
        )


def _logistic(points: Points, terms: Floats, offset: Floats | float) -> Coefficient:
    """The last term's coefficient in a logistic regression, by Newton's method."""
    _probabilities, positives, negatives = points
    rows, coefficients = positives + negatives, np.zeros(len(terms))
    for _round in range(_MOST_ROUNDS):
        against = np.exp(np.clip(-offset - coefficients @ terms, -_SURE, _SURE))
        fitted = 1 / (1 + against)
        try:
            inverse = np.linalg.inv((terms * (rows * fitted * (against * fitted))) @ terms.T)
        except np.linalg.LinAlgError:  # In effect, all the rows in doubt have one probability.
            return _NO_FIT
        step = inverse @ (terms @ (positives - rows * fitted))
        if (reach := float(np.abs(step @ terms).max())) < 1e-7:
            break
        # A whole step can overshoot. Shortened so, it always raises the likelihood.
        coefficients += step * math.log1p(reach) / reach
    else:
        return _NO_FIT
    # The sandwich holds if the logistic line is wrong, but is too low with few rows.
    squares = positives * (1 - fitted) ** 2 + negatives * fitted**2
    sandwich = squares @ (inverse[-1] @ terms) ** 2
    variance, rarer = max(inverse[-1, -1], sandwich), min(positives.sum(), negatives.sum())
    return Coefficient(
        float(coefficients[-1] + step[-1]), float(variance), float(rarer) / len(terms)
    )


def _ends_of_runs(curve: Curve) -> NDArray[np.intp]:
    """Where to part very many scores into runs, each narrow in both rank and log odds."""
    scores, half = curve.thresholds, _MOST_POINTS // 2
    edges = 1 / (1 + np.exp(np.sinh(np.linspace(-4.3, 4.3, half))))
    if curve.lower_is_positive:
        by_odds = np.searchsorted(scores, edges[::-1]) - 1
    else:
        by_odds = len(scores) - 1 - np.searchsorted(scores[::-1], edges[::-1])
    by_rank = np.linspace(0, len(scores) - 1, half).astype(np.intp)
    ends = np.sort(np.concatenate([by_odds.clip(0), by_rank, [len(scores) - 2]]))
    return ends[np.diff(ends, prepend=-1) > 0]  # `np.unique` would hash them, five times slower.
