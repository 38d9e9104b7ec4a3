"""The charts for those who work in matplotlib, which is loaded only when one is drawn."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ramita.explain import Midpoints
from ramita.messages import multilingual
from ramita.metrics import Evaluation
from ramita.plot.charts import columns, confusion, growth, scores
from ramita.plot.charts.kinds import Chart, LineChart
from ramita.tree import Tree
from ramita.validation import Validation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CURVE = "curve-"


@multilingual
def roc_curve(
    evaluation: Evaluation,
    ax: "Axes | None" = None,
    *,
    name: str | None = None,
    lang: str | None = None,
) -> "Axes":
    """With the chance diagonal, the AUC and the working threshold. It needs two classes' scores.

    To compare models, draw each on the same axes under its own `name`.
    """
    return _draw_model(scores.roc_chart(evaluation, name), ax)


@multilingual
def precision_recall_curve(
    evaluation: Evaluation,
    ax: "Axes | None" = None,
    *,
    name: str | None = None,
    lang: str | None = None,
) -> "Axes":
    """In steps, whose area is the average precision. The arguments are those of `roc_curve`."""
    return _draw_model(scores.precision_recall_chart(evaluation, name), ax)


@multilingual
def confusion_matrix(
    evaluation: Evaluation, ax: "Axes | None" = None, *, lang: str | None = None
) -> "Axes":
    """Actual classes are rows, each in its own colour. Right answers lie on the diagonal."""
    return _draw(confusion.matrix_chart(evaluation), ax)


@multilingual
def size_curve(
    validation: Validation,
    ax: "Axes | None" = None,
    *,
    chosen: int | None = None,
    lang: str | None = None,
) -> "Axes":
    """Would a larger tree do better? `chosen` marks a number of leaves."""
    return _draw(growth.size_chart(validation, chosen), ax)


@multilingual
def learning_curve(
    validation: Validation, ax: "Axes | None" = None, *, lang: str | None = None
) -> "Axes":
    """Would more rows help? The first call learns again, from fewer rows."""
    return _draw(growth.learning_chart(validation), ax)


@multilingual
def column_importance(tree: Tree, ax: "Axes | None" = None, *, lang: str | None = None) -> "Axes":
    """Each column's share of the impurity that the tree removes. Unused columns have no bar."""
    return _draw(columns.importance_chart(tree), ax)


@multilingual
def impurity_by_threshold(
    midpoints: Midpoints, ax: "Axes | None" = None, *, lang: str | None = None
) -> "Axes":
    """The impurity left by each question that a numeric or date column could ask.

    >>> impurity_by_threshold(study.worksheets.midpoints("age", node=0))  # doctest: +SKIP
    """
    return _draw(columns.threshold_chart(midpoints), ax)


def _draw(chart: Chart, ax: "Axes | None") -> "Axes":
    from ramita.plot.axes import draw

    return draw(chart, ax)


def _draw_model(chart: LineChart, ax: "Axes | None") -> "Axes":
    """After another model's curve, this one gets other dashes, and chance is not drawn again."""
    lines = list(ax.lines) if ax else []
    earlier = sum((line.get_gid() or "").startswith(_CURVE) for line in lines)
    if earlier:
        curve, _chance, *point = chart.series
        chart = replace(chart, series=(scores.as_model(curve, earlier), *point), area=None)
    ax = _draw(chart, ax)
    ax.lines[len(lines)].set_gid(f"{_CURVE}{earlier}")
    return ax
