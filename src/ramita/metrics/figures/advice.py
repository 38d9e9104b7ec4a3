"""Which figure to trust, and how the model stands against always guessing the commonest class."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ramita.messages import Message, _, option
from ramita.metrics.classes import recommended_metric
from ramita.metrics.figures.calibration import Calibration
from ramita.metrics.figures.counts import Evidence
from ramita.metrics.figures.intervals import chance_of_at_least
from ramita.metrics.rows.curve import Curve
from ramita.metrics.rows.pairs import Pairs
from ramita.table import Label


@dataclass(frozen=True)
class Majority:
    """Always guessing the commonest class."""

    label: Label
    accuracy: float
    right: float
    total: float
    """The independent rows that our model got right, and all of them."""

    @property
    def p_value(self) -> float:
        """The chance that a model only this accurate would get as many rows right as ours did."""
        return chance_of_at_least(self.right, self.total, self.accuracy)

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, "accuracy": self.accuracy, "p_value": self.p_value}


def majority_of(evidence: Evidence) -> Majority:
    commonest = int(np.argmax(evidence.actual))
    share = min(1.0, float(evidence.actual[commonest] / evidence.total))
    right, total = (float(rows * evidence.worth) for rows in (evidence.right, evidence.total))
    return Majority(evidence.labels[commonest], share, right, total)


def always_guessing(evidence: Evidence) -> Evidence:
    """The commonest class for every row, with each class's share as its probability."""
    sizes, positive, ranking = evidence.actual, evidence.positive, evidence.ranking
    classes, shares = np.arange(len(sizes)), sizes / evidence.total
    cells = Pairs(evidence.labels, classes, np.full_like(classes, np.argmax(sizes)), sizes)
    guess = Evidence.of(cells, positive, evidence.costs, evidence.worth)
    if ranking is not None and len(ranking.sizes):
        # One score for all rows ties every pair, and its precision is the class's share.
        share = 1 / len(ranking.sizes) if positive is None else float(shares[positive])
        ranking = replace(ranking, auc=0.5, average_precision=share)
    if evidence.calibration is None or positive is None:
        return replace(guess, ranking=ranking)
    calibration = Calibration(Curve(shares[[positive]], sizes[[positive]], sizes[[1 - positive]]))
    return replace(guess, ranking=ranking, calibration=calibration)


def recommend(evidence: Evidence) -> tuple[str, Message]:
    """The key of the metric to trust, and why."""
    if evidence.costs is not None:
        return "cost", _("Trust the cost: it weighs each kind of error as you asked.")
    shares = evidence.actual / evidence.total
    rarest = int(np.argmin(np.where(shares > 0, shares, np.inf)))
    label, share = str(evidence.labels[rarest]), shares[rarest]
    if np.count_nonzero(shares) < 2:
        return "accuracy", _(
            "Every row is “{label}”, so accuracy only says how often that class is recognised.",
            label=label,
        )
    metric = recommended_metric(evidence.actual, evidence.positive)
    if metric == "accuracy":
        return "accuracy", _(
            "Trust accuracy: the classes are balanced (the rarest has {share:.0%} of the rows).",
            share=share,
        )
    if metric == "balanced_accuracy":
        return metric, _(
            "Trust balanced accuracy: “{label}” has only {share:.1%} of the rows, so accuracy and "
            "F1 can look good while missing it. For its own F1, use {option}.",
            option=option("positive", label),
            label=label,
            share=share,
        )
    return "f1", _(
        "Trust F1, beside precision and recall: “{label}” has only {share:.1%} of the rows, "
        "so accuracy can look good while missing it.",
        label=label,
        share=share,
    )


def standing(evidence: Evidence, majority: Majority) -> Message:
    accuracy = float(evidence.right / evidence.total)
    values = {"label": str(majority.label), "guess": majority.accuracy, "model": accuracy}
    if accuracy <= majority.accuracy:
        return _(
            "Always guessing “{label}” would be right {guess:.1%} of the time. "
            "The model’s {model:.1%} is no better.",
            **values,
        )
    if majority.p_value >= 0.05:
        return _(
            "Always guessing “{label}” would be right {guess:.1%} of the time. "
            "The model’s {model:.1%} is higher, but that could be luck ({p}).",
            p=p_value_text(majority.p_value),
            **values,
        )
    return _(
        "Always guessing “{label}” would be right {guess:.1%} of the time. "
        "The model’s {model:.1%} is clearly better ({p}).",
        p=p_value_text(majority.p_value),
        **values,
    )


def p_value_text(p_value: float) -> Message:
    if p_value < 0.0001:
        return _("p < {limit:.4f}", limit=0.0001)
    return _("p = {p:.2g}", p=p_value)
