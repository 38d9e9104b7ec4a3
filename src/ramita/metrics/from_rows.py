"""`evaluate`: from the predictions for one test set to a judgement."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, multilingual
from ramita.metrics.classes import Costs
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.from_counts import evaluate_answers
from ramita.metrics.groups import check_group_count
from ramita.metrics.labelling import Labelling, settle_labels
from ramita.metrics.rival import Rivalry, delong, mcnemar
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.checks import one_score, require_rows, row_counts, row_weights
from ramita.metrics.rows.labels import Coded, Codes, encode, renumbered
from ramita.metrics.score_columns import note_sums, read_scores
from ramita.table import Column, Label


@multilingual
def evaluate(
    y_true: Any,
    y_pred: Any = None,
    y_score: Any = None,
    positive: object = None,
    labels: Any = None,
    *,
    against: Any = None,
    threshold: float | None = None,
    min_recall: float | None = None,
    costs: Costs | None = None,
    weight: Any = None,
    sample_weight: Any = None,
    count: Any = None,
    by: Any = None,
    lower_is_positive: bool = False,
    lang: str | None = None,
) -> Evaluation:
    """Judge a classifier by its predicted labels, its scores or both, with 95% intervals.

    >>> evaluate([1, 1, 1, 0, 1, 0], [1, 1, 0, 1, 0, 0]).metrics["precision"].arithmetic
    'precision = TP / (TP + FP) = 2 / 3'

    y_score: the positive class's score, or a column for each class, by name or in label order.
    positive: the class that precision, recall, F1 and a single score are about. Several are pooled.
    labels: all the classes, in the order to show them.
    against: a rival model's labels or scores for the same rows.
    threshold: without `y_pred`, the score from which a row is called positive.
    min_recall: the recall to find a threshold for; 0.9 if not given.
    costs: `{(actual, predicted): cost}`; other errors cost 1, and a gain is negative.
    weight: each row's sampling weight. `sample_weight` is scikit-learn's name for it.
    count: how many equal rows each row stands for.
    by: each row's group, for the figures of each.
    lower_is_positive: whether a low score points to the positive class.
    lang: "en" or "es", for errors and for printing the result; by default, the locale's.
    """
    if y_pred is None and y_score is None:
        raise RamitaError(_("Give predictions (y_pred), scores (y_score) or both."))
    if weight is not None and sample_weight is not None:
        raise RamitaError(_("weight and sample_weight are the same option: give only one."))
    truth, notes = encode(y_true, "y_true"), list[Note]()
    rows = len(truth)
    predicted = None if y_pred is None else _coded(y_pred, "y_pred", rows)
    scores, names = (None, []) if y_score is None else read_scores(y_score, "y_score", rows)
    counts = row_counts(count, rows)
    weights = (
        row_weights(sample_weight, rows) if weight is None else row_weights(weight, rows, "weight")
    )
    if weights is not None and counts is not None:
        weights = row_weights(weights * counts, rows, "weight")
    said = None if predicted is None else list(predicted.sizes(counts))
    settled = settle_labels(
        truth.sizes(counts), said, names, positive, labels, notes, lower_is_positive
    )
    if scores is not None and scores.ndim == 2:
        note_sums(scores, notes)
    actual = _placed(truth, settled.of_truth)
    answers = Answers(
        actual,
        actual if predicted is None else _placed(predicted, settled.of_predicted),
        None if scores is None else settled.scores_of(scores),
        weights,
        counts=counts,
    )
    terms = settled.terms(costs, threshold, min_recall)
    name = getattr(by, "name", None)
    groups = None if by is None else _groups(answers, _coded(by, "by", rows), name or "by")
    result = evaluate_answers(answers, terms, notes, groups, name)
    if against is None:
        return result
    notes = list(result.notes)
    rivalry = _rivalry(against, settled, terms.answered(answers, result.threshold), notes)
    return replace(result, against=rivalry, notes=tuple(notes))


def _coded(cells: Any, name: str, rows: int) -> Coded:
    column = encode(cells, name)
    require_rows(rows, len(column), name)
    return column


def _placed(column: Coded, classes: Mapping[Label, int]) -> Codes:
    """A label that has no class is only in rows whose count is 0, where any will do."""
    return renumbered(column.codes, [classes.get(label, 0) for label in column.classes])


def _groups(answers: Answers, by: Coded, name: str) -> dict[str, Answers]:
    check_group_count(len(by.classes), name)
    groups = {str(label): answers.take(by.has(label)) for label in by.classes}
    return {label: group for label, group in groups.items() if group.has_weight}


def _rivalry(against: Any, settled: Labelling, answers: Answers, notes: list[Note]) -> Rivalry:
    if answers.weights is not None:
        raise RamitaError(_("Two models can only be compared on rows without weights."))
    rows = len(answers.y_true)
    counts = np.ones(rows) if answers.counts is None else answers.counts
    if answers.y_score is not None and answers.y_score.ndim == 1 and _are_scores(against, settled):
        scores = one_score(against, "against", rows)
        scores = -scores if settled.lower_is_positive else scores
        return delong(answers.y_true == settled.positive, answers.y_score, scores, counts)
    rival = _coded(against, "against", rows)
    theirs = _placed(rival, settled.of_rival(rival.classes, notes))
    return mcnemar(answers.y_pred == answers.y_true, theirs == answers.y_true, counts)


def _are_scores(against: Any, settled: Labelling) -> bool:
    """Numbers are scores, unless they are all labels and the model has predicted labels too."""
    if isinstance(against, Column) and against.kind == "categorical":
        return False
    cells = np.asarray(against)
    if cells.dtype.kind not in "iuf" and not isinstance(cells.flat[:1].item(), float):
        return False
    known = (*settled.labels, *settled.of_truth)
    numeric = [label for label in known if not isinstance(label, str)]
    return not settled.of_predicted or not np.isin(cells, numeric).all()
