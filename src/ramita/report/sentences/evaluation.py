"""What is said about an Evaluation."""

import math
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import assert_never

from ramita.messages import Message, _, ngettext, number
from ramita.metrics import Curve, Evaluation
from ramita.metrics.figures.thresholds import OperatingPoint
from ramita.metrics.rival import Rivalry


def opening(evaluation: Evaluation) -> Iterator[Message]:
    positive, rows = str(evaluation.positive), evaluation.rows
    if len(evaluation.labels) > 2:
        yield _(
            "{rows:,} rows in {classes:,} classes. Each class is the positive one in turn: "
            "precision, recall and F1 are macro averages.",
            rows=rows,
            classes=len(evaluation.labels),
        )
    else:
        yield ngettext(
            "{n:,} row. The positive class is “{label}”.",
            "{n:,} rows. The positive class is “{label}”.",
            rows,
            label=positive,
        )
    if evaluation.threshold is not None and evaluation.lower_is_positive:
        yield _(
            "Threshold: a row is predicted as “{label}” when its score is {threshold} or less.",
            label=positive,
            threshold=score_text(evaluation.threshold, evaluation.curve),
        )
    elif evaluation.threshold is not None:
        yield _(
            "Threshold: a row is predicted as “{label}” when its score is {threshold} or more.",
            label=positive,
            threshold=score_text(evaluation.threshold, evaluation.curve),
        )


def aim_name(threshold: OperatingPoint) -> Message:
    match threshold.aim:
        case "f1":
            return _("best F1")
        case "youden":
            return _("best Youden’s J")
        case "recall":
            return _("recall of {target:g}", target=threshold.target)
        case "cost" if threshold.value < 0:
            return _("most profit ({profit:,.10g})", profit=-threshold.value)
        case "cost":
            return _("least cost ({cost:,.10g})", cost=threshold.value)
    assert_never(threshold.aim)


def cut_heading(evaluation: Evaluation) -> Message:
    return _("score up to") if evaluation.lower_is_positive else _("score from")


def threshold_sentence(label: str, threshold: float | None, curve: Curve) -> Message:
    """`None` is a threshold that no score reaches."""
    if threshold is None:
        return _("No row is called “{label}”", label=label)
    score = score_text(threshold, curve)
    if curve.lower_is_positive:
        return _("“{label}” up to a score of {score}", label=label, score=score)
    return _("“{label}” from a score of {score}", label=label, score=score)


def score_text(score: float, curve: Curve | None) -> str:
    """Rounded to as few digits, from four, as leave every row on the same side."""
    if math.isinf(score):
        return _("above the highest") if score > 0 else _("below the lowest")
    rounding = ROUND_CEILING if curve and curve.lower_is_positive else ROUND_FLOOR
    exact = Decimal(repr(float(score)))
    shortened = (float(Context(digits, rounding).plus(exact)) for digits in range(4, 18))
    shown = next(cut for cut in shortened if curve is None or curve.at(cut) == curve.at(score))
    return number(int(shown) if shown.is_integer() and abs(shown) < 1e15 else shown)


def rival_test(rivalry: Rivalry) -> Message | None:
    if rivalry.disagreements is not None:
        wins, losses = rivalry.disagreements
        return _(
            "McNemar’s exact test, on the rows that only the model gets right ({wins:,}) "
            "and only the rival ({losses:,}).",
            wins=wins,
            losses=losses,
        )
    return None if rivalry.z is None else _("DeLong’s paired test: Z = {z:.3f}.", z=rivalry.z)
