"""Have the rows changed? The population stability index, and a test that it isn't luck.

Over the bins of a column, or the leaves of a tree, PSI = Σ (now − then) × ln(now / then). By
convention a population has moved from 0.1. A small sample gets there by chance, so Pearson's
chi-squared test of the two samples must agree.
"""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.table import Column
from ramita.table.moments import DAY
from ramita.tree.record import Histogram

Floats = NDArray[np.float64]

PSI_MOVED = 0.1
_FEWEST_IN_A_BIN = 10
"""So that no bin points to a person, and the chi-squared test holds."""
_MOST_BINS, _MOST_CATEGORIES = 10, 50
_RISE = 0.05
"""Of missing values or new labels. PSI may miss it, and the tree must guess for those rows."""


@dataclass(frozen=True, eq=False)
class Shift:
    """Two samples' shares of the same bins, and how many independent rows each is worth."""

    then: Floats
    now: Floats
    rows_then: float
    rows_now: float

    @property
    def psi(self) -> float:
        # Half a row of the smaller sample keeps an empty bin from making it infinite.
        least = 0.5 / min(self.rows_then, self.rows_now)
        then, now = (np.maximum(shares, least) for shares in self._pooled())
        return float(np.sum((now - then) * np.log(now / then)))

    @property
    def p_value(self) -> float:
        from scipy.special import chdtrc

        then, now = self._pooled()
        both = np.average([then, now], axis=0, weights=[self.rows_then, self.rows_now])
        if len(both) < 2:
            return 1.0
        rows = 1 / (1 / self.rows_then + 1 / self.rows_now)
        return float(chdtrc(len(both) - 1, rows * np.sum((now - then) ** 2 / both)))

    def moved(self, level: float) -> bool:
        return self.psi >= PSI_MOVED and self.p_value < level

    def rise(self, at: int, level: float) -> tuple[float, float] | None:
        """One bin's shares then and now, if it clearly has more of the rows."""
        then, now = float(self.then[at]), float(self.now[at])
        alone = replace(self, then=np.array([then, 1 - then]), now=np.array([now, 1 - now]))
        return (then, now) if now - then >= _RISE and alone.p_value < level else None

    def _pooled(self) -> tuple[Floats, Floats]:
        """With the bins that are small in both samples joined into one."""
        rows = np.maximum(self.then * self.rows_then, self.now * self.rows_now)
        small = rows < _FEWEST_IN_A_BIN
        then, now = (np.append(each[~small], each[small].sum()) for each in (self.then, self.now))
        used = then + now > 0
        return then[used], now[used]


def histogram_of(column: Column, weights: NDArray[Any] | None = None) -> Histogram:
    known = column.values[~column.missing]
    if column.kind == "categorical":
        sizes = np.bincount(known, minlength=len(column.categories))
        if column.reading.pooled:  # That pool is for rare and new labels, as the others' bin is.
            sizes = sizes[:-1]
        common = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_CATEGORIES])
        labels = [column.categories[code] for code in common if sizes[code] >= _FEWEST_IN_A_BIN]
        bins = Histogram(column.name, categories=tuple(labels))
    else:
        bins = Histogram(column.name, cuts=_cuts(np.sort(known), column.kind == "date"))
    totals = np.bincount(bins.bins_of(column), weights, bins.n_bins)
    return replace(bins, shares=tuple(np.round(totals / totals.sum(), 5).tolist()))


def _cuts(ordered: Floats, are_dates: bool) -> tuple[float, ...]:
    """Round numbers near the deciles, with enough rows between each two and beyond both ends."""
    ordered = ordered[np.isfinite(ordered)]
    if len(ordered) < 2 * _FEWEST_IN_A_BIN:
        return ()
    deciles = ordered[len(ordered) * np.arange(1, _MOST_BINS) // _MOST_BINS]
    # A value that many rows have, such as 0, gets a bin of its own.
    crowded = deciles[1:][np.diff(deciles) == 0]
    before = ordered[(np.searchsorted(ordered, crowded) - 1).clip(0)]
    marks = np.unique([*deciles, *before, ordered[-1]]).tolist()
    cuts, below = [], 0
    for mark, following in pairwise(marks):
        cut = _rounded_up(mark, following - mark, are_dates)
        rows = int(np.searchsorted(ordered, cut, side="right"))
        if min(rows - below, len(ordered) - rows) >= _FEWEST_IN_A_BIN:
            cuts.append(cut)
            below = rows
    return tuple(cuts)


def _rounded_up(value: float, gap: float, is_date: bool) -> float:
    """By less than half the gap to the next cut. A row's own value could point to a person."""
    digits = -math.floor(math.log10(gap / 2))
    if is_date and gap >= 2 * DAY:
        return float(math.ceil(value / DAY) * DAY)
    nearest = round(value, digits)
    cut = nearest if nearest >= value else round(nearest + 10.0**-digits, digits)
    return cut + 0.0  # Never -0.
