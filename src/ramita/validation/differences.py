"""Whether one model is clearly behind another on the same folds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ramita.metrics import METRICS, Answers, Evaluation
from ramita.validation.experiment import Scoring


@dataclass(frozen=True, eq=False)
class Contender:
    evaluation: Evaluation
    repeats: Sequence[Sequence[Answers]]
    """Its answers in each fold of each repeat."""


def merit(evaluation: Evaluation, metric: str) -> float:
    """The metric, signed so that more is better."""
    value = evaluation.metrics[metric].value
    return -np.inf if value is None else METRICS[metric].direction * value


def is_clearly_behind(one: Contender, other: Contender, scoring: Scoring, metric: str) -> bool:
    """The other's figure must be beyond this one's interval, and better fold by fold too."""
    ours, theirs = one.evaluation.metrics[metric], other.evaluation.metrics[metric].value
    if ours.low is None or ours.high is None or theirs is None or ours.low <= theirs <= ours.high:
        return False
    if merit(one.evaluation, metric) >= merit(other.evaluation, metric):
        return False
    folds = len(one.repeats[0])
    return folds == 1 or _loses_across_folds(one, other, scoring, metric, folds)


def _loses_across_folds(
    one: Contender, other: Contender, scoring: Scoring, metric: str, folds: int
) -> bool:
    """The corrected resampled t-test (Nadeau and Bengio, 2003), one-sided at 5%."""
    from scipy.special import stdtrit

    ours, theirs = (
        np.array([merit(scoring.of(fold), metric) for repeat in each.repeats for fold in repeat])
        for each in (one, other)
    )
    defined = np.isfinite(ours) & np.isfinite(theirs)
    gaps = theirs[defined] - ours[defined]
    if len(gaps) < 2:
        return False
    error = np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + 1 / (folds - 1)))
    return bool(gaps.mean() > stdtrit(len(gaps) - 1, 0.95) * error)
