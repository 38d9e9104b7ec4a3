"""Two models on the same rows: McNemar's test for their labels, DeLong's for their scores."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ramita.messages import Message, _
from ramita.metrics.figures.advice import p_value_text
from ramita.metrics.figures.catalogue import metric_name
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.intervals import Z, chance_of_at_least
from ramita.metrics.rows.checks import Flags, Floats


@dataclass(frozen=True)
class Rivalry:
    test: Literal["mcnemar", "delong"]
    metric: Literal["accuracy", "auc"]
    model: float | None
    rival: float | None
    difference: Estimate
    """The model's figure less the rival's."""
    p_value: float | None = None
    z: float | None = None
    disagreements: tuple[int, int] | None = None
    """The rows that only the model gets right, and those that only the rival does."""

    @property
    def conclusion(self) -> Message:
        if self.p_value is None or self.difference.value is None:
            return _("The two models cannot be compared: {why}.", why=self.difference.why)
        values = {"metric": metric_name(self.metric), "p": p_value_text(self.p_value)}
        if self.p_value >= 0.05:
            return _("The difference in {metric} could be luck ({p}).", **values)
        if self.difference.value > 0:
            return _("The model is clearly ahead of its rival in {metric} ({p}).", **values)
        return _("The rival is clearly ahead in {metric} ({p}).", **values)

    def to_dict(self) -> dict[str, Any]:
        keys = "test", "metric", "model", "rival", "p_value"
        result = {key: getattr(self, key) for key in keys}
        if self.disagreements is None:
            result["z"] = self.z
        else:
            result["only_model_right"], result["only_rival_right"] = self.disagreements
        return result | {
            "difference": self.difference.to_dict(),
            "conclusion": self.conclusion.english,
        }


def mcnemar(model_right: Flags, rival_right: Flags, counts: Floats) -> Rivalry:
    """The exact test. The interval adds half a row to each of the four cells (Agresti and Min)."""
    rows = counts.sum()
    wins = int(counts @ (model_right & ~rival_right))
    losses = int(counts @ (rival_right & ~model_right))
    p_value = min(1.0, 2 * chance_of_at_least(max(wins, losses), wins + losses, 0.5))
    centre = (wins - losses) / (rows + 2)
    half = Z * math.sqrt(wins + losses + 1 - (wins - losses) * centre) / (rows + 2)
    difference = Estimate.within(
        (wins - losses) / rows, (centre - half, centre + half), None, (-1, 1)
    )
    accuracies = float(counts @ model_right / rows), float(counts @ rival_right / rows)
    return Rivalry("mcnemar", "accuracy", *accuracies, difference, p_value, None, (wins, losses))


def delong(is_positive: Flags, model: Floats, rival: Floats, counts: Floats) -> Rivalry:
    classes = counts * is_positive, counts * ~is_positive
    if min(rows.sum() for rows in classes) < 2:
        why = _("each class needs at least two rows")
        return Rivalry("delong", "auc", None, None, Estimate.undefined(why))
    ours, theirs = (_placements(is_positive, scores, classes) for scores in (model, rival))
    aucs = [float(np.average(each, weights=classes[0])) for each in (ours, theirs)]
    gap, gaps = aucs[0] - aucs[1], ours - theirs
    error = math.sqrt(
        sum(np.average((gaps - gap) ** 2, weights=rows) / (rows.sum() - 1) for rows in classes)
    )
    if error < 1e-12 < abs(gap):
        why = _("the rows are too few or too alike to tell how much the difference varies")
        return Rivalry("delong", "auc", aucs[0], aucs[1], Estimate.undefined(why))
    z = gap / error if error >= 1e-12 else 0.0
    difference = Estimate.within(gap, (gap - Z * error, gap + Z * error), None, (-1, 1))
    return Rivalry(
        "delong", "auc", aucs[0], aucs[1], difference, math.erfc(abs(z) / math.sqrt(2)), z
    )


def _placements(is_positive: Flags, scores: Floats, classes: tuple[Floats, Floats]) -> Floats:
    """For each row, the share of the other class that it is rightly ordered against."""
    step = np.unique(-scores, return_inverse=True)[1]
    tpr, fpr = (np.append(0, np.bincount(step, rows).cumsum() / rows.sum()) for rows in classes)
    twice = np.where(is_positive, 2 - fpr[step] - fpr[step + 1], tpr[step] + tpr[step + 1])
    return np.asarray(twice / 2)
