"""The charts of a page, as inline SVG, each with a title and a line on how to read it."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import matplotlib.style
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ramita import plot
from ramita.explain import Worksheets
from ramita.messages import _
from ramita.metrics import Evaluation
from ramita.plot.colours import INK
from ramita.plot.columns import importance_size
from ramita.plot.lettering import any_script
from ramita.report.sentences.comparison import model_name
from ramita.study import Comparison
from ramita.tree import QuestionKind, Tree
from ramita.validation import Validation

_SIZE = (4.7, 3.4)
_MOST_MIDPOINTS = 150
# What matplotlib writes for a file of its own. In a page, its ids would repeat and its style leak.
_FOR_A_FILE = re.compile(r"\A.*?(?=<svg)|<style.*?</style>|(?<=<g) id=\"[^\"]*\"", re.DOTALL)
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    caption: str
    svg: Markup


def roc(evaluation: Evaluation) -> Chart:
    caption = _(
        "A lower threshold finds more “{label}” rows, and raises more false alarms. "
        "The nearer the top left corner, the better.",
        label=str(evaluation.positive),
    )
    draw = partial(_with_moving_point, plot.roc_curve, evaluation)
    return _chart("roc", _("ROC curve"), caption, draw)


def precision_recall(evaluation: Evaluation) -> Chart:
    caption = _(
        "As more “{label}” rows are found, fewer of the alarms are right. "
        "The nearer the top right corner, the better.",
        label=str(evaluation.positive),
    )
    draw = partial(_with_moving_point, plot.precision_recall_curve, evaluation)
    return _chart("precision_recall", _("Precision against recall"), caption, draw)


def confusion(evaluation: Evaluation) -> Chart:
    caption = _("Right answers lie on the diagonal, in blue. Errors are orange.")
    draw = partial(plot.confusion_matrix, evaluation)
    return _chart("confusion", _("Confusion matrix"), caption, draw, (5, 5))


def rivals(comparison: Comparison) -> list[Chart]:
    def overlay(chart: Callable[..., Axes], ax: Axes) -> None:
        for name, model in comparison.models.items():
            if name != "baseline":
                chart(model, ax, name=model_name(comparison, name))

    if comparison.models["tree"].curve is None:
        return []
    caption = _("The higher a model’s curve, the better it ranks the rows.")
    return [
        _chart(f"rivals_{chart.__name__}", title, caption, partial(overlay, chart))
        for chart, title in (
            (plot.roc_curve, _("ROC curve")),
            (plot.precision_recall_curve, _("Precision against recall")),
        )
    ]


def growth(validation: Validation, tree: Tree) -> list[Chart]:
    """Those of the size curve and the learning curve that have a slope to show."""
    found = []
    if validation.size_curve and len(validation.size_curve.points) > 1:
        caption = _("Where training rises and held-out does not, more leaves only memorise.")
        draw = partial(plot.size_curve, validation, chosen=tree.n_leaves)
        found.append(_chart("size", _("Would a larger tree do better?"), caption, draw))
    if validation.learning_curve and len(validation.learning_curve.points) > 1:
        caption = _("If the held-out line still improves at the right, more rows would help.")
        draw = partial(plot.learning_curve, validation)
        found.append(_chart("learning", _("Would more rows help?"), caption, draw))
    return found


def columns(tree: Tree, worksheets: Worksheets | None) -> list[Chart]:
    """The columns' importance, and the thresholds of the numeric question that most rows meet."""
    found = []
    if tree.importances.any():
        caption = _(
            "What this tree relies on. A column may be left out because another says the same."
        )
        draw = partial(plot.column_importance, tree)
        size = _SIZE[0], importance_size(tree)[1]
        found.append(_chart("importance", _("Which columns matter?"), caption, draw, size))
    numeric = np.flatnonzero(tree.shape.kind == QuestionKind.THRESHOLD)
    if worksheets is not None and len(numeric):
        node = int(numeric[tree.counts[numeric].sum(axis=1).argmax()])
        column = tree.question(node).column.name
        midpoints = worksheets.midpoints(column, node, _MOST_MIDPOINTS)
        title = _("Where to cut {column}?", column=column)
        caption = _(
            "How mixed the rows of node {node} would be left by each threshold. Lower is better.",
            node=node,
        )
        if len(midpoints.thresholds) > 1:
            found.append(
                _chart("cut", title, caption, partial(plot.impurity_by_threshold, midpoints))
            )
    return found


def _with_moving_point(chart: Callable[..., Axes], evaluation: Evaluation, ax: Axes) -> None:
    """A ring for the slider to move. The style sheet hides it until the script has placed it."""
    chart(evaluation, ax)
    ax.plot(0, 0, "o", ms=13, mfc="none", mec=INK, mew=1.6, gid="moving-point", clip_on=False)


def _chart(
    name: str,
    title: str,
    caption: str,
    draw: Callable[[Axes], object],
    size: tuple[float, float] = _SIZE,
) -> Chart:
    file, settings = io.StringIO(), {"svg.fonttype": "none", "svg.hashsalt": name}
    with matplotlib.style.context(["default", settings]), any_script():
        figure = Figure(size, layout="constrained")
        ax = figure.add_subplot()
        ax.patch.set_gid("frame")
        draw(ax)
        figure.savefig(file, format="svg", metadata=_NO_METADATA, transparent=True)
    svg = file.getvalue()
    for part in ("frame", "moving-point"):
        svg = svg.replace(f'<g id="{part}"', f'<g class="{part}"')
    return Chart(name, title, caption, Markup(_FOR_A_FILE.sub("", svg)))
