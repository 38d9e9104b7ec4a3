"""An Evaluation of cross-validated predictions.

Counts are pooled over the folds, and scores are ranked within each. `fold_spread` says why the
intervals are wider than those of one test set.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ramita.messages import Message, Note, _
from ramita.metrics.classes import Costs, cost_matrix, positive_position
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.confusion import Confusion
from ramita.metrics.figures.estimate import Estimate, metric_name
from ramita.metrics.figures.intervals import hull
from ramita.metrics.figures.ranking import Ranking, rank_many, rank_two
from ramita.metrics.figures.rates import Figures
from ramita.metrics.fold_spread import (
    SHARED_TRAINING,
    Readings,
    allow_for_final_model,
    allow_for_spread,
)
from ramita.metrics.from_counts import judge, ranking_figures, weights_note
from ramita.metrics.rows.answers import Answers
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve
from ramita.table import Label

_ROWS_WORTH_CONDENSING = 2000


def evaluate_folds(
    repeats: Sequence[Sequence[Answers]],
    labels: Sequence[Label],
    positive: object = None,
    costs: Costs | None = None,
    *,
    final: Answers | None = None,
) -> Evaluation:
    """Each repeat holds out the same rows, each once. A single fold is one test set.

    The figures and their arithmetic count every repeat; `confusion` is the mean repeat, rounded.
    `final` is what the model learnt from all the rows says of them. Given that and each fold's
    `training`, the intervals are for that model; otherwise, for the folds' models on average.
    """
    folds = [_as_arrays(fold) for repeat in repeats for fold in repeat if len(fold.y_true)]
    pooled = Answers.joined(folds)
    counts, rows = (pooled.matrix(len(labels), weighted=weighted) for weighted in (True, False))
    confusion = Confusion(
        tuple(labels),
        counts,
        positive_position(labels, rows.sum(axis=1), positive),
        worth=pooled.worth() / len(repeats) / (SHARED_TRAINING if len(folds) > 1 else 1),
        repeats=len(repeats),
        costs=cost_matrix(costs, labels),
    )
    notes = [] if pooled.weights is None else [weights_note()]
    rows = _whole_rows(rows / len(repeats))
    ranking, curve = _ranked(pooled, confusion)
    of_scores = {} if pooled.y_score is None else ranking_figures(confusion, ranking)
    if len(folds) == 1:
        return judge(confusion, rows, of_scores, curve, notes)

    folds = [fold for fold in folds if fold.amounts is None or fold.amounts.any()]
    held_out = _readings(folds, confusion)
    if ranking is not None:
        of_scores |= _within_folds(held_out, ranking, confusion.worth, notes)
    if curve is not None:
        curve = Curve(curve.thresholds, curve.tp / len(repeats), curve.fp / len(repeats))
    result = allow_for_spread(judge(confusion, rows, of_scores, curve, notes), confusion, held_out)
    training = [fold.training for fold in folds if fold.training is not None]
    if final is None or not training:
        return result
    models = [_as_arrays(each) for each in (*training, final)]
    return allow_for_final_model(result, confusion, _readings(models, confusion, training=True))


def _readings(models: Sequence[Answers], confusion: Confusion, training: bool = False) -> Readings:
    counts = np.array([each.matrix(len(confusion.labels), weighted=True) for each in models])
    if training:  # With the classes in the same shares, the figures differ only as the models do.
        sizes = counts.sum(axis=2, keepdims=True)
        counts *= confusion.actual[:, None] / np.where(sizes > 0, sizes, 1)
    return Readings.of(counts, [_ranked(each, confusion)[0] for each in models], confusion)


def _ranked(fold: Answers, confusion: Confusion) -> tuple[Ranking | None, Curve | None]:
    if fold.y_score is None:
        return None, None
    if confusion.positive_of_two is not None:
        curve = fold.curve(confusion.positive_of_two)
        return rank_two(curve), curve
    fold = fold.condensed() if len(fold.y_true) >= _ROWS_WORTH_CONDENSING else fold
    return rank_many(fold.sizes(len(confusion.labels)), fold.curve), None


def _within_folds(folds: Readings, pooled: Ranking, worth: float, notes: list[Note]) -> Figures:
    """Each fold's model has its own scale of scores, so they are ranked within folds."""
    aucs, precisions = folds.defined("auc"), folds.defined("average_precision")
    if not len(aucs):
        message = _("No fold has two classes, so AUC pools the folds’ scores, which may lower it.")
        notes.append(Note("auc_pooled", message))
        return {}
    figures = {"auc": _mean_auc(aucs, len(aucs) / len(folds.values), pooled, worth)}
    # Few positives in a fold flatter average precision, and so does pooling, which breaks ties.
    if precisions.mean() < pooled.average_precision:
        lower = replace(pooled, average_precision=float(precisions.mean()))
        figures["average_precision"] = Estimate.within(
            lower.average_precision,
            lower.precision_bounds(worth),
            _mean_arithmetic("average_precision", precisions),
        )
    return figures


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


def _whole_rows(mean: Floats) -> Floats:
    """Round a mean over repeats by largest remainders, so that each actual class keeps its rows."""
    whole = np.floor(mean)
    spare = np.rint(mean.sum(axis=1) - whole.sum(axis=1))
    places = np.argsort(np.argsort(whole - mean, axis=1, kind="stable"), axis=1)
    rounded: Floats = whole + (places < spare[:, None])
    return rounded


def _as_arrays(fold: Answers) -> Answers:
    scores, weights, counts, squares = (
        None if part is None else np.asarray(part, dtype=np.float64)
        for part in (fold.y_score, fold.weights, fold.counts, fold.squares)
    )
    y_true, y_pred = np.asarray(fold.y_true), np.asarray(fold.y_pred)
    return Answers(y_true, y_pred, scores, weights, fold.training, counts, squares)
