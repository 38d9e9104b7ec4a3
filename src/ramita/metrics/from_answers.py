"""An Evaluation from counted answers. Rows, counts, folds and clusters all end here."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from ramita.messages import Note, _
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.advice import recommend
from ramita.metrics.figures.calibration import Calibration
from ramita.metrics.figures.catalogue import metrics_for
from ramita.metrics.figures.counts import Evidence
from ramita.metrics.figures.ranking import rank_many, rank_two, with_class_curves
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve
from ramita.table import Label


def evidence_of(
    answers: Answers,
    labels: Sequence[Label],
    positive: int | None,
    costs: Floats | None,
    curve: Curve | None = None,
) -> Evidence:
    """`curve` is that of the scores of two classes, if it is at hand."""
    evidence = Evidence.of(answers.cells(labels), positive, costs, answers.worth())
    if not answers.has_scores:
        return evidence
    if evidence.positive is None:
        return replace(evidence, ranking=rank_many(evidence.actual, answers.class_summaries()))
    curve = curve or answers.curve(evidence.positive)
    calibration = Calibration(curve) if curve.are_probabilities else None
    return replace(evidence, ranking=rank_two(curve), calibration=calibration)


def judge(
    answers: Answers,
    evidence: Evidence,
    positive: int | None,
    notes: Iterable[Note] = (),
    only: Collection[str] | None = None,
) -> Evaluation:
    """`only` has the keys of the metrics to work out; by default, all that apply."""
    if evidence.ranking is not None and evidence.positive is None:
        ranking = with_class_curves(evidence.ranking, evidence.actual, answers.curve)
        evidence = replace(evidence, ranking=ranking)
    unweighted = None
    if answers.weights is not None and _only_in_groups(answers):
        notes = [*notes, _groups_note(float(evidence.total), answers.worth())]
    elif answers.weights is not None:
        unweighted = answers.cells(evidence.labels, weighted=False)
        rows = int(unweighted.amounts.sum())
        notes = [*notes, _weights_note(rows, float(evidence.total * answers.worth()))]
    wanted = [metric for metric in metrics_for(evidence) if only is None or metric.key in only]
    recommended, reason = recommend(evidence)
    return Evaluation(
        evidence=evidence,
        unweighted=unweighted,
        positive=None if positive is None else evidence.labels[positive],
        metrics={metric.key: metric.estimate(evidence) for metric in wanted},
        recommended_metric=recommended,
        recommendation=reason,
        notes=tuple(notes),
    )


def _only_in_groups(answers: Answers) -> bool:
    """Whether each row weighs 1, and yet the squares say that it is worth less."""
    are_ones = answers.counts is not None and bool((answers.counts == answers.weights).all())
    return are_ones and answers.worth() < 1


def _groups_note(rows: float, worth: float) -> Note:
    message = _(
        "Rows of one group are alike. For the intervals, the {rows:,} rows count as {worth:,}.",
        rows=round(rows),
        worth=round(rows * worth),
    )
    return Note("grouped_rows", message)


def _weights_note(rows: int, worth: float) -> Note:
    message = _(
        "The figures weigh the rows. For the intervals, the {rows:,} rows count as {worth:,} "
        "of equal weight.",
        rows=rows,
        worth=round(worth),
    )
    return Note("weighted_rows", message)
