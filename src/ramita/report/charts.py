"""The charts of each kind of result, with a title and a line on how to read each.

A page shows them, and `save_charts` writes the same ones to files.
"""

from dataclasses import dataclass

import numpy as np

from ramita.explain import Worksheets
from ramita.messages import _
from ramita.metrics import Evaluation
from ramita.plot.charts import columns, confusion, decisions, groups, growth, scores
from ramita.plot.charts.kinds import Chart
from ramita.plot.charts.scenes import chart_scene
from ramita.plot.marks import Scene
from ramita.report.sentences.comparison import model_name
from ramita.report.sentences.steering import stability_sentence
from ramita.study import Comparison, Study
from ramita.tree import Threshold, Tree
from ramita.validation import Validation

_MOST_MIDPOINTS = 150


@dataclass(frozen=True)
class CaptionedChart:
    name: str
    """The stem of its file, in any language."""
    title: str
    caption: str
    chart: Chart

    @property
    def scene(self) -> Scene:
        return chart_scene(self.chart, self.title)


def of_scores(evaluation: Evaluation) -> list[CaptionedChart]:
    """The curves that a threshold moves along."""
    if evaluation.class_curves:
        caption = _("Each class against the rest. The nearer the top left corner, the better.")
        chart = scores.class_roc_chart(evaluation)
        return [CaptionedChart("class_roc", _("ROC curve"), caption, chart)]
    if evaluation.curve is None:
        return []
    label = str(evaluation.positive)
    roc = _(
        "A lower threshold finds more “{label}” rows, and raises more false alarms. "
        "The nearer the top left corner, the better.",
        label=label,
    )
    precision = _(
        "As more “{label}” rows are found, fewer of the alarms are right. "
        "The nearer the top right corner, the better.",
        label=label,
    )
    return [
        CaptionedChart("roc", _("ROC curve"), roc, scores.roc_chart(evaluation)),
        CaptionedChart(
            "precision_recall",
            _("Precision against recall"),
            precision,
            scores.precision_recall_chart(evaluation),
        ),
    ]


def of_decisions(evaluation: Evaluation) -> list[CaptionedChart]:
    found, label = [], str(evaluation.positive)
    if evaluation.gains:
        caption = _(
            "Work down the rows from the best score: how many of the “{label}” rows have you met?",
            label=label,
        )
        found.append(
            CaptionedChart("gains", _("Gains"), caption, decisions.gains_chart(evaluation))
        )
        caption = _("How many times as many of them you meet as by taking rows at random.")
        found.append(CaptionedChart("lift", _("Lift"), caption, decisions.lift_chart(evaluation)))
    if evaluation.calibration:
        caption = _("Can the probabilities be taken at face value? On the diagonal, they can.")
        chart = decisions.calibration_chart(evaluation)
        found.append(CaptionedChart("calibration", _("Calibration"), caption, chart))
    if evaluation.net_benefit:
        caption = _(
            "Find the risk from which you would act. The model is of use there if its line is "
            "the highest."
        )
        chart = decisions.decision_chart(evaluation)
        found.append(CaptionedChart("decision", _("Decision curve"), caption, chart))
    return found


def of_groups(evaluation: Evaluation) -> list[CaptionedChart]:
    if not evaluation.by:
        return []
    chart = groups.groups_chart(evaluation, evaluation.recommended_metric)
    caption = _("Each line is an interval: a small group’s figure is less sure.")
    return [CaptionedChart("groups", _("Each group"), caption, chart)]


def of_matrix(evaluation: Evaluation) -> CaptionedChart:
    caption = _("Right answers lie on the diagonal.")
    chart = confusion.matrix_chart(evaluation)
    return CaptionedChart("confusion", _("Confusion matrix"), caption, chart)


def of_rivals(comparison: Comparison) -> list[CaptionedChart]:
    if comparison.models["tree"].curve is None:
        return []
    models = {
        model_name(comparison, name): model
        for name, model in comparison.models.items()
        if name != "baseline"
    }
    roc, precision = (
        scores.overlaid([chart(model, name) for name, model in models.items()])
        for chart in (scores.roc_chart, scores.precision_recall_chart)
    )
    caption = _("The higher a model’s curve, the better it ranks the rows.")
    return [
        CaptionedChart("rivals_roc", _("ROC curve"), caption, roc),
        CaptionedChart(
            "rivals_precision_recall", _("Precision against recall"), caption, precision
        ),
    ]


def of_study(study: Study) -> list[CaptionedChart]:
    """Those about the tree itself, and about how it was learnt."""
    return [
        *_of_importance(study.tree),
        *_of_stability(study),
        *_of_main_threshold(study.tree, study.worksheets),
        *_of_growth(study.validation, study.tree),
    ]


def _of_growth(validation: Validation, tree: Tree) -> list[CaptionedChart]:
    """Those of the size curve and the learning curve that have a slope to show."""
    found = []
    if validation.size_curve and len(validation.size_curve.points) > 1:
        caption = _("Where training rises and held-out does not, more leaves only memorise.")
        chart = growth.size_chart(validation, tree.n_leaves)
        found.append(CaptionedChart("size", _("Would a larger tree do better?"), caption, chart))
    if validation.learning_curve and len(validation.learning_curve.points) > 1:
        caption = _("If the held-out line still improves at the right, more rows would help.")
        chart = growth.learning_chart(validation)
        found.append(CaptionedChart("learning", _("Would more rows help?"), caption, chart))
    return found


def _of_importance(tree: Tree) -> list[CaptionedChart]:
    if not tree.importances.any():
        return []
    caption = _("What this tree relies on. A column may be left out because another says the same.")
    chart = columns.importance_chart(tree)
    return [CaptionedChart("importance", _("Which columns matter?"), caption, chart)]


def _of_stability(study: Study) -> list[CaptionedChart]:
    caption = stability_sentence(study)
    if study.stability is None or caption is None or not study.stability.columns:
        return []
    title, chart = (
        _("Would other rows give the same tree?"),
        columns.stability_chart(study.stability),
    )
    return [CaptionedChart("stability", title, caption, chart)]


def _of_main_threshold(tree: Tree, worksheets: Worksheets | None) -> list[CaptionedChart]:
    """For the numeric question that most rows meet."""
    busiest = np.argsort(-tree.counts.sum(axis=1), kind="stable").tolist()
    asking = (node for node in busiest if not tree.is_leaf(node))
    node = next((node for node in asking if isinstance(tree.question(node), Threshold)), None)
    if worksheets is None or node is None:
        return []
    column = tree.question(node).column.name
    midpoints = worksheets.midpoints(column, node, _MOST_MIDPOINTS)
    if len(midpoints.thresholds) < 2:
        return []
    title = _("Where to cut {column}?", column=column)
    caption = _(
        "How mixed the rows of node {node} would be left by each threshold. Lower is better.",
        node=node,
    )
    return [CaptionedChart("cut", title, caption, columns.threshold_chart(midpoints))]
