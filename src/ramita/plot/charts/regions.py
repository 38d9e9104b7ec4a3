"""A tree of two numeric columns as the regions of a plane, with rows drawn on them."""

from dataclasses import replace

import numpy as np

from ramita.explain import rules_of
from ramita.explain.rates import positive_of
from ramita.messages import _
from ramita.plot.charts.columns import column_scale
from ramita.plot.charts.kinds import LineChart, Patch, Series
from ramita.plot.charts.scales import Scale
from ramita.plot.colours import INK, class_colours, tint
from ramita.problem import Sample
from ramita.tree import Tree

_FEW_ROWS = 100


def plane_of(*samples: Sample) -> tuple[Scale, Scale]:
    """Axes with room for them all, so that their charts can be compared."""
    x, y = (
        column_scale(columns[0].spec, np.concatenate([column.values for column in columns]))
        for columns in zip(*(sample.table.columns for sample in samples), strict=True)
    )
    return x, y


def region_chart(tree: Tree, rows: Sample, plane: tuple[Scale, Scale]) -> LineChart:
    """Each leaf is a rectangle in its answer's colour. A row that it gets wrong has a ring."""
    colours = class_colours(len(tree.classes), positive_of(tree))
    patches = []
    for rule in rules_of(tree):
        bounds = {scale.name: (scale.low, scale.high) for scale in plane}
        for condition in rule.conditions:
            low, high = bounds[condition.column.name]
            bounds[condition.column.name] = (
                low if condition.above is None else condition.above,
                high if condition.up_to is None else condition.up_to,
            )
        colour = colours[tree.decisions[rule.leaf]]
        across, up = bounds.values()
        patches.append(Patch(across, up, tint(colour, 0.2), tint(INK, 0.35)))
    x, y = (column.values for column in rows.table.columns)
    labels, radius = rows.labels.values, 4 if tree.counts[0].sum() <= _FEW_ROWS else 3
    is_wrong = tree.decisions[tree.apply(rows.table)] != labels
    series = []
    for at in np.unique(labels).tolist():
        own, name = labels == at, str(tree.classes[at])
        dots = Series(x[own], y[own], name, colours[at], width=0, dots=radius)
        series.append(replace(dots, marker="square") if at % 2 else dots)
    wrong = Series(x[is_wrong], y[is_wrong], _("wrong answer"), INK, width=0, marker="ring")
    return LineChart(*plane, (*series, replace(wrong, dots=radius + 2)), patches=tuple(patches))
