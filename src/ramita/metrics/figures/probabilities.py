"""The metrics of probabilities: Brier's score, and the slope and intercept of calibration."""

import math

import numpy as np

from ramita.messages import Message, _
from ramita.metrics.figures.calibration import Calibration
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Interval, padded_mean
from ramita.metrics.figures.metric import Metric, only_one_class


def _calibration(counts: Counts) -> Calibration:
    assert counts.calibration is not None
    return counts.calibration


def _brier(counts: Counts) -> float:
    calibration = _calibration(counts)
    return calibration.squared_errors[0] / (
        calibration.curve.positives + calibration.curve.negatives
    )


def _brier_interval(evidence: Evidence) -> Interval:
    sums = np.array(_calibration(evidence).squared_errors)
    mean, margin = padded_mean(evidence.total, sums, evidence.worth, right=(0, 0), wrong=(1, 1))
    return mean - margin, mean + margin


def _why_no_fit(evidence: Evidence) -> Message:
    chances, positives, negatives = _calibration(evidence).in_doubt
    if not evidence.actual.all():
        return only_one_class(evidence)
    if not positives.any() or not negatives.any():
        return _("a class has only probabilities of 0 and 1")
    if len(chances) == 1:
        return _("every row has the same probability")
    return _("the classes’ probabilities overlap too little")


BRIER = Metric(
    key="brier",
    name=lambda: _("Brier score"),
    meaning=lambda label: _("The mean squared error of the probabilities. Less is better."),
    formula=_brier,
    interval=_brier_interval,
    arithmetic=lambda evidence: _(
        "Brier score = sum of (probability − outcome)² / rows = {sum:.3f} / {rows}",
        sum=_brier(evidence) * float(evidence.total),
        rows=amount(evidence.total),
    ),
    needs="probabilities",
    direction=-1,
    fold_inflation=1.5,
    is_usual=False,
)

CALIBRATION_SLOPE = Metric(
    key="calibration_slope",
    name=lambda: _("calibration slope"),
    meaning=lambda label: _(
        "1 is right. Under 1, the probabilities are too extreme; over 1, too timid."
    ),
    formula=lambda counts: _calibration(counts).slope.value,
    interval=lambda evidence: _calibration(evidence).slope.interval(evidence.worth),
    arithmetic=lambda evidence: None,
    why_undefined=_why_no_fit,
    needs="probabilities",
    direction=0,
    limits=(-math.inf, math.inf),
    fold_inflation=2.5,
    is_usual=False,
)

CALIBRATION_INTERCEPT = Metric(
    key="calibration_intercept",
    name=lambda: _("calibration intercept"),
    meaning=lambda label: _(
        "0 is right. Under 0, the probabilities are too high on the whole; over 0, too low."
    ),
    formula=lambda counts: _calibration(counts).intercept.value,
    interval=lambda evidence: _calibration(evidence).intercept.interval(evidence.worth),
    arithmetic=lambda evidence: None,
    why_undefined=_why_no_fit,
    needs="probabilities",
    direction=0,
    limits=(-math.inf, math.inf),
    fold_inflation=1.5,
    is_usual=False,
)

METRICS = BRIER, CALIBRATION_SLOPE, CALIBRATION_INTERCEPT
