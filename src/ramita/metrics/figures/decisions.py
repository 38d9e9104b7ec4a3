"""What acting on a score brings: gains and lift, and Vickers and Elkin's (2006) net benefit."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from ramita.metrics.figures.intervals import rate_bounds, rate_interval
from ramita.metrics.rows.curve import Curve


@dataclass(frozen=True)
class Gain:
    share: float
    """Of the rows, best scores first."""
    captured: float
    """The share of the positives that they hold."""
    lift: float
    low: float
    high: float
    """The interval of `captured`."""


@dataclass(frozen=True)
class NetBenefit:
    """True positives for each row, less the false ones at the odds of the threshold."""

    threshold: float
    model: float
    all: float
    """Of calling every row positive. Calling none gives 0."""
    low: float
    high: float
    """The interval of `model`."""


def gains_of(curve: Curve, worth: float) -> tuple[Gain, ...]:
    """For each tenth of the rows. Where that falls among tied scores, they are shared pro rata."""
    gains, tp, fp = [], curve.tp, curve.fp
    for share in (tenths / 10 for tenths in range(1, 11)):
        rows = share * (curve.positives + curve.negatives)
        end = bisect_left(range(len(tp)), rows, key=lambda at: tp[at] + fp[at])
        near = slice(max(0, end - 1), end + 1)
        found = float(np.interp(rows, np.append(0, tp[near] + fp[near]), np.append(0, tp[near])))
        captured = found / curve.positives
        low, high = rate_interval(found * worth, curve.positives * worth) if share < 1 else (1, 1)
        gains.append(Gain(share, captured, captured / share, low, high))
    return tuple(gains)


def net_benefits_of(curve: Curve, worth: float) -> tuple[NetBenefit, ...]:
    """At each whole percentage. The interval joins those of the two rates, by MOVER."""
    percents = np.arange(1, 100)
    thresholds, rows = percents / 100, curve.positives + curve.negatives
    cuts = (100 - percents) / 100 if curve.lower_is_positive else thresholds
    called = np.array([curve.at(cut) for cut in cuts.tolist()], dtype=np.float64).T
    (hits, alarms), odds = called / rows, thresholds / (1 - thresholds)
    # By way of the other rows, so that beside a few rows the low ends are exact in any total.
    lows = 1 - rate_bounds((rows - called) * worth, rows * worth)[1]
    highs = rate_bounds(called * worth, rows * worth)[1]
    # A row is at most one of the two, so when hits are many, false alarms are few.
    opposition = np.sqrt(hits * alarms / np.maximum((1 - hits) * (1 - alarms), 1e-300))
    below, above = (
        np.sqrt(of_hits**2 + (odds * of_alarms) ** 2 + 2 * opposition * of_hits * odds * of_alarms)
        for of_hits, of_alarms in (
            (hits - lows[0], highs[1] - alarms),
            (highs[0] - hits, alarms - lows[1]),
        )
    )
    model, everyone = hits - odds * alarms, (curve.positives - odds * curve.negatives) / rows
    columns = np.array([thresholds, model, everyone, model - below, model + above])
    return tuple(NetBenefit(*point) for point in columns.T.tolist())
