"""95% intervals. Counts here are of independent rows, and need not be whole.

docs/evaluation.md says why each method was chosen; benchmarks/coverage.py measures them.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ramita.metrics.rows.checks import Flags, Floats

Z = 1.959963984540054
Interval = tuple[float, float]
Bounds = tuple[Floats, Floats]
"""The low and the high ends of several intervals."""


def chance_of_at_least(hits: float, total: float, rate: float) -> float:
    """Of `hits` or more in `total` tries, each of which hits with probability `rate`."""
    from scipy.special import betainc  # Slow to load, and `ramita predict` imports this module.

    return float(betainc(hits, total - hits + 1, rate)) if hits > 0 else 1.0


def wilson(hits: ArrayLike, total: ArrayLike) -> Bounds:
    hits, total = np.asarray(hits), np.asarray(total)
    centre = (hits + Z**2 / 2) / (total + Z**2)
    half = Z * np.sqrt(np.maximum(0, hits * (total - hits)) / total + Z**2 / 4) / (total + Z**2)
    return (centre - half) * (hits > 0), np.maximum(centre + half, hits >= total).clip(max=1)


def rate_bounds(hits: ArrayLike, total: ArrayLike) -> Bounds:
    """Wilson's, moved out to Clopper and Pearson's exact bound where Wilson's falls short.

    That is beside three misses or fewer, and beside three hits or fewer in a small total.
    """
    hits, total = np.broadcast_arrays(hits, total)
    low, high = wilson(hits, total)
    misses = total - hits
    if (few := (misses > 0) & (misses <= 3)).any():
        high = np.maximum(high, 1 - _lowest_rates(misses, total, few))
    if (few := (hits > 0) & (hits <= 3) & (total < 25)).any():
        low = np.minimum(low, _lowest_rates(hits, total, few))
    return low, high


def rate_interval(hits: ArrayLike, total: ArrayLike) -> Interval:
    """`rate_bounds` for one rate."""
    low, high = rate_bounds(hits, total)
    return float(low), float(high)


def mean_interval(values: Floats, bounds: Floats, totals: Floats) -> Interval:
    """For the mean of one rate for each class: the distances to their bounds, added as squares."""
    mean = float(np.mean(values))
    below, above = np.linalg.norm(bounds - values, axis=1) / len(values)
    interval = mean - float(below), mean + float(above)
    if len(values) <= 2:
        return interval
    # Each small class's bounds are lopsided, but the mean of many such classes is not.
    rows = balanced_rows(totals)
    low, high = wilson(mean * rows, rows)
    return hull(interval, (float(low), float(high)))


def balanced_rows(totals: Floats) -> float:
    """How many rows in equal classes would make a mean over the classes as precise as these do."""
    return len(totals) ** 2 / float(np.sum(1 / totals))


def padded_mean(
    rows: Floats, sums: Floats, worth: float, right: ArrayLike, wrong: ArrayLike
) -> tuple[float, float]:
    """A mean over rows and its margin of error, with z²/2 right rows and z²/2 wrong ones added.

    That is Agresti and Coull's way: without them, what was never seen would count as impossible.
    `sums` are of the values and of their squares; `right` and `wrong`, their means in added rows.
    """
    total = rows * worth + Z**2
    mean, square = (sums * worth + np.add(right, wrong) * Z**2 / 2) / total
    return float(mean), Z * math.sqrt(max(0, square - mean**2) / total)


def auc_interval(auc: float, variance: float, positives: float, negatives: float) -> Interval:
    """DeLong's where enough rows are out of order to trust `variance`; else a score interval.

    The score interval holds each AUC whose own variance puts the observed one within z deviations.
    """
    few, many = sorted((positives, negatives))
    disorder = few * min(auc, 1 - auc)
    if disorder >= 10 and few >= 40 and variance > 0:
        return auc - Z * math.sqrt(variance), auc + Z * math.sqrt(variance)

    def modelled(area: float) -> float:
        # Hanley and McNeil's variance, with the wider spread given to the smaller class.
        area = max(area, 1 - area)
        spread = max(0, many - 1) * area / (1 + area) + max(0, few - 1) * (1 - area) / (2 - area)
        # Near chance it is too low for a class of widely spread scores, and few rows can't show it.
        doubt = 1 + 8 * (1 - area) ** 2 / few
        return doubt * area * (1 - area) * (1 + spread) / (few * many)

    # The more rows are out of order, the more the observed variance rescales the modelled one.
    trust = disorder / (disorder + 2)
    variance *= 1 + 2.5 / few  # About what Student's t adds to z², for a variance from few rows.
    scale = 1 - trust + trust * variance / modelled(auc) if disorder > 0 else 1

    def fits(area: float) -> bool:
        return (auc - area) ** 2 <= Z**2 * scale * modelled(area)

    return _edge(fits, auc, 0), _edge(fits, auc, 1)


def hull(*intervals: Interval) -> Interval:
    return min(low for low, _high in intervals), max(high for _low, high in intervals)


def _lowest_rates(hits: Floats, total: Floats, wanted: Flags) -> Floats:
    """Clopper and Pearson's lower bound where it is `wanted`, and elsewhere 1."""
    from scipy.special import betaincinv

    # Many small classes have the same few counts, so each pair is worked out once.
    pairs, places = np.unique(hits[wanted] + 1j * total[wanted], return_inverse=True)
    rates = np.ones(hits.shape)
    rates[wanted] = betaincinv(pairs.real, pairs.imag - pairs.real + 1, 0.025)[places]
    return rates


def _edge(fits: Callable[[float], bool], inside: float, outside: float) -> float:
    """Where `fits` stops being true, by bisection."""
    for _step in range(30):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if fits(middle) else (inside, middle)
    return outside
