"""What cross-validation adds to a figure's uncertainty. An interval is for the final model.

1. The folds' models share most of their training rows, so their errors go together, and every
   variance is multiplied by `SHARED_TRAINING`.
2. That variance is the rows', or the folds' if that is larger, as when they are groups or periods.
3. The final model is not one of the folds': it may have another size, or another threshold. Its
   training figure less theirs shows the difference, almost free of noise since the rows are the
   same. Whether it is real or only overfitting is unknown, so the interval holds both:

        the folds, held out     |----•----|
        training difference               --->
        the final model         |----•-------|
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.catalogue import METRICS
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.intervals import Z
from ramita.metrics.figures.metric import Metric
from ramita.metrics.rows.checks import Floats

SHARED_TRAINING = 1.5
_BENEFIT_INFLATION = 2.0
"""Net benefit has no third step, so it gets a further factor instead."""
GAUGES = "accuracy", "brier"
Reach = Callable[[Metric, Floats, Floats, Floats], Floats]
"""From the models' readings, and the pooled values and bounds: other bounds to hold as well."""


def allow_for_spread(result: Evaluation, folds: Sequence[Evidence], repeats: int) -> Evaluation:
    """Widen each interval to that of the mean of the folds' figures. Each counts by its rows."""
    pooled = result.evidence
    shares = np.array([fold.total / pooled.total for fold in folds])

    def reach(metric: Metric, readings: Floats, values: Floats, bounds: Floats) -> Floats:
        squares = shares @ np.nan_to_num(readings - _defined_mean(readings, shares)) ** 2
        # Repeats steady the estimate, and add no rows.
        freedom = np.isfinite(readings).sum(axis=0) - repeats
        margin = Z * np.sqrt(SHARED_TRAINING * squares * (freedom > 0) / freedom.clip(1))
        return np.array([values - margin, values + margin])

    # Each fold is scaled up to all the rows, so that totals can be compared too.
    scaled = [
        _reweighted(fold, np.full(len(pooled.labels), 1 / share))
        for fold, share in zip(folds, shares, strict=True)
    ]
    wider = _stretched(result, scaled, reach)
    # What has no readings by fold, such as the test against guessing or the gains, must not be
    # surer than accuracy and the Brier score have turned out to be.
    ratios = [
        result.metrics[k].width / wider.metrics[k].width for k in GAUGES if k in wider.metrics
    ]
    pooled = replace(pooled, worth=pooled.worth * min(ratios) ** 2)
    metrics = dict(wider.metrics)
    for metric in _metrics_of(wider):
        if metric.fold_inflation > 1 and metrics[metric.key].value is not None:
            low, high = metric.bounds(replace(pooled, worth=pooled.worth / metric.fold_inflation))
            metrics[metric.key] = metrics[metric.key].widened((low, high))
    return replace(wider, evidence=pooled, metrics=metrics, benefit_inflation=_BENEFIT_INFLATION)


def allow_for_final_model(result: Evaluation, training: Sequence[Evidence]) -> Evaluation:
    """`training` has each fold's model on its own rows, and lastly the final model on all."""
    gives_one_class = np.count_nonzero(training[-1].predicted) == 1

    def reach(metric: Metric, readings: Floats, values: Floats, bounds: Floats) -> Floats:
        folds, final = readings[:-1], readings[-1]
        shifted = bounds + np.nan_to_num(final - _defined_mean(folds, np.ones(len(folds))))
        if gives_one_class and not metric.of_scores:  # Then it does the same on any rows.
            return _hull(shifted, np.nan_to_num([final, final]))
        return np.asarray(shifted)

    # With the classes in the same shares, the figures differ only as the models do.
    sizes = result.evidence.actual
    alike = [_reweighted(m, sizes / np.where(m.actual > 0, m.actual, 1)) for m in training]
    return _stretched(result, alike, reach)


def _reweighted(model: Evidence, factors: Floats) -> Counts:
    """With the rows of each actual class multiplied by its factor."""
    cells = model.cells
    predicted = np.bincount(cells.predicted, cells.amounts * factors[cells.actual], len(factors))
    spent = None if model.spent is None else model.spent * factors
    margins = model.hits * factors, model.actual * factors, predicted.astype(np.float64)
    return Counts(*margins, model.positive, spent, model.ranking, model.calibration)


def _stretched(result: Evaluation, models: Sequence[Counts], reach: Reach) -> Evaluation:
    """With each interval made to hold what `reach` gives too."""
    pooled, stack = result.evidence, Counts.stacked(models)
    metrics, class_bounds = dict(result.metrics), dict(result.class_bounds)
    for metric in _metrics_of(result):
        figure = metrics[metric.key]
        if figure.value is not None and metric.direction:
            readings = metric.value(stack) if not metric.of_scores else _each(metric, models)
            own = np.array([figure.value, *figure.interval])
            if metric.format == "ratio" and figure.value:  # It varies by factors, not by steps.
                logs = np.log(np.where(readings > 0, readings, np.nan))
                low, high = np.exp(reach(metric, logs, np.log(own[0]), np.log(own[1:])))
            else:
                low, high = reach(metric, readings, own[0], own[1:])
            metrics[metric.key] = figure.widened((low, high))
        if metric.class_rows is not None:
            bounds = class_bounds[metric.key] if result.class_bounds else metric.bounds(pooled)
            wider = reach(metric, metric.values(stack), metric.values(pooled), bounds)
            class_bounds[metric.key] = _hull(bounds, wider).clip(0, 1)
    return replace(result, metrics=metrics, class_bounds=class_bounds)


def _metrics_of(result: Evaluation) -> list[Metric]:
    return [METRICS[key] for key in result.metrics]


def _each(metric: Metric, models: Sequence[Counts]) -> Floats:
    return np.array([metric.value(m) if metric.applies_to(m) else np.nan for m in models])


def _hull(one: Floats, other: Floats) -> Floats:
    return np.array([np.minimum(one[0], other[0]), np.maximum(one[1], other[1])])


@np.errstate(invalid="ignore")
def _defined_mean(values: Floats, weights: Floats) -> Floats:
    """Along the first axis, leaving NaN out."""
    return np.asarray(weights @ np.nan_to_num(values) / (weights @ np.isfinite(values)))
