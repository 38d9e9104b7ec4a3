"""What the columns do for a tree: their importance, and the impurity at each threshold of one."""

import numpy as np

from ramita.errors import RamitaError
from ramita.explain import Midpoints
from ramita.messages import _, ngettext, number
from ramita.plot.charts.kinds import Bar, BarChart, LineChart, Series, marked_point, reference
from ramita.plot.charts.scales import Scale, linear_scale
from ramita.study.stability import Stability
from ramita.table import ColumnSpec
from ramita.table.moments import DAY
from ramita.tree import Tree, impurity
from ramita.tree.wording import value_text

MOST_BARS = 12
_MOST_DOTS = 30


def importance_chart(tree: Tree) -> BarChart:
    importances = tree.importances
    order = np.argsort(-importances, kind="stable")[: np.count_nonzero(importances)]
    names, shares = [tree.columns[at].name for at in order], importances[order].tolist()
    if len(order) > MOST_BARS:
        rest = slice(MOST_BARS - 1, None)
        names[rest] = [ngettext("{n:,} other column", "{n:,} other columns", len(names[rest]))]
        shares[rest] = [sum(shares[rest])]
    bars = (
        Bar(name, share, number(share, ".1%")) for name, share in zip(names, shares, strict=True)
    )
    return BarChart(_("share of the impurity removed"), tuple(bars))


def stability_chart(stability: Stability) -> BarChart:
    bars = []
    for name, share in list(stability.columns.items())[:MOST_BARS]:
        text = number(share, ".0%")
        if first := stability.first_question.get(name):
            text = _("{share:.0%}, first in {first:.0%}", share=share, first=first)
        bars.append(Bar(name, share, text))
    return BarChart(_("share of the folds’ trees"), tuple(bars))


def threshold_chart(midpoints: Midpoints) -> LineChart:
    spec, thresholds, left = midpoints.spec, midpoints.thresholds, midpoints.impurity
    if not len(thresholds):
        raise RamitaError(_("“{name}” has one value here, so it has no midpoints.", name=spec.name))
    before = float(impurity(midpoints.branches.weights[0].sum(axis=0), midpoints.criterion))
    x = column_scale(spec, thresholds)
    series = [
        reference([x.low, x.high], [before, before], _("before the question")),
        Series(thresholds, left, width=1.8, dots=2.5 if len(left) <= _MOST_DOTS else 0),
    ]
    if (best := midpoints.best) is not None:
        label = _("best: {threshold}", threshold=value_text(spec, thresholds[best]))
        series.append(marked_point(thresholds[best], left[best], label))
    return LineChart(x, linear_scale(_("impurity"), np.append(left, before)), tuple(series))


def column_scale(spec: ColumnSpec, values: np.ndarray) -> Scale:
    if spec.kind == "numeric" and spec.reading.time is None:
        return linear_scale(spec.name, values, most=3 if np.abs(values).max() >= 1e6 else 7)
    # Dates and times are seconds, whose round numbers mean nothing to a reader.
    scale, span = linear_scale(spec.name, values), np.ptp(values)
    unit = next((unit for unit in (DAY, 3600, 60) if span > 6 * unit), 1)
    places = np.unique(((values.min() + span * np.array([0.15, 0.5, 0.85])) / unit).round() * unit)
    ticks = tuple((at, value_text(spec, at)) for at in places if scale.low <= at <= scale.high)
    return Scale(spec.name, scale.low, scale.high, ticks)
