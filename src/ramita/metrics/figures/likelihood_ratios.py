"""How much an answer changes the odds that a row is positive."""

import math
from functools import partial

import numpy as np

from ramita.messages import Message, _
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Interval, rate_interval
from ramita.metrics.figures.metric import Metric, only_one_class
from ramita.metrics.rows.checks import Floats

Rate = tuple[Floats, Floats]
"""The rows of a class that get an answer, and all its rows."""


def _rates(counts: Counts, says_yes: bool) -> tuple[Rate, Rate]:
    """Among the positives, and among the negatives."""
    tp, fp, fn, tn = counts.outcomes
    return (tp if says_yes else fn, tp + fn), (fp if says_yes else tn, fp + tn)


def _ratio(counts: Counts, says_yes: bool) -> Floats:
    of_positives, of_negatives = _rates(counts, says_yes)
    return np.asarray(np.divide(*of_positives) / np.divide(*of_negatives))


def _interval(evidence: Evidence, says_yes: bool) -> Interval:
    """Donner and Zou's MOVER for a ratio, from the intervals of the two rates."""

    def with_bounds(hits: Floats, rows: Floats) -> tuple[float, float, float]:
        rate = float(hits / rows)
        low, high = rate_interval(hits * evidence.worth, rows * evidence.worth)
        # Under weights, hits may be worth far less than a row, and their low end be 0.
        return rate, min(max(low, rate / 100), rate), max(high, rate)

    of_positives, of_negatives = _rates(evidence, says_yes)
    top, top_low, top_high = with_bounds(*of_positives)
    bottom, bottom_low, bottom_high = with_bounds(*of_negatives)

    def lowest(a: float, a_low: float, b: float, b_high: float) -> float:
        """The smaller root of (a − r b)² = (a − a_low)² + r² (b_high − b)²."""
        ours, theirs = a_low * (2 * a - a_low), b_high * (2 * b - b_high)
        return ours / (a * b + math.sqrt(max(0, (a * b) ** 2 - ours * theirs))) if a else 0.0

    if not top:
        return 0.0, top_high / math.sqrt(bottom_low * (2 * bottom - bottom_low))
    return lowest(top, top_low, bottom, bottom_high), 1 / lowest(bottom, bottom_low, top, top_high)


def _arithmetic(evidence: Evidence, says_yes: bool) -> Message:
    (a, b), (c, d) = (map(amount, rate) for rate in _rates(evidence, says_yes))
    if says_yes:
        return _("LR+ = recall / (1 − specificity) = ({a} / {b}) / ({c} / {d})", a=a, b=b, c=c, d=d)
    return _("LR− = (1 − recall) / specificity = ({a} / {b}) / ({c} / {d})", a=a, b=b, c=c, d=d)


def _why_undefined(evidence: Evidence, says_yes: bool) -> Message:
    if not evidence.actual.all():
        return only_one_class(evidence)
    if says_yes:
        return _("there are no false positives to divide by")
    return _("there are no true negatives to divide by")


LR_POSITIVE = Metric(
    key="lr_positive",
    name=lambda: _("positive likelihood ratio"),
    meaning=lambda label: _(
        "An answer of “{label}” multiplies the odds of it by this. More is better.", label=label
    ),
    formula=partial(_ratio, says_yes=True),
    interval=partial(_interval, says_yes=True),
    arithmetic=partial(_arithmetic, says_yes=True),
    why_undefined=partial(_why_undefined, says_yes=True),
    needs="two classes",
    format="ratio",
    limits=(0, math.inf),
    fold_inflation=2.5,
    is_usual=False,
)

LR_NEGATIVE = Metric(
    key="lr_negative",
    name=lambda: _("negative likelihood ratio"),
    meaning=lambda label: _(
        "The other answer multiplies the odds of “{label}” by this. Less is better.", label=label
    ),
    formula=partial(_ratio, says_yes=False),
    interval=partial(_interval, says_yes=False),
    arithmetic=partial(_arithmetic, says_yes=False),
    why_undefined=partial(_why_undefined, says_yes=False),
    needs="two classes",
    direction=-1,
    format="ratio",
    limits=(0, math.inf),
    fold_inflation=2.5,
    is_usual=False,
)

METRICS = LR_POSITIVE, LR_NEGATIVE
