"""The metrics that draw on the whole confusion matrix: Matthews' correlation and Cohen's kappa."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ramita.messages import Message, _
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Interval, Z, padded_mean
from ramita.metrics.figures.metric import Metric, only_one_class
from ramita.metrics.rows.checks import Floats


class Slopes(NamedTuple):
    """A metric's derivative by the share in a cell is the sum of these, for that cell."""

    on_diagonal: float
    by_actual: Floats
    by_predicted: Floats


def _by_chance(counts: Counts) -> Floats:
    """The rows that chance would get right, times all the rows."""
    return np.asarray(np.sum(counts.actual * counts.predicted, axis=-1))


def _excess(counts: Counts) -> Floats:
    return counts.right * counts.total - _by_chance(counts)


def _spread(rows: Floats) -> Floats:
    return np.asarray(np.sum(rows * (rows.sum(axis=-1, keepdims=True) - rows), axis=-1))


def _mcc(counts: Counts) -> Floats:
    scale = np.sqrt(_spread(counts.actual) * _spread(counts.predicted))
    return np.clip(_excess(counts) / np.where(scale > 0, scale, np.nan), -1, 1)


def _kappa(counts: Counts) -> Floats:
    room = counts.total**2 - _by_chance(counts)
    has_two_classes = np.count_nonzero(counts.actual + counts.predicted, axis=-1) > 1
    return np.where(has_two_classes, _excess(counts) / room, np.nan)


def _mcc_slopes(shares: Counts) -> Slopes:
    actual, predicted, excess = shares.actual, shares.predicted, _excess(shares)
    scale = math.sqrt(_spread(actual) * _spread(predicted))
    return Slopes(
        1 / scale,
        (excess * actual / _spread(actual) - predicted) / scale,
        (excess * predicted / _spread(predicted) - actual) / scale,
    )


def _kappa_slopes(shares: Counts) -> Slopes:
    room = float(1 - _by_chance(shares))
    pull = (_kappa(shares) - 1) / room
    return Slopes(1 / room, pull * shares.predicted, pull * shares.actual)


def _delta_interval(
    evidence: Evidence, formula: Callable[[Counts], Floats], slopes: Callable[[Counts], Slopes]
) -> Interval:
    """The delta method, on the matrix with the rows of `padded_mean` spread evenly over it."""
    classes, worth, cells = len(evidence.labels), evidence.worth, evidence.cells
    rows, added = evidence.total * worth + Z**2, Z**2 / classes
    shares = Counts(
        (evidence.hits * worth + added / 2) / rows,
        (evidence.actual * worth + added) / rows,
        (evidence.predicted * worth + added) / rows,
    )
    on_diagonal, down, across = slopes(shares)
    seen = down[cells.actual] + across[cells.predicted]
    seen += on_diagonal * (cells.actual == cells.predicted)
    # The moments over the wrong cells are those over all the cells, less those of the diagonal.
    own = down + across
    whole = np.array([own.mean(), down.var() + across.var() + own.mean() ** 2])
    wrong = (classes * whole - [own.mean(), np.mean(own**2)]) / (classes - 1)
    right = np.array([np.mean(own + on_diagonal), np.mean((own + on_diagonal) ** 2)])
    _mean, margin = padded_mean(evidence.total, cells.power_sums(seen), worth, right, wrong)
    value = float(formula(shares))
    return value - margin, value + margin


def _mcc_arithmetic(evidence: Evidence) -> Message:
    scale = math.sqrt(_spread(evidence.actual) * _spread(evidence.predicted))
    if len(evidence.labels) == 2:
        return _(
            "MCC = (TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN)) "
            "= {excess} / {scale:.6g}",
            excess=amount(_excess(evidence) / 2),
            scale=scale / 2,
        )
    return _(
        "MCC = covariance of actual and predicted / √(product of their variances) "
        "= {excess} / {scale:.6g}",
        excess=amount(_excess(evidence)),
        scale=scale,
    )


MCC = Metric(
    key="mcc",
    name=lambda: _("MCC"),
    meaning=lambda label: _("The correlation of answers and truth: 0 is chance, 1 is perfect."),
    formula=_mcc,
    interval=lambda evidence: _delta_interval(evidence, _mcc, _mcc_slopes),
    arithmetic=_mcc_arithmetic,
    why_undefined=lambda evidence: (
        _("every row got the same prediction")
        if np.count_nonzero(evidence.actual) > 1
        else only_one_class(evidence)
    ),
    limits=(-1, 1),
)

KAPPA = Metric(
    key="kappa",
    name=lambda: _("kappa"),
    meaning=lambda label: _("Agreement with the truth beyond luck: 0 is chance, 1 is perfect."),
    formula=_kappa,
    interval=lambda evidence: _delta_interval(evidence, _kappa, _kappa_slopes),
    arithmetic=lambda evidence: _(
        "kappa = (accuracy − chance) / (1 − chance) = ({accuracy:.3f} − {chance:.3f}) "
        "/ (1 − {chance:.3f})",
        accuracy=float(evidence.right / evidence.total),
        chance=float(_by_chance(evidence) / evidence.total**2),
    ),
    limits=(-1, 1),
)

METRICS = MCC, KAPPA
