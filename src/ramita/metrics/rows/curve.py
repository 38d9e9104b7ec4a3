"""What every threshold of a score would do. ROC and precision-recall curves are views of it."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from operator import neg
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita._kernel import scores as kernel
from ramita.metrics.rows.checks import Flags, Floats
from ramita.threads import map_threads, thread_count

_ROWS_FOR_THREADS = 100_000


class Summary(NamedTuple):
    """NaN where a class is absent. A spread is the variance of a class's DeLong placements."""

    auc: float
    positive_spread: float
    negative_spread: float
    average_precision: float


@dataclass(frozen=True, eq=False)
class Curve:
    """`tp[i]` positives and `fp[i]` negatives score `thresholds[i]` or more. Thresholds fall."""

    thresholds: Floats
    tp: Floats
    fp: Floats
    lower_is_positive: bool = False
    """If so the thresholds rise, and the rows are those that score each or less."""

    @classmethod
    def of_rows(cls, is_positive: Flags, scores: Floats, weights: Floats | None = None) -> Self:
        if weights is not None:
            return cls.of_counts(scores, weights * is_positive, weights * ~is_positive)
        parted = np.empty(len(scores))
        negatives = kernel.part_by_class(is_positive, np.ascontiguousarray(scores), parted)
        parts = parted[:negatives], parted[negatives:]
        threads = thread_count(None) if len(scores) >= _ROWS_FOR_THREADS else 1
        map_threads(np.ndarray.sort, parts, threads)
        columns = [np.empty(len(scores)) for _name in ("thresholds", "tp", "fp")]
        entries = kernel.merge_classes(*parts, *columns)
        # With many ties, a copy frees the room that was not needed.
        keep = np.array if 2 * entries < len(scores) else np.asarray
        thresholds, tp, fp = (keep(column[:entries]) for column in columns)
        return cls(thresholds, tp, fp)

    @classmethod
    def of_counts(cls, scores: ArrayLike, positives: ArrayLike, negatives: ArrayLike) -> Self:
        """From the rows of each class at each score. Scores may repeat, and come in any order."""
        occupied = np.add(positives, negatives) > 0
        rows = np.flatnonzero(occupied) if not occupied.all() else slice(None)
        scores = np.asarray(scores, dtype=np.float64)[rows]
        order = np.argsort(scores)[::-1]
        scores = scores[order]
        is_last = np.append(scores[1:] != scores[:-1], True)[: len(scores)]
        tp, fp = (
            np.cumsum(np.asarray(counts)[rows][order], dtype=np.float64)[is_last]
            for counts in (positives, negatives)
        )
        return cls(scores[is_last], tp, fp)

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    @cached_property
    def summary(self) -> Summary:
        return Summary(*kernel.summarise(self.tp, self.fp))

    def at(self, threshold: float) -> tuple[float, float]:
        """TP and FP, when the rows from `threshold` on are called positive."""
        key = float if self.lower_is_positive else neg
        reached = bisect_right(self.thresholds, key(threshold), key=key)
        return (float(self.tp[reached - 1]), float(self.fp[reached - 1])) if reached else (0, 0)

    def mirrored(self) -> Self:
        """For scores that were negated because a low one is positive: back on their own scale."""
        return replace(self, thresholds=0.0 - self.thresholds, lower_is_positive=True)

    @property
    def are_probabilities(self) -> bool:
        return bool(0 <= self.thresholds[0] <= 1 and 0 <= self.thresholds[-1] <= 1)

    def roc(self) -> tuple[Floats, Floats]:
        """False and true positive rates, from (0, 0). Both classes must occur."""
        return np.append(0, self.fp / self.negatives), np.append(0, self.tp / self.positives)

    def precision_recall(self) -> tuple[Floats, Floats]:
        """At each threshold. There must be positives."""
        return self.tp / (self.tp + self.fp), self.tp / self.positives

    def thinned(self, most: int = 500) -> Self:
        """At most `most` of the points, each exact, evenly spread along both axes of the ROC."""
        if len(self.thresholds) <= most:
            return self
        steps = np.linspace(0, 1, most // 2 - 1)
        reached = [np.searchsorted(counts, steps * counts[-1]) for counts in (self.tp, self.fp)]
        kept = np.unique(np.concatenate([*reached, [len(self.thresholds) - 1]]))
        return self.keeping(kept)

    def keeping(self, points: NDArray[Any]) -> Self:
        tp, fp = self.tp[points], self.fp[points]
        return replace(self, thresholds=self.thresholds[points], tp=tp, fp=fp)


def area_under_roc(is_positive: Flags, scores: Floats) -> float:
    """The AUC alone, which needs no full sort. NaN unless both classes occur."""
    room = np.empty(len(scores), np.uint64)  # From numpy, whose huge pages are quick to touch.
    return kernel.area_under_roc(
        is_positive, np.ascontiguousarray(scores), room, thread_count(None)
    )
