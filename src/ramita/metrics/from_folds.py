"""An Evaluation of cross-validated predictions.

Counts are pooled over the folds of one repeat, and scores are ranked within each fold.
`fold_spread` says why the intervals are wider than those of one test set.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ramita.messages import Message, Note, _
from ramita.metrics.classes import Costs, cost_matrix, positive_position
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.catalogue import metric_name, metrics_for
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.intervals import hull
from ramita.metrics.figures.metric import mean_of_defined
from ramita.metrics.figures.ranking import Ranking
from ramita.metrics.fold_spread import (
    GAUGES,
    SHARED_TRAINING,
    allow_for_final_model,
    allow_for_spread,
)
from ramita.metrics.from_answers import evidence_of, judge
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.checks import Floats
from ramita.table import Label


def evaluate_folds(
    repeats: Sequence[Sequence[Answers]],
    labels: Sequence[Label],
    positive: object = None,
    costs: Costs | None = None,
    *,
    final: Answers | None = None,
    design_effect: float = 1,
    only: Collection[str] | None = None,
) -> Evaluation:
    """Each repeat holds out the same rows, each once. A single fold is one test set.

    The matrix and its figures are those of the most typical repeat, so that they can be checked.
    `final` is what the model learnt from all the rows says of them. Given that and each fold's
    `training`, the intervals are for that model; otherwise, for the folds' models on average.
    `design_effect` is how many rows it takes to be worth one, where they come in groups.
    `only` has the keys of the metrics that are needed, if not all are.
    """
    repeats = [[_as_arrays(fold) for fold in repeat if len(fold.y_true)] for repeat in repeats]
    rows = np.sum([np.bincount(fold.y_true, fold.counts, len(labels)) for fold in repeats[0]], 0)
    position, matrix = positive_position(labels, rows, positive), cost_matrix(costs, labels)

    def weigh(answers: Answers) -> Evidence:
        return evidence_of(answers, labels, position, matrix)

    if len(repeats) == len(repeats[0]) == 1:
        return judge(repeats[0][0], weigh(repeats[0][0]), position, only=only)
    by_repeat = [[weigh(fold) for fold in repeat if fold.has_weight] for repeat in repeats]
    held_out = [fold for repeat in by_repeat for fold in repeat]
    pooled = Answers.joined(repeats[_most_typical(by_repeat)])
    evidence = replace(weigh(pooled), worth=pooled.worth() / SHARED_TRAINING / design_effect)
    only = None if only is None else {*only, *GAUGES}
    result = _within_folds(judge(pooled, evidence, position, only=only), held_out)
    result = allow_for_spread(result, held_out, len(repeats))
    training = [fold.training for repeat in repeats for fold in repeat if fold.training]
    if final is None or not training:
        return result
    return allow_for_final_model(result, [weigh(_as_arrays(each)) for each in (*training, final)])


def _most_typical(repeats: Sequence[Sequence[Evidence]]) -> int:
    """The repeat whose figures are nearest to the mean of all, in standard deviations."""
    totals = Counts.stacked([Counts.stacked(folds).summed() for folds in repeats])
    values = np.array([metric.value(totals) for metric in metrics_for(totals) if metric.is_usual])
    deviations = np.nan_to_num(values - mean_of_defined(values)[:, None])
    distances = deviations**2 / np.maximum(np.mean(deviations**2, axis=1, keepdims=True), 1e-18)
    return int(np.argmin(distances.sum(axis=0).round(6)))


def _within_folds(result: Evaluation, folds: Sequence[Evidence]) -> Evaluation:
    """Each fold's model has its own scale of scores, so they are ranked within folds."""
    pooled, worth = result.evidence.ranking, result.evidence.worth
    if pooled is None or np.isnan(pooled.auc):
        return result
    ranked = [fold.ranking for fold in folds if fold.ranking and not np.isnan(fold.ranking.auc)]
    if not ranked:
        message = _("No fold has two classes, so AUC pools the folds’ scores, which may lower it.")
        return replace(result, notes=(*result.notes, Note("auc_pooled", message)))
    aucs, precisions = np.array([(each.auc, each.average_precision) for each in ranked]).T
    figures = {"auc": _mean_auc(aucs, len(ranked) / len(folds), pooled, worth)}
    # Few positives in a fold flatter average precision, and so does pooling, which breaks ties.
    if precisions.mean() < pooled.average_precision:
        lower = replace(pooled, average_precision=float(precisions.mean()))
        figures["average_precision"] = Estimate.within(
            lower.average_precision,
            lower.precision_bounds(worth),
            _mean_arithmetic("average_precision", precisions),
        )
    return replace(result, metrics=result.metrics | figures)


def _mean_auc(aucs: Floats, taking_part: float, pooled: Ranking, worth: float) -> Estimate:
    """Only the share of folds that are `taking_part` have two classes, and so an AUC."""
    mean = float(aucs.mean())
    # Near chance, all that the models share is noise, and the variance doubles.
    near_chance = 1 + (2 / SHARED_TRAINING - 1) * min(1, 2 * (1 - mean))
    low, high = replace(pooled, auc=mean).auc_bounds(worth * taking_part / near_chance)
    # Never narrower than for one test set of the same rows.
    floor_low, floor_high = np.clip(pooled.auc_bounds(worth * SHARED_TRAINING), 0, 1)
    width = floor_high - floor_low
    start = float(np.clip((low + high - width) / 2, 0, 1 - width))
    bounds = hull((low, high), (start, start + width))
    return Estimate.within(mean, bounds, _mean_arithmetic("auc", aucs))


def _mean_arithmetic(key: str, values: Floats) -> Message:
    return _(
        "{metric} = sum over the folds / folds = {sum:.3f} / {folds}",
        metric=metric_name(key),
        sum=float(values.sum()),
        folds=len(values),
    )


def _as_arrays(fold: Answers) -> Answers:
    numbers = {name: getattr(fold, name) for name in ("y_score", "weights", "counts", "squares")}
    floats: dict[str, Any] = {
        name: np.asarray(part, np.float64) for name, part in numbers.items() if part is not None
    }
    return replace(fold, y_true=np.asarray(fold.y_true), y_pred=np.asarray(fold.y_pred), **floats)
