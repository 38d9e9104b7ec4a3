"""Precision, recall and F-scores, for one class, for each, or on average."""

import math
from collections.abc import Collection
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.figures.counts import Counts
from ramita.metrics.figures.rates import PRECISION, RECALL, f_score
from ramita.metrics.rows.checks import Floats, require_choice, require_pos_label
from ramita.metrics.rows.pairs import Pairs, count_pairs
from ramita.metrics.sklearn_api.undefined import ZeroDivision, stand_in, warn, warn_undefined
from ramita.table import Label

Average = Literal["binary", "micro", "macro", "weighted"] | None
Score = Any
"""A float, or with `average=None` an array with one for each label."""
ALL = ("precision", "recall", "f-score")


def precision_recall_fscore_support(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float = 1.0,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = None,
    warn_for: Collection[str] = ALL,
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> tuple[Score, Score, Score, Any]:
    """The three figures and each label's actual rows, which are `None` for an average.

    `average="binary"` is about `pos_label` alone; `"micro"` pools the labels' counts; `"macro"`
    is their plain mean, and `"weighted"` their mean by actual rows.
    """
    margins = _margins(count_pairs(y_true, y_pred, sample_weight), labels, pos_label, average)
    precision, recall, f_beta = scores_of(margins, average, zero_division, warn_for, beta)
    support = margins[1].astype(int if sample_weight is None else float)
    return precision, recall, f_beta, None if average else support


def precision_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Score:
    """TP / (TP + FP). The options are those of `precision_recall_fscore_support`."""
    pairs = count_pairs(y_true, y_pred, sample_weight)
    return _one_score("precision", pairs, labels, pos_label, average, zero_division)


def recall_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Score:
    """TP / (TP + FN). The options are those of `precision_recall_fscore_support`."""
    pairs = count_pairs(y_true, y_pred, sample_weight)
    return _one_score("recall", pairs, labels, pos_label, average, zero_division)


def f1_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Score:
    """2 TP / (2 TP + FP + FN). The options are those of `precision_recall_fscore_support`."""
    pairs = count_pairs(y_true, y_pred, sample_weight)
    return _one_score("f-score", pairs, labels, pos_label, average, zero_division)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    labels: ArrayLike | None = None,
    pos_label: Label | None = 1,
    average: Average = "binary",
    sample_weight: ArrayLike | None = None,
    zero_division: ZeroDivision = "warn",
) -> Score:
    """As `f1_score`, with recall counting `beta` times as much as precision."""
    pairs = count_pairs(y_true, y_pred, sample_weight)
    return _one_score("f-score", pairs, labels, pos_label, average, zero_division, beta)


def scores_of(
    margins: tuple[Floats, Floats, Floats],
    average: Average,
    zero_division: ZeroDivision,
    warn_for: Collection[str],
    beta: float = 1.0,
) -> list[Score]:
    """Precision, recall and F-score from each label's hits, actual rows and predicted rows."""
    if not (isinstance(beta, Real) and float(beta) >= 0):
        raise RamitaError(_("beta must be a number from 0 up."))
    hits, actual, predicted = (m.sum(keepdims=True) if average == "micro" else m for m in margins)
    counts = Counts(hits, actual, predicted)
    with np.errstate(invalid="ignore"):
        figures = PRECISION.formula(counts), RECALL.formula(counts), f_score(counts, beta)
    scores = []
    for name, figure in zip(ALL, figures, strict=True):
        undefined = np.isnan(figure)
        values = np.where(undefined, stand_in(zero_division), figure)
        if zero_division == "warn" and name in warn_for and undefined.any():
            warn_undefined(
                _(
                    "{metric} is ill-defined for a label with no rows, and is set to 0.0. "
                    "Use zero_division to choose the value.",
                    metric=name.capitalize(),
                )
            )
        scores.append(values if average is None else _mean(values, actual, average))
    return scores


def _mean(values: Floats, actual: Floats, average: Average) -> float:
    known = ~np.isnan(values)
    if not known.any():
        return math.nan
    weights = actual[known] if average == "weighted" and actual[known].any() else None
    return float(np.average(values[known], weights=weights))


def _one_score(
    name: str,
    pairs: Pairs,
    labels: ArrayLike | None,
    pos_label: Label | None,
    average: Average,
    zero_division: ZeroDivision,
    beta: float = 1.0,
) -> Score:
    margins = _margins(pairs, labels, pos_label, average)
    return scores_of(margins, average, zero_division, [name], beta)[ALL.index(name)]


def _margins(
    pairs: Pairs, labels: ArrayLike | None, pos_label: Label | None, average: Average
) -> tuple[Floats, Floats, Floats]:
    require_choice("average", average, ("binary", "micro", "macro", "weighted", None))
    if average != "binary":
        if pos_label not in (None, 1):
            warn(_("pos_label is ignored unless average='binary'. Use labels=[pos_label]."))
        return pairs.margins(pairs.chosen(labels))
    if len(pairs.labels) > 2:
        raise RamitaError(
            _(
                "Target is multiclass but average='binary'. "
                "Choose None, 'micro', 'macro' or 'weighted'."
            )
        )
    require_pos_label(pos_label, pairs.labels)
    return pairs.margins([pos_label])
