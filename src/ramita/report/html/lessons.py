"""What goes on the pages of the lessons on overfitting and on the ROC curve."""

from dataclasses import dataclass
from typing import Any

from ramita.explain.wording import amount_text
from ramita.messages import _, ngettext
from ramita.metrics import figure_text, metric_name
from ramita.plot.charts.confusion import label_colours
from ramita.plot.charts.growth import depth_chart
from ramita.plot.charts.regions import plane_of, region_chart
from ramita.plot.charts.scores import roc_chart_so_far
from ramita.report.charts import CaptionedChart
from ramita.report.html.matrix import matrix_of
from ramita.report.html.tree import picture_of
from ramita.report.sentences import lessons
from ramita.report.sentences.evaluation import cut_heading, score_text
from ramita.study.overfitting import DepthTrial
from ramita.study.roc import RocSteps

_MOST_LEAVES_DRAWN = 16
_SCORE_LINES = 12


@dataclass(frozen=True)
class ScoreLine:
    step: int
    score: str
    counts: list[str]
    """The rows of each class that this threshold adds; empty for none."""


def depth_values(trial: DepthTrial, depth: int) -> dict[str, Any]:
    tree, point = trial.trees[depth - 1], trial.curve.points[depth - 1]
    plane = plane_of(trial.training, trial.held_out)
    planes = []
    for name, title, rows, accuracy in (
        ("training", _("Training rows"), trial.training, point.train),
        ("held_out", _("Held-out rows"), trial.held_out, point.held_out),
    ):
        caption = _("The tree learnt from these {rows:,}.", rows=len(rows))
        if rows is trial.held_out:
            caption = _("The tree never saw these {rows:,}.", rows=len(rows))
        chart = CaptionedChart(name, title, caption, region_chart(tree, rows, plane))
        planes.append(
            (chart, f"{metric_name('accuracy')} {figure_text('accuracy', accuracy.value)}")
        )
    caption = _("Where the two lines part, the tree is learning noise.")
    return {
        "depth": depth,
        "deepest": len(trial.trees),
        "size": ngettext(
            "Depth {depth}: {n:,} leaf", "Depth {depth}: {n:,} leaves", tree.n_leaves, depth=depth
        ),
        "moral": lessons.about_depth(trial, depth),
        "planes": planes,
        "by_depth": CaptionedChart(
            "depth", _("Accuracy, by depth"), caption, depth_chart(trial.curve, depth)
        ),
        "notes": trial.notes,
        "picture": picture_of(tree) if tree.n_leaves <= _MOST_LEAVES_DRAWN else None,
    }


def roc_values(steps: RocSteps, step: int) -> dict[str, Any]:
    whole, at_step = steps.whole, steps.at(step)
    chart = roc_chart_so_far(whole, steps.curve, step)
    return {
        "step": step,
        "last": steps.last,
        "threshold": lessons.about_threshold(steps, step),
        "move": lessons.roc_move(steps, step),
        "score_heading": cut_heading(whole),
        "sides": list(zip(whole.labels, label_colours(whole), strict=True)),
        "lines": _lines_around(steps, step),
        "matrix": matrix_of(at_step),
        "sums": list(lessons.roc_sums(steps, step, at_step)),
        "chart": CaptionedChart("roc", _("ROC curve"), "", chart),
        "remarks": list(lessons.roc_remarks(steps)),
    }


def _lines_around(steps: RocSteps, step: int) -> list[ScoreLine]:
    first = max(1, min(step - _SCORE_LINES // 2, steps.last - _SCORE_LINES + 1))
    lines = []
    for each in range(first, min(first + _SCORE_LINES, steps.last + 1)):
        tp, fp = steps.added_by(each)
        added = [tp if label == steps.whole.positive else fp for label in steps.whole.labels]
        counts = [amount_text(count) if count else "" for count in added]
        score = score_text(steps.curve.thresholds[each - 1], steps.every)
        lines.append(ScoreLine(each, score, counts))
    return lines
