"""ROC and precision-recall curves."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.rows.checks import Flags, Floats, one_score, row_weights
from ramita.metrics.rows.curve import Curve
from ramita.metrics.rows.labels import Coded, encode
from ramita.metrics.sklearn_api.undefined import warn, warn_undefined
from ramita.table import Label


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> tuple[Floats, Floats, Floats]:
    """False positive rates, true positive rates and their thresholds, which fall from infinity.

    >>> fpr, tpr, thresholds = roc_curve([1, 1, 1, 0, 1, 0], [1, 1, 0, 1, 1, 0])
    >>> fpr.tolist(), tpr.tolist()
    ([0.0, 0.5, 1.0], [0.0, 0.75, 1.0])
    """
    curve = _curve(y_true, y_score, pos_label, sample_weight)
    if drop_intermediate:
        curve = _keeping(curve, (np.diff(curve.fp, 2) != 0) | (np.diff(curve.tp, 2) != 0))
    if not curve.negatives:
        warn_undefined(_("No negative samples in y_true: the false positive rate is undefined."))
    if not curve.positives:
        warn_undefined(_("No positive samples in y_true: the true positive rate is undefined."))
    fpr, tpr = (np.append(0, counts) / (counts[-1] or np.nan) for counts in (curve.fp, curve.tp))
    return fpr, tpr, np.append(np.inf, curve.thresholds)


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> tuple[Floats, Floats, Floats]:
    """Precisions, recalls and their rising thresholds. The last point, (1, 0), has no threshold."""
    curve = _curve(y_true, y_score, pos_label, sample_weight)
    if drop_intermediate:
        curve = _keeping(curve, curve.tp[2:] != curve.tp[:-2])
    if not curve.positives:
        warn_no_positives()
    recall = curve.tp / curve.positives if curve.positives else np.ones(len(curve.tp))
    precision = curve.tp / (curve.tp + curve.fp)
    return np.append(precision[::-1], 1), np.append(recall[::-1], 0), curve.thresholds[::-1]


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under any curve whose `x` only rises or only falls, by trapezoids."""
    across, up = (np.squeeze(np.asarray(each, dtype=np.float64)) for each in (x, y))
    if across.ndim != 1 or across.shape != up.shape or len(across) < 2:
        raise RamitaError(_("x and y must be equally long, with at least 2 points."))
    steps = np.diff(across)
    if np.any(steps < 0) and not np.all(steps <= 0):
        raise RamitaError(_("x is neither increasing nor decreasing."))
    return float(np.sum(np.abs(steps) * (up[1:] + up[:-1])) / 2)


def implied_positive(truth: Coded, pos_label: Label | None) -> Label:
    if pos_label is not None:
        return pos_label
    if not (set(truth.classes) <= {0, 1} or set(truth.classes) <= {-1, 1}):
        raise RamitaError(
            _(
                "y_true has {labels} and pos_label is not specified. Say which class is positive.",
                labels=repr(truth.classes[:10]),
            )
        )
    return 1


def warn_no_positives() -> None:
    warn(_("No positive class found in y_true: recall is set to one for all thresholds."))


def _curve(y_true: Any, y_score: Any, pos_label: Label | None, sample_weight: Any) -> Curve:
    truth = encode(y_true, "y_true")
    return Curve.of_rows(
        truth.has(implied_positive(truth, pos_label)),
        one_score(y_score, "y_score", len(truth)),
        row_weights(sample_weight, len(truth)),
    )


def _keeping(curve: Curve, inner: Flags) -> Curve:
    """The two ends, and those of the points between them that are marked."""
    return curve.keeping(np.concatenate([[True], inner, [True]])[: len(curve.tp)])
