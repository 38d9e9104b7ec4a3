"""The confusion matrix, and the figures that sum it up."""

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.figures.agreement import MCC
from ramita.metrics.figures.counts import Counts
from ramita.metrics.figures.rates import ACCURACY, RECALL
from ramita.metrics.rows.checks import Floats, require_choice
from ramita.metrics.rows.pairs import Pairs, count_pairs
from ramita.metrics.sklearn_api.undefined import divided, warn, warn_undefined


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: Literal["true", "pred", "all"] | None = None,
) -> NDArray[Any]:
    """Rows are actual classes and columns predicted ones, sorted or in the order of `labels`.

    >>> confusion_matrix([1, 1, 1, 0, 1, 0], [1, 1, 0, 1, 0, 0]).tolist()
    [[1, 1], [2, 2]]
    """
    require_choice("normalize", normalize, ("true", "pred", "all", None))
    matrix = _matrix(count_pairs(y_true, y_pred, sample_weight), labels)
    if len(matrix) == 1:
        warn(_("A single label was found. Pass all the labels to get a matrix of the right shape."))
    if normalize is not None:
        axis = {"true": 1, "pred": 0, "all": None}[normalize]
        return divided(matrix, matrix.sum(axis=axis, keepdims=True), 0.0)
    are_whole = sample_weight is None or np.asarray(sample_weight).dtype.kind in "biu"
    return matrix.astype(np.int64 if are_whole else np.float64)


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of rows predicted rightly, or their number if `normalize` is false."""
    counts = Counts(*count_pairs(y_true, y_pred, sample_weight).margins())
    return float(ACCURACY.value(counts) if normalize else counts.right)


def balanced_accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    adjusted: bool = False,
) -> float:
    """The mean of each class's recall. `adjusted` rescales it so that chance is 0."""
    counts = Counts(*count_pairs(y_true, y_pred, sample_weight).margins())
    if not counts.actual.all():
        warn(_("y_pred contains classes not in y_true."))
    chance = 1 / np.count_nonzero(counts.actual) if adjusted else 0
    return float((RECALL.value(counts) - chance) / (1 - chance))


def matthews_corrcoef(
    y_true: ArrayLike, y_pred: ArrayLike, *, sample_weight: ArrayLike | None = None
) -> float:
    """The correlation of actual and predicted classes, from −1 to 1; 0 if either is constant."""
    counts = Counts(*count_pairs(y_true, y_pred, sample_weight).margins())
    return float(np.nan_to_num(MCC.value(counts)))


def cohen_kappa_score(
    y1: ArrayLike,
    y2: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    weights: Literal["linear", "quadratic"] | None = None,
    sample_weight: ArrayLike | None = None,
    replace_undefined_by: float = math.nan,
) -> float:
    """Agreement beyond chance. With `weights`, labels further apart in order disagree more."""
    require_choice("weights", weights, ("linear", "quadratic", None))
    if abs(replace_undefined_by) > 1:
        raise RamitaError(_("replace_undefined_by must be from −1 to 1, or NaN."))
    matrix = _matrix(count_pairs(y1, y2, sample_weight), labels)
    places = np.arange(len(matrix))
    distance = np.abs(places[:, None] - places)
    penalty = distance > 0 if weights is None else distance ** (1 if weights == "linear" else 2)
    by_chance = matrix.sum(axis=1) @ penalty @ matrix.sum(axis=0)
    if by_chance == 0:
        warn_undefined(_("Kappa is undefined: y1, y2 and labels have at most one label in common."))
        return replace_undefined_by
    return float(1 - np.sum(penalty * matrix) * matrix.sum() / by_chance)


def _matrix(pairs: Pairs, labels: ArrayLike | None) -> Floats:
    wanted = pairs.chosen(labels)
    if labels is not None and {pairs.labels[at] for at in np.unique(pairs.actual)}.isdisjoint(
        wanted
    ):
        raise RamitaError(_("At least one of labels must be in y_true."))
    return pairs.matrix(wanted)
