"""Where to cut a score. `evaluate`, the tree and its rivals all choose their thresholds here."""

import math
from dataclasses import dataclass
from typing import Any, Literal, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.metrics.figures.counts import Counts
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.rates import ACCURACY, F1, PRECISION, RECALL, SPECIFICITY
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve

CutAim = Literal["f1", "youden", "recall", "cost"]
_ROUNDING = 1e-12
_ERRORS = 1 - np.eye(2)


@dataclass(frozen=True)
class OperatingPoint:
    """What calling a row positive from `score` on does, on the rows that chose it."""

    aim: CutAim
    score: float
    """Infinite if it is best to call no row positive."""
    value: float
    """The F1, Youden's J, recall or total cost that it reaches."""
    tp: float
    fp: float
    fn: float
    tn: float
    target: float | None = None
    """The recall that was asked for."""

    @property
    def rates(self) -> dict[str, float | None]:
        return rates_of(self.tp, self.fp, self.fn, self.tn)

    def to_dict(self) -> dict[str, Any]:
        return {
            "threshold": self.score if math.isfinite(self.score) else None,
            "value": self.value,
            **({} if self.target is None else {"target": self.target}),
            **{key: amount(getattr(self, key)) for key in ("tp", "fp", "fn", "tn")},
            **self.rates,
            "chosen_on_these_rows": True,
        }


def rates_of(tp: float, fp: float, fn: float, tn: float) -> dict[str, float | None]:
    """At one point of a curve."""
    counts = Counts.of_matrix([[tn, fp], [fn, tp]], positive=1)
    values = {m.key: float(m.value(counts)) for m in (ACCURACY, PRECISION, RECALL, SPECIFICITY, F1)}
    return {key: None if math.isnan(value) else value for key, value in values.items()}


def best_cut(
    tp: Floats, fp: Floats, aim: CutAim, *, min_recall: float = 1, costs: Floats = _ERRORS
) -> NDArray[np.intp]:
    """The last entry to call positive, along the last axis of running totals; -1 for none.

    Ties go to the earlier entry. `costs` is by `[actual][predicted]`, negative first.
    """
    merit = _merit(tp, fp, tp[..., -1:], fp[..., -1:], aim, costs)
    if not np.all(tp[..., 0] + fp[..., 0]):
        merit = np.where(tp + fp > 0, merit, -np.inf)
    best = merit.max(axis=-1, keepdims=True)  # NaN with no positives, and then the first is taken.
    enough = best * min_recall if aim == "recall" else best
    first = np.argmax(merit >= enough - _ROUNDING * np.abs(enough), axis=-1)
    if aim != "cost":
        return np.asarray(first)
    none = _merit(np.zeros(1), np.zeros(1), tp[..., -1:], fp[..., -1:], aim, costs)
    return np.where((none > best)[..., 0], -1, first)


def choose_threshold(
    curve: Curve, aim: CutAim, *, min_recall: float = 1, costs: Floats = _ERRORS
) -> OperatingPoint:
    """`best_cut` for the scores of one model."""
    at = int(best_cut(curve.tp, curve.fp, aim, min_recall=min_recall, costs=costs))
    score, tp, fp = -math.inf if curve.lower_is_positive else math.inf, 0.0, 0.0
    if at >= 0:
        score, tp, fp = float(curve.thresholds[at]), float(curve.tp[at]), float(curve.fp[at])
    totals = curve.tp[-1], curve.fp[-1]
    merit = float(_merit(np.array(tp), np.array(fp), *totals, aim, costs))
    value, target = 0 - merit if aim == "cost" else merit, min_recall if aim == "recall" else None
    return OperatingPoint(
        aim, score, value, tp, fp, curve.positives - tp, curve.negatives - fp, target
    )


@np.errstate(invalid="ignore", divide="ignore")
def _merit(
    tp: Floats, fp: Floats, positives: Floats, negatives: Floats, aim: CutAim, costs: Floats
) -> Floats:
    match aim:
        case "f1":
            return np.asarray(F1.formula(Counts(tp, positives, tp + fp)))
        case "recall":
            return np.asarray(RECALL.formula(Counts(tp, positives, tp + fp)))
        case "youden":
            return tp / positives - fp / negatives
        case "cost":
            (of_tn, of_fp), (of_fn, of_tp) = costs
            calling_none = positives * of_fn + negatives * of_tn
            return np.asarray(tp * (of_fn - of_tp) - fp * (of_fp - of_tn) - calling_none)
    assert_never(aim)
