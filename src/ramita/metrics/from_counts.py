"""Judging one test set whose labels are settled: its threshold, its groups and any remarks."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import Note, _, option
from ramita.metrics.classes import Costs, cost_matrix, positive_position
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.thresholds import CutAim, OperatingPoint, choose_threshold
from ramita.metrics.from_answers import evidence_of, judge
from ramita.metrics.groups import with_groups
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.curve import Curve
from ramita.table import Label

ScoreCounts = tuple[ArrayLike, ArrayLike]
"""Scores (or the lower edges of bins of them), and at each the rows of every actual class."""
_RECALL_TARGET = 0.9
_AIMS: tuple[CutAim, ...] = "f1", "youden", "recall", "cost"


@dataclass(frozen=True)
class Terms:
    """How a test set is to be judged."""

    labels: Sequence[Label]
    positive: int | None
    costs: Costs | None = None
    has_predictions: bool = True
    """If not, `y_pred` is ignored, and the answers are drawn from the scores."""
    threshold: float | None = None
    min_recall: float | None = None
    lower_is_positive: bool = False
    """If so, the scores in the `Answers` are negated. `threshold` is not."""

    def __post_init__(self) -> None:
        threshold, recall = self.threshold, self.min_recall
        if threshold is not None and self.has_predictions:
            raise RamitaError(
                _("A threshold makes predictions from scores: give it or them, not both.")
            )
        if threshold is not None and len(self.labels) > 2:
            raise RamitaError(_("A threshold needs one column of scores, for the positive class."))
        if threshold is not None and not (isinstance(threshold, Real) and math.isfinite(threshold)):
            raise RamitaError(_("The threshold must be a number, such as 0.5."))
        if recall is not None and not (isinstance(recall, Real) and 0 < float(recall) <= 1):
            raise RamitaError(_("The recall to reach must be above 0 and at most 1, such as 0.9."))

    def answered(self, answers: Answers, threshold: float | None) -> Answers:
        """With the predictions that are to be judged."""
        if self.has_predictions or answers.y_score is None:
            return answers
        if threshold is None:
            return replace(answers, y_pred=answers.y_score.argmax(axis=1))
        called = answers.y_score >= (-threshold if self.lower_is_positive else threshold)
        return replace(answers, y_pred=(called if self.positive else ~called).view(np.uint8))


def evaluate_answers(
    answers: Answers,
    terms: Terms,
    notes: Iterable[Note] = (),
    groups: Mapping[str, Answers] | None = None,
    by_column: str | None = None,
) -> Evaluation:
    """With two classes, the scores are the positive one's alone. `groups` part the same rows."""
    result = _judged(answers, terms, list(notes))
    if groups:
        alike = replace(terms, threshold=result.threshold)
        by = {name: _judged(group, alike, []) for name, group in groups.items()}
        result = with_groups(result, by, by_column)
    return replace(result, notes=(*result.notes, *_remarks(result)))


def evaluate_counts(
    labels: Sequence[Label],
    counts: ArrayLike,
    tallies: Sequence[ScoreCounts] | None = None,
    positive: object = None,
    costs: Costs | None = None,
) -> Evaluation:
    """Judge one test set from `counts[actual][predicted]`, and a tally of each class's score."""
    answers = Answers.of_matrix(counts, [Answers.of_scores(*tally) for tally in tallies or ()])
    position = positive_position(labels, np.sum(counts, axis=1, dtype=np.float64), positive)
    return evaluate_answers(answers, Terms(labels, position, costs))


def _judged(answers: Answers, terms: Terms, notes: list[Note]) -> Evaluation:
    curve, threshold = None, terms.threshold
    if answers.has_scores and terms.positive is not None and len(terms.labels) == 2:
        curve = answers.curve(terms.positive)
        curve = curve.mirrored() if terms.lower_is_positive else curve
        if threshold is None and not terms.has_predictions:
            threshold = _default_threshold(curve, notes)
    answers, costs = terms.answered(answers, threshold), cost_matrix(terms.costs, terms.labels)
    evidence = evidence_of(answers, terms.labels, terms.positive, costs, curve)
    result = judge(answers, evidence, terms.positive, notes)
    wants_thresholds = not terms.has_predictions or terms.min_recall is not None or terms.costs
    return replace(
        result,
        threshold=None if threshold is None else float(threshold),
        thresholds=best_thresholds(result, terms.min_recall) if wants_thresholds else (),
        lower_is_positive=terms.lower_is_positive,
    )


def best_thresholds(
    result: Evaluation, min_recall: float | None = None
) -> tuple[OperatingPoint, ...]:
    """For each of the usual aims."""
    if result.curve is None:
        return ()
    costs = 1 - np.eye(2) if result.costs is None else result.costs
    negative_first = costs if result.evidence.positive else costs[::-1, ::-1]
    recall = min_recall or _RECALL_TARGET
    return tuple(
        choose_threshold(result.curve, aim, min_recall=recall, costs=negative_first)
        for aim in _AIMS
    )


def _default_threshold(curve: Curve, notes: list[Note]) -> float:
    if curve.are_probabilities or not curve.positives or not curve.negatives:
        return 0.5
    message = _(
        "The scores are not probabilities, so the threshold is that of the best Youden’s J. "
        "It was chosen on these same rows, which flatters all but AUC and average precision. "
        "Set your own with {option}.",
        option=option("threshold"),
    )
    notes.append(Note("threshold_chosen", message))
    return choose_threshold(curve, "youden").score


def _remarks(result: Evaluation) -> Iterator[Note]:
    auc = result.metrics.get("auc")
    if auc is not None and auc.value is not None and auc.value < 0.5:
        message = _(
            "AUC is {auc:.3f}, below the 0.5 of chance: the scores run upside down. "
            "Are they for another class?",
            auc=auc.value,
        )
        if result.curve and not result.lower_is_positive:
            message = _(
                "AUC is {auc:.3f}, below the 0.5 of chance: the scores run upside down. "
                "If a low score points to “{label}”, add {option}.",
                auc=auc.value,
                label=str(result.positive),
                option=option("lower_is_positive", True),
            )
        yield Note("auc_below_chance", message)
    calibration = result.evidence.calibration
    if calibration and calibration.wrongly_certain and not math.isnan(calibration.intercept.value):
        message = _(
            "Some rows were given a probability of 0 for their true class. The calibration slope "
            "and intercept leave out probabilities of 0 and 1, so they don't show those errors."
        )
        yield Note("wrongly_certain", message)
    scores = set(result.curve.thresholds[:3].tolist() if result.curve else [])
    if scores in ({1, 0}, {1, -1}) or (len(scores) == 2 and scores == set(result.labels)):
        message = _(
            "The scores take only two values, and look like labels. "
            "AUC is meant for probabilities, or other graded scores."
        )
        yield Note("scores_look_like_labels", message)
