"""AUC and average precision, for two classes or many."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.rows.checks import (
    Flags,
    Floats,
    label_list,
    numbers,
    one_score,
    require_choice,
    require_one_column,
    require_pos_label,
    row_weights,
)
from ramita.metrics.rows.curve import Curve, area_under_roc
from ramita.metrics.rows.labels import Codes, encode
from ramita.metrics.sklearn_api.curves import auc, warn_no_positives
from ramita.metrics.sklearn_api.probabilities import column_classes
from ramita.metrics.sklearn_api.undefined import divided, warn_undefined
from ramita.table import Label

Average = Literal["micro", "macro", "weighted", "samples"] | None
_AVERAGES = "micro", "macro", "weighted", "samples", None
Area = Callable[[Flags, Floats, Floats | None], float]


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: Average = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: Literal["raise", "ovr", "ovo"] = "raise",
    labels: ArrayLike | None = None,
) -> Any:
    """The chance that a positive outscores a negative, ties counting half.

    With two classes, `y_score` is for the greater label. With more it has a column for each, and
    `multi_class` sets each class against the rest (`"ovr"`) or against each other one (`"ovo"`).

    >>> roc_auc_score([1, 1, 1, 0, 1, 0], [1, 1, 0, 1, 1, 0])
    0.625
    """
    require_choice("average", average, _AVERAGES)
    require_choice("multi_class", multi_class, ("raise", "ovr", "ovo"))
    if max_fpr is not None and not (isinstance(max_fpr, Real) and 0 < float(max_fpr) <= 1):
        raise RamitaError(_("max_fpr must be above 0 and at most 1."))
    truth = encode(y_true, "y_true")
    weights = row_weights(sample_weight, len(truth))
    scores = numbers(y_score, "y_score", len(truth))
    if len(truth.classes) <= 2 and scores.shape[1:] <= (2,):
        require_one_column(scores, "y_score")
        return _roc_area(truth.has(truth.classes[-1]), scores, weights, max_fpr)
    require_choice("max_fpr", max_fpr, (None, 1))
    require_choice("multi_class", multi_class, ("ovr", "ovo"))
    if labels is not None and label_list(labels) != sorted(set(label_list(labels))):
        raise RamitaError(_("labels must be unique and ordered."))
    actual = truth.recoded(column_classes(truth, labels, scores))
    if not np.allclose(1, scores.sum(axis=1)):
        raise RamitaError(_("With several classes, each row's scores must add up to 1."))
    if multi_class == "ovr":
        require_choice("average", average, ("micro", "macro", "weighted", None))
        return _against_the_rest(_roc_area, actual, scores, weights, average)
    require_choice("average", average, ("macro", "weighted"))
    if weights is not None:
        raise RamitaError(_("sample_weight is not supported with multi_class='ovo'."))
    return _pair_by_pair(actual, scores, by_size=average == "weighted")


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: Average = "macro",
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> Any:
    """The mean, over the positives, of the precision at each one's score."""
    require_choice("average", average, _AVERAGES)
    truth = encode(y_true, "y_true")
    weights = row_weights(sample_weight, len(truth))
    if len(truth.classes) <= 2:
        require_pos_label(pos_label, truth.classes)
        scores = one_score(y_score, "y_score", len(truth))
        return _precision_area(truth.has(pos_label), scores, weights)
    require_choice("pos_label", pos_label, (1,))
    scores = numbers(y_score, "y_score", len(truth))
    actual = truth.recoded(column_classes(truth, None, scores))
    if average == "samples":
        # A row has one positive, whose precision is one over its rank in the row.
        own = np.take_along_axis(scores, actual[:, None], axis=1)
        return float(np.average(1 / np.sum(scores >= own, axis=1), weights=weights))
    return _against_the_rest(_precision_area, actual, scores, weights, average)


def _roc_area(
    is_positive: Flags, scores: Floats, weights: Floats | None, max_fpr: float | None = None
) -> float:
    if weights is None and max_fpr in (None, 1):
        area = area_under_roc(is_positive, scores)
    else:
        curve = Curve.of_rows(is_positive, scores, weights)
        area = curve.summary.auc
        if max_fpr is not None and max_fpr < 1 and not math.isnan(area):
            area = _partial_area(curve, max_fpr)
    if math.isnan(area):
        warn_undefined(_("Only one class is present in y_true, so AUC is undefined."))
    return area


def _partial_area(curve: Curve, max_fpr: float) -> float:
    """Up to `max_fpr`, rescaled so that chance is 0.5 and perfection 1 (McClish)."""
    fpr, tpr = curve.roc()
    end = int(np.searchsorted(fpr, max_fpr, "right"))
    last = np.interp(max_fpr, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
    area = auc(np.append(fpr[:end], max_fpr), np.append(tpr[:end], last))
    chance = max_fpr**2 / 2
    return (1 + (area - chance) / (max_fpr - chance)) / 2


def _precision_area(is_positive: Flags, scores: Floats, weights: Floats | None) -> float:
    curve = Curve.of_rows(is_positive, scores, weights)
    if not curve.positives:
        warn_no_positives()
        return 0.0
    return curve.summary.average_precision


def _against_the_rest(
    area: Area, actual: Codes, scores: Floats, weights: Floats | None, average: Average
) -> Any:
    classes = scores.shape[1]
    if average == "micro":
        is_own = actual[:, None] == np.arange(classes)
        repeated = None if weights is None else np.repeat(weights, classes)
        return area(is_own.ravel(), scores.ravel(), repeated)
    areas = np.array([area(actual == at, scores[:, at], weights) for at in range(classes)])
    if average == "weighted":
        sizes = np.bincount(actual, weights, classes)
        return float(np.average(areas[sizes > 0], weights=sizes[sizes > 0]))
    return areas if average is None else float(areas.mean())


def _pair_by_pair(actual: Codes, scores: Floats, *, by_size: bool) -> float:
    """One curve gives all of a class's pairs, if each other class weighs what its pair counts."""
    sizes = np.bincount(actual).astype(np.float64)
    present = np.flatnonzero(sizes)
    if len(present) < 2:
        return _roc_area(actual == present[0], scores[:, 0], None)
    areas, shares = [], []
    for at in present:
        pair_weights = (sizes > 0) * (sizes + sizes[at] if by_size else 1.0)
        weights = divided(pair_weights, sizes, 0.0)[actual]
        areas.append(_roc_area(actual == at, scores[:, at], weights))
        shares.append(pair_weights.sum() - pair_weights[at])
    return float(np.average(areas, weights=shares))
