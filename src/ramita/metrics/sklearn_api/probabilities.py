"""How close probabilities come to what happened: log loss and the Brier score."""

import math
from contextlib import suppress
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.rows.checks import (
    Floats,
    label_list,
    numbers,
    require_choice,
    row_name,
    row_weights,
)
from ramita.metrics.rows.labels import Coded, Codes, encode
from ramita.metrics.sklearn_api.curves import implied_positive
from ramita.metrics.sklearn_api.undefined import warn
from ramita.table import Label


def log_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike | None = None,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    y_pred: Any = "deprecated",
) -> float:
    """The mean of −log(the true class's probability); the sum, if `normalize` is false.

    `y_proba` has a column for each class in sorted order, or that of the greater of two.
    """
    if not isinstance(y_pred, str):
        if y_proba is not None:
            raise RamitaError(_("y_pred is the old name of y_proba: give only one of them."))
        warn(_("y_pred was renamed to y_proba."), FutureWarning)
        y_proba = y_pred
    truth = _truth(y_true)
    shares, epsilon = _probabilities(y_proba, len(truth))
    weights = row_weights(sample_weight, len(truth))
    if shares.ndim == 1:
        shares = np.column_stack([1 - shares, shares])
    actual = _columns(truth, labels, shares, epsilon)
    own = np.take_along_axis(shares, actual[:, None], axis=1)[:, 0]
    losses = -np.log(np.clip(own, epsilon, 1 - epsilon))
    if normalize:
        return float(np.average(losses, weights=weights))
    return float(np.sum(losses if weights is None else losses * weights))


def brier_score_loss(
    y_true: ArrayLike,
    y_proba: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: Label | None = None,
    labels: ArrayLike | None = None,
    scale_by_half: bool | Literal["auto"] = "auto",
) -> float:
    """The mean squared error of the probabilities, summed over the classes; halved, for two."""
    require_choice("scale_by_half", scale_by_half, ("auto", True, False))
    truth = _truth(y_true)
    shares, epsilon = _probabilities(y_proba, len(truth))
    weights = row_weights(sample_weight, len(truth))
    if shares.ndim == 1 and len(truth.classes) <= 2:
        errors = 2 * (shares - truth.has(_brier_positive(truth, pos_label))) ** 2
    else:
        is_own = _columns(truth, labels, shares, epsilon)[:, None] == np.arange(shares.shape[1])
        errors = np.sum((shares - is_own) ** 2, axis=1)
    halved = shares.shape[1:] <= (2,) if scale_by_half == "auto" else scale_by_half
    return float(np.average(errors, weights=weights)) / (2 if halved else 1)


def column_classes(truth: Coded, labels: ArrayLike | None, scores: Floats) -> list[Label]:
    """The class of each column of scores: sorted, whatever the order of `labels`."""
    classes = truth.classes if labels is None else sorted(set(label_list(labels)))
    if strange := [label for label in truth.classes if label not in classes]:
        raise RamitaError(_("y_true has {labels}, which labels lacks.", labels=repr(strange[:10])))
    if scores.shape[1:] != (len(classes),):
        raise RamitaError(
            _(
                "There must be a column of scores for each of {labels}. "
                "If y_true lacks a class, list them all in labels.",
                labels=repr(classes[:10]),
            )
        )
    return classes


def _truth(y_true: Any) -> Coded:
    """Labels, or a column for each class with a single 1 in each row."""
    with suppress(ValueError):  # Rows of several lengths, which `encode` refuses.
        marks = np.asarray(y_true)
        is_indicator = marks.shape[1:] >= (2,) and np.isin(marks, (0, 1)).all()
        if is_indicator and marks.ndim == 2 and (marks.sum(axis=1) == 1).all():
            return Coded(list(range(marks.shape[1])), marks.argmax(axis=1))
    return encode(y_true, "y_true")


def _probabilities(y_proba: Any, rows: int) -> tuple[Floats, float]:
    """Also the precision that they came in."""
    shares = numbers(y_proba, "y_proba", rows)
    if shares.min() < 0 or shares.max() > 1:
        row = int(np.argmax(((shares < 0) | (shares > 1)).reshape(rows, -1).any(axis=1)))
        raise RamitaError(_("y_proba is below 0 or above 1 in {row}.", row=row_name(row)))
    given = np.asarray(y_proba).dtype
    return shares, float(np.finfo(given if given in (np.float32, np.float16) else float).eps)


def _columns(truth: Coded, labels: ArrayLike | None, shares: Floats, epsilon: float) -> Codes:
    classes = column_classes(truth, labels, shares)
    if labels is not None and label_list(labels) != classes:
        warn(_("The columns of y_proba are taken in sorted order: {labels}.", labels=repr(classes)))
    if np.abs(shares.sum(axis=1) - 1).max() > math.sqrt(epsilon):
        warn(_("The y_proba values do not sum to one. Make sure to pass probabilities."))
    return truth.recoded(classes)


def _brier_positive(truth: Coded, pos_label: Label | None) -> Label:
    greatest = truth.classes[-1]
    if pos_label is None and not isinstance(greatest, str) and truth.classes not in ([0], [-1]):
        return greatest
    return implied_positive(truth, pos_label)
