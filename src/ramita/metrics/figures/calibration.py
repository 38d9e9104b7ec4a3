"""Whether probabilities come true as often as they say.

The slope and the intercept are Cox's (1958) logistic recalibration: the slope of the outcome on
the log odds, and the intercept with that slope held at 1 (calibration in the large).
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Interval, Z, rate_interval
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve

_MOST_POINTS = 200_000
_NEAREST_TO_CERTAINTY = 1e-6
"""Probabilities of 0 and 1 have no log odds, and are moved in by this much."""
_BINS = 10


class Coefficient(NamedTuple):
    value: float
    variance: float

    def interval(self, worth: float) -> Interval:
        margin = Z * math.sqrt(self.variance / worth)
        return self.value - margin, self.value + margin


_NO_FIT = Coefficient(math.nan, math.nan)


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


@dataclass(frozen=True, eq=False)
class Calibration:
    """The rows of each class at each probability. Probabilities fall."""

    probabilities: Floats
    positives: Floats
    negatives: Floats

    @classmethod
    def of(cls, curve: Curve) -> Self | None:
        """`None` unless the scores are probabilities."""
        if not curve.are_probabilities:
            return None
        scores = curve.thresholds
        if len(scores) > _MOST_POINTS:
            lasts = _ends_of_runs(curve)
            scores = (scores[np.append(0, lasts[:-1] + 1)] + scores[lasts]) / 2
            curve = curve.keeping(lasts)
        positives, negatives = (np.diff(rows, prepend=0) for rows in (curve.tp, curve.fp))
        return cls(1 - scores if curve.lower_is_positive else scores, positives, negatives)

    @property
    def rows(self) -> Floats:
        return self.positives + self.negatives

    @property
    def squared_errors(self) -> tuple[Floats, Floats]:
        """Each size of error, and the rows that make it."""
        errors = np.concatenate([1 - self.probabilities, self.probabilities])
        return errors**2, np.concatenate([self.positives, self.negatives])

    @cached_property
    def log_odds(self) -> Floats:
        sides = np.array([self.probabilities, 1 - self.probabilities])
        nearest = sides.min(where=sides > 0, initial=_NEAREST_TO_CERTAINTY)
        yes, no = np.log(sides.clip(nearest))
        return np.asarray(yes - no)

    @property
    def overlaps(self) -> bool:
        """Whether no cut parts the classes. If one does, the likeliest slope is infinite."""
        yes, no = self.log_odds[self.positives > 0], self.log_odds[self.negatives > 0]
        return bool(len(yes) and len(no) and yes.min() < no.max() and no.min() < yes.max())

    @cached_property
    def slope(self) -> Coefficient:
        if not self.overlaps:
            return _NO_FIT
        centred = self.log_odds - np.average(self.log_odds, weights=self.rows)
        return self._regression(np.array([np.ones(len(centred)), centred]), 0 * centred)

    @cached_property
    def intercept(self) -> Coefficient:
        if not self.positives.any() or not self.negatives.any():
            return _NO_FIT
        return self._regression(np.ones((1, len(self.log_odds))), self.log_odds)

    def bins(self, worth: float) -> tuple[CalibrationBin, ...]:
        """Tenths of the rows, lowest first, with ties kept together; or each of a few scores."""
        scores, rows, positives = self.probabilities[::-1], self.rows[::-1], self.positives[::-1]
        places = np.arange(len(rows))
        if len(rows) > _BINS:
            places = ((rows.cumsum() - rows / 2) * _BINS / rows.sum()).astype(np.intp)
        totals = (np.bincount(places, each).tolist() for each in (scores * rows, positives, rows))
        return tuple(
            CalibrationBin(
                expected / size,
                found / size,
                amount(size),
                *rate_interval(found * worth, size * worth),
            )
            for expected, found, size in zip(*totals, strict=True)
            if size > 0
        )

    def _regression(self, terms: Floats, offset: Floats) -> Coefficient:
        """The last term's coefficient in a logistic regression, by Newton's method."""
        rows, coefficients = self.rows, np.zeros(len(terms))

        def fit(coefficients: Floats) -> tuple[float, Floats]:
            """The log likelihood, and the fitted probabilities."""
            odds = offset + coefficients @ terms
            normaliser = np.logaddexp(0, odds)
            return float(self.positives @ odds - rows @ normaliser), np.exp(odds - normaliser)

        likelihood, fitted = fit(coefficients)
        for _round in range(100):
            inverse = np.linalg.pinv((terms * rows * fitted * (1 - fitted)) @ terms.T)
            gradient = terms @ (self.positives - rows * fitted)
            step = inverse @ gradient
            if gradient @ step < 1e-16 * rows.sum():
                break
            # Far from the answer, a whole step can overshoot.
            while (tried := fit(coefficients + step))[0] < likelihood * (1 + 1e-12):
                step /= 2
            coefficients, (likelihood, fitted) = coefficients + step, tried
        # The sandwich holds if the logistic line is wrong, but is too low with few rows.
        squares = self.positives * (1 - fitted) ** 2 + self.negatives * fitted**2
        sandwich = squares @ (inverse[-1] @ terms) ** 2
        return Coefficient(float(coefficients[-1]), float(max(inverse[-1, -1], sandwich)))


def _ends_of_runs(curve: Curve) -> NDArray[np.intp]:
    """Where to part very many scores into runs, each narrow in both rank and log odds."""
    scores, half = curve.thresholds, _MOST_POINTS // 2
    edges = 1 / (1 + np.exp(np.linspace(-37, 37, half)))
    if curve.lower_is_positive:
        by_odds = np.searchsorted(scores, edges[::-1]) - 1
    else:
        by_odds = len(scores) - 1 - np.searchsorted(scores[::-1], edges[::-1])
    by_rank = np.linspace(0, len(scores) - 1, half).astype(np.intp)
    return np.unique(np.concatenate([by_odds.clip(0), by_rank, [len(scores) - 2]]))
