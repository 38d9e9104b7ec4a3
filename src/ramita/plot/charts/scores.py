"""What every threshold of a score would do: the ROC curve, and precision against recall."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics import Curve, Evaluation, figure_text, metric_name
from ramita.plot.charts.confusion import label_colours
from ramita.plot.charts.kinds import Area, LineChart, Series, marked_point, reference
from ramita.plot.charts.scales import Scale, percent_scale
from ramita.plot.colours import INK, MUTED, VIOLET, tint

_POINTS_OF_A_CLASS, _MOST_DOTS = 200, 40
_UNDER_THE_CURVE = tint(VIOLET, 0.07)
_MODEL_LINES = ((VIOLET, ()), (INK, (8, 3)), (MUTED, (2, 3)), ("#9aa3ad", ()), (INK, (8, 3, 2, 3)))


def roc_chart(evaluation: Evaluation, name: str | None = None) -> LineChart:
    """With a `name`, it is one model among others: it has no area and no working point."""
    curve, figures = _curve_of(evaluation).thinned(), evaluation.metrics
    x, y = curve.roc()
    series = Series(x, y, _caption(evaluation, "auc", name)), reference([0, 1], [0, 1], _("chance"))
    chart = LineChart(*_roc_scales(), series, free_corner="lower right")
    if name is not None:
        return chart
    point = 1 - (figures["specificity"].value or 0), figures["recall"].value or 0
    return _of_one_model(chart, evaluation, *point)


def roc_chart_so_far(evaluation: Evaluation, curve: Curve, step: int) -> LineChart:
    """Through the first `step` of `curve`'s thresholds. Once it is whole, it has its area."""
    x, y = (values[: step + 1] for values in curve.roc())
    is_whole = step == len(curve.thresholds)
    label = _caption(evaluation, "auc", None) if is_whole else _("the curve so far")
    series = (
        reference([0, 1], [0, 1], _("chance")),
        Series(x, y, label, dots=3 if len(curve.thresholds) <= _MOST_DOTS else 0),
        marked_point(x[-1], y[-1], _("this threshold")),
    )
    area = Area(x, np.zeros_like(y), y, tint(VIOLET, 0.15)) if is_whole else None
    return LineChart(*_roc_scales(), series, area, "lower right")


def precision_recall_chart(evaluation: Evaluation, name: str | None = None) -> LineChart:
    """In steps, whose area is the average precision."""
    curve, figures = _curve_of(evaluation).thinned(), evaluation.metrics
    precision, recall = curve.precision_recall()
    x, y = np.append(0, recall.repeat(2)[:-1]), precision.repeat(2)
    chance = curve.positives / (curve.positives + curve.negatives)
    series = (
        Series(x, y, _caption(evaluation, "average_precision", name)),
        reference([0, 1], [chance, chance], _("chance")),
    )
    scales = percent_scale(metric_name("recall")), percent_scale(metric_name("precision"))
    runs_high = y[np.searchsorted(x, 0.5)] > 0.4
    chart = LineChart(*scales, series, free_corner="lower left" if runs_high else "upper right")
    if name is not None:
        return chart
    # Where no row is called positive there is no precision, and so no dot to see.
    height = np.nan if figures["precision"].value is None else figures["precision"].value
    return _of_one_model(chart, evaluation, figures["recall"].value or 0, height)


def class_roc_chart(evaluation: Evaluation) -> LineChart:
    """Each class against the rest, in its own colour."""
    colours = dict(zip(evaluation.labels, label_colours(evaluation), strict=True))
    series = [reference([0, 1], [0, 1], _("chance"))]
    for label, curve in evaluation.class_curves.items():
        auc = figure_text("auc", evaluation.per_class[label]["auc"].value)
        x, y = curve.thinned(_POINTS_OF_A_CLASS).roc()
        series.append(Series(x, y, f"{label}: {metric_name('auc')} {auc}", colours[label], 1.8))
    return LineChart(*_roc_scales(), tuple(series))


def overlaid(charts: Sequence[LineChart]) -> LineChart:
    """Several models' curves, told apart by their dashes, over the first one's chance line."""
    curves = [as_model(chart.series[0], place) for place, chart in enumerate(charts)]
    return replace(charts[0], series=(*curves, charts[0].series[1]))


def as_model(series: Series, place: int) -> Series:
    colour, dashes = _MODEL_LINES[place % len(_MODEL_LINES)]
    return replace(series, colour=colour, dashes=dashes, width=1.6 if place else series.width)


def _curve_of(evaluation: Evaluation) -> Curve:
    if evaluation.curve is None:
        raise RamitaError(_("This chart needs scores, and rows of exactly two classes."))
    return evaluation.curve


def _roc_scales() -> tuple[Scale, Scale]:
    return percent_scale(_("false positive rate")), percent_scale(metric_name("recall"))


def _caption(evaluation: Evaluation, metric: str, name: str | None) -> str:
    figure = f"{metric_name(metric)} {figure_text(metric, evaluation.metrics[metric].value)}"
    return figure if name is None else f"{name}: {figure}"


def _of_one_model(chart: LineChart, evaluation: Evaluation, x: float, y: float) -> LineChart:
    label = _("where the model decides")
    if evaluation.threshold is not None:
        label = _("threshold {score:.6g}", score=evaluation.threshold)
    curve = chart.series[0]
    area = Area(curve.x, np.zeros_like(curve.y), curve.y, _UNDER_THE_CURVE)
    return replace(chart, series=(*chart.series, marked_point(x, y, label)), area=area)
