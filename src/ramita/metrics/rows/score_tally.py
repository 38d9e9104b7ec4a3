"""The rows of each class at each score, in bounded room.

Where scores are too many, they are rounded down to the most binary digits that leave few enough.
That number of digits is the same however the rows are divided.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.labels import Codes

ALL_DIGITS = 53
MOST_COUNTS = 1 << 20
"""For all the columns of scores and classes together."""
_FEWEST_SCORES = 1 << 13


@dataclass(frozen=True, eq=False)
class ScoreTally:
    scores: Floats
    """Ascending."""
    sums: Floats
    """By score, class and addend: the rows, and then any weights and their squares."""
    digits: int = ALL_DIGITS

    def auc_error(self, label: int) -> float:
        """The most by which rounding has moved the AUC of the class `label` against any other.

        It changes only the pairs of rows that it ties, and those count a half.
        """
        if self.digits == ALL_DIGITS:
            return 0
        amounts = self.sums[..., self.sums.shape[-1] // 2]
        shares = amounts / np.maximum(amounts.sum(axis=0), np.finfo(float).tiny)
        return float(np.delete(shares[:, label] @ shares, label).max() / 2)


@dataclass(frozen=True)
class Rounding:
    classes: int
    most_scores: int
    threshold: float
    """No score is rounded from one side of this to the other."""

    @classmethod
    def of(cls, classes: int, columns: int, threshold: float) -> "Rounding":
        return cls(classes, max(MOST_COUNTS // (classes * columns), _FEWEST_SCORES), threshold)

    def tally(self, scores: Floats, labels: Codes, addends: Sequence[Floats]) -> ScoreTally:
        distinct, at = np.unique(scores + 0.0, return_inverse=True)
        return ScoreTally(distinct, sums_by(at, len(distinct), labels, self.classes, addends))

    def merged(self, tallies: Sequence[ScoreTally]) -> ScoreTally:
        scores = np.concatenate([each.scores for each in tallies])
        order = np.argsort(scores, kind="stable")
        scores, most = scores[order], min(each.digits for each in tallies)

        def fits(dropped: int) -> bool:
            rounded = self._rounded(scores, most - dropped)
            return bool(np.count_nonzero(rounded[1:] != rounded[:-1]) < self.most_scores)

        digits = most if fits(0) else most - bisect_left(range(most - 1), True, key=fits)
        scores = self._rounded(scores, digits)
        firsts = np.flatnonzero(np.diff(scores, prepend=-np.inf))
        sums = np.concatenate([each.sums for each in tallies])[order]
        return ScoreTally(scores[firsts], np.add.reduceat(sums, firsts), digits)

    def _rounded(self, scores: Floats, digits: int) -> Floats:
        fractions, exponents = np.frexp(scores)
        rounded: Floats = np.ldexp(np.floor(fractions * 2.0**digits), exponents - digits)
        return np.where(scores >= self.threshold, np.maximum(rounded, self.threshold), rounded)


def sums_by(
    keys: Codes, size: int, labels: Codes, classes: int, addends: Sequence[Floats]
) -> Floats:
    """By key, class and addend."""
    cells = keys.astype(np.intp) * classes + labels
    sums = [np.bincount(cells, each, size * classes).reshape(size, classes) for each in addends]
    return np.stack(sums, axis=-1)
