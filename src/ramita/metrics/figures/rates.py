"""The metrics that are shares of rows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ramita.messages import Message, _
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Bounds, Interval, rate_bounds
from ramita.metrics.figures.metric import Metric, mean_of_defined
from ramita.metrics.rows.checks import Floats


def _rate(
    parts: Callable[[Counts], tuple[Floats, Floats]],
    arithmetic: Callable[[float, float], Message],
    **rest: Any,
) -> Metric:
    """The metric that divides the first of `parts` by the second."""

    def worked(evidence: Evidence) -> Message:
        own = (each[evidence.positive] if each.ndim else each for each in parts(evidence))
        return arithmetic(*map(amount, own))

    return Metric(
        formula=lambda counts: np.divide(*parts(counts)),
        interval=lambda evidence: rate_bounds(*(each * evidence.worth for each in parts(evidence))),
        arithmetic=worked,
        format="percent",
        **rest,
    )


def _label(evidence: Evidence, *, positive: bool = True) -> str:
    assert evidence.positive is not None
    return str(evidence.labels[evidence.positive if positive else 1 - evidence.positive])


def _of_negatives(counts: Counts, rows: Floats) -> tuple[Floats, Floats]:
    assert counts.positive is not None
    return counts.hits[..., 1 - counts.positive], rows[..., 1 - counts.positive]


def _no_rows(label: str) -> Message:
    return _("no row is actually “{label}”", label=label)


def _never_predicted(label: str) -> Message:
    return _("no row was predicted as “{label}”", label=label)


ACCURACY = _rate(
    lambda counts: (counts.right, counts.total),
    lambda right, rows: _("accuracy = right / all = {right} / {all}", right=right, all=rows),
    key="accuracy",
    name=lambda: _("accuracy"),
    meaning=lambda label: _("The share of all rows that get the right answer."),
)

PRECISION = _rate(
    lambda counts: (counts.hits, counts.predicted),
    lambda tp, rows: _("precision = TP / (TP + FP) = {tp} / {all}", tp=tp, all=rows),
    key="precision",
    name=lambda: _("precision"),
    meaning=lambda label: (
        _("Of the rows given a class, the share that really have it.")
        if label is None
        else _("Of the rows called “{label}”, the share that really are.", label=label)
    ),
    why_undefined=lambda evidence: _never_predicted(_label(evidence)),
    class_rows=lambda counts: counts.predicted,
)

RECALL = _rate(
    lambda counts: (counts.hits, counts.actual),
    lambda tp, rows: _("recall = TP / (TP + FN) = {tp} / {all}", tp=tp, all=rows),
    key="recall",
    name=lambda: _("recall"),
    meaning=lambda label: (
        _("Of the rows that really have a class, the share that are found.")
        if label is None
        else _("Of the rows that really are “{label}”, the share found.", label=label)
    ),
    why_undefined=lambda evidence: _no_rows(_label(evidence)),
    class_rows=lambda counts: counts.actual,
)

SPECIFICITY = _rate(
    lambda counts: _of_negatives(counts, counts.actual),
    lambda tn, rows: _("specificity = TN / (TN + FP) = {tn} / {all}", tn=tn, all=rows),
    key="specificity",
    name=lambda: _("specificity"),
    meaning=lambda label: _(
        "Of the rows that are not “{label}”, the share that raise no false alarm.", label=label
    ),
    why_undefined=lambda evidence: _no_rows(_label(evidence, positive=False)),
    needs="two classes",
)

NPV = _rate(
    lambda counts: _of_negatives(counts, counts.predicted),
    lambda tn, rows: _("NPV = TN / (TN + FN) = {tn} / {all}", tn=tn, all=rows),
    key="npv",
    name=lambda: _("negative predictive value"),
    meaning=lambda label: _(
        "Of the rows not called “{label}”, the share that really are not.", label=label
    ),
    why_undefined=lambda evidence: _never_predicted(_label(evidence, positive=False)),
    needs="two classes",
    is_usual=False,
)


def f_score(counts: Counts, beta: float = 1.0) -> Floats:
    """The denominator runs from precision's, at `beta` 0, to recall's."""
    towards_precision = 1 / (1 + beta**2)
    blend = towards_precision * counts.predicted + (1 - towards_precision) * counts.actual
    return counts.hits / blend


def _f1_interval(evidence: Evidence) -> Bounds:
    """F1 = 2J / (1 + J), where J = TP / (TP + FP + FN) is a plain rate."""
    mentioned = evidence.actual + evidence.predicted - evidence.hits
    low, high = rate_bounds(evidence.hits * evidence.worth, mentioned * evidence.worth)
    return 2 * low / (1 + low), 2 * high / (1 + high)


F1 = Metric(
    key="f1",
    name=lambda: _("F1"),
    meaning=lambda label: _("Precision and recall in one figure: it is high only if both are."),
    formula=f_score,
    interval=_f1_interval,
    arithmetic=lambda evidence: _(
        "F1 = 2 TP / (2 TP + FP + FN) = {twice} / {all}",
        twice=amount(2 * evidence.hits[evidence.positive]),
        all=amount((evidence.actual + evidence.predicted)[evidence.positive]),
    ),
    why_undefined=lambda evidence: _(
        "no row is “{label}” or was predicted as it", label=_label(evidence)
    ),
    class_rows=lambda counts: (counts.actual + counts.predicted) / 2,
)


def _balanced_accuracy(counts: Counts) -> Floats:
    has_two_classes = np.count_nonzero(counts.actual, axis=-1) > 1
    return np.where(has_two_classes, mean_of_defined(RECALL.values(counts)), np.nan)


def _balanced_interval(evidence: Evidence) -> Interval:
    return RECALL.macro_average(evidence).interval


BALANCED_ACCURACY = Metric(
    key="balanced_accuracy",
    name=lambda: _("balanced accuracy"),
    meaning=lambda label: _("Accuracy, if every class had as many rows."),
    formula=_balanced_accuracy,
    interval=_balanced_interval,
    arithmetic=lambda evidence: _(
        "balanced accuracy = sum of each class’s recall / classes = {sum:.3f} / {classes}",
        sum=np.nansum(RECALL.values(evidence)),
        classes=int(np.count_nonzero(evidence.actual)),
    ),
    format="percent",
)

METRICS = ACCURACY, PRECISION, RECALL, SPECIFICITY, F1, BALANCED_ACCURACY, NPV
