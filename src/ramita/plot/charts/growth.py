"""Training and held-out figures as something grows: the tree, or the rows learnt from."""

from dataclasses import replace
from functools import partial

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _, number
from ramita.metrics import figure_text, interval_heading, metric_name
from ramita.plot.charts.kinds import Area, LineChart, Series
from ramita.plot.charts.scales import Scale, linear_scale, size_scale
from ramita.plot.colours import INK, INTERVAL, MUTED
from ramita.validation import Validation, ValidationCurve

_MOST_DEPTH_TICKS = 16


def size_chart(validation: Validation, chosen: int | None = None) -> LineChart:
    chart = _growth_chart(validation.size_curve, _("leaves, at most"), chosen)
    return chart if chosen is None else _with_this_tree(chart, chosen)


def depth_chart(curve: ValidationCurve, depth: int) -> LineChart:
    chart, depths = _growth_chart(curve, _("depth")), [point.size for point in curve.points]
    every = 1 + len(depths) // _MOST_DEPTH_TICKS
    ticks = tuple((each, number(each, ",")) for each in depths[::every])
    return _with_this_tree(replace(chart, x=Scale(_("depth"), 0.6, depths[-1] + 0.4, ticks)), depth)


def _with_this_tree(chart: LineChart, chosen: int) -> LineChart:
    mark = Series([chosen, chosen], [chart.y.low, chart.y.high], _("this tree"), INK, 1, (2, 3))
    return replace(chart, series=(*chart.series, mark))


def learning_chart(validation: Validation) -> LineChart:
    return _growth_chart(validation.learning_curve, _("rows learnt from"))


def _growth_chart(
    curve: ValidationCurve | None, size_name: str, chosen: int | None = None
) -> LineChart:
    if curve is None or not curve.points:
        raise RamitaError(_("This validation has no such curve."))
    sizes = [point.size for point in curve.points]
    figures = np.array(
        [(p.train.value, p.held_out.value, p.held_out.low, p.held_out.high) for p in curve.points],
        dtype=np.float64,
    )
    train, held_out, low, high = figures.T
    known = figures if np.isfinite(figures).any() else [0, 1]
    return LineChart(
        size_scale(size_name, [*sizes, chosen or sizes[0]]),
        linear_scale(metric_name(curve.metric), known, partial(figure_text, curve.metric)),
        (
            Series(sizes, train, _("training"), MUTED, 1.5, (5, 3), dots=3),
            Series(sizes, held_out, _("held out"), dots=3.5),
        ),
        Area(sizes, low, high, INTERVAL, interval_heading()),
    )
