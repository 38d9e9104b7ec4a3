"""An Evaluation in the terminal: the confusion matrix, the figures, and what to make of them."""

from collections.abc import Iterator

import numpy as np
from rich.console import Group, RenderableType

from ramita.messages import _, number, option
from ramita.metrics import (
    METRICS,
    Estimate,
    Evaluation,
    figure_text,
    interval_heading,
    interval_text,
    metric_name,
)
from ramita.metrics.rival import Rivalry
from ramita.report.sentences.evaluation import opening, rival_test
from ramita.report.sentences.gains import gains_sentence
from ramita.report.sentences.validation import glossed_name
from ramita.report.terminal.confusion import confusion_table
from ramita.report.terminal.layout import (
    as_text,
    grid,
    note_lines,
    paragraphs,
    plain,
    prose,
    section,
)
from ramita.report.terminal.scores import score_sections, threshold_section

_MOST_CLASSES = 12
_CLASS_FIGURES = "precision", "recall", "f1"


def evaluation_view(
    evaluation: Evaluation, *, transpose: bool = False, arithmetic: bool = False, full: bool = False
) -> RenderableType:
    """All but the notes. It is about one screen, unless it is `full`."""
    keys = [key for key in evaluation.metrics if full or METRICS[key].is_usual]
    more = _("{option} shows every figure.", option=option("full", True))
    matrix = _("Confusion matrix, weighted") if evaluation.unweighted else _("Confusion matrix")
    return paragraphs(
        Group(*map(plain, opening(evaluation))),
        section(matrix, confusion_table(evaluation, transpose)),
        _class_section(evaluation, full) if len(evaluation.labels) > 2 else None,
        section(
            _("Figures"),
            figure_table(evaluation, keys),
            plain(more, "dim") if len(keys) < len(evaluation.metrics) else None,
        ),
        section(_("Arithmetic"), *_arithmetic(evaluation, keys)) if arithmetic else None,
        prose(gains_sentence(evaluation)),
        *(score_sections(evaluation) if full else ()),
        threshold_section(evaluation),
        groups_view(evaluation, full=full),
        _rival_section(evaluation.against) if evaluation.against else None,
        section(_("Advice"), *map(plain, evaluation.advice)),
    )


def evaluation_text(evaluation: Evaluation, **flags: bool) -> str:
    return as_text(paragraphs(evaluation_view(evaluation, **flags), note_lines(evaluation.notes)))


def groups_view(evaluation: Evaluation, *, full: bool = False) -> RenderableType | None:
    """The main figures of each group; if `full`, all of them with their intervals."""
    if not evaluation.by:
        return None
    wanted = {"accuracy", "recall", "specificity", "precision", "auc"}
    keys = [key for key in evaluation.metrics if key in {*wanted, evaluation.recommended_metric}]
    rows = [
        [name, number(group.rows, ","), *(_value_text(group, key) for key in keys)]
        for name, group in evaluation.by.items()
    ]
    headings = [evaluation.by_column or _("group"), _("rows"), *map(metric_name, keys)]
    title = _("Each group")
    summary = section(title, grid(headings, rows), *map(plain, evaluation.differences))
    details = (
        section(_("Group “{name}”", name=name), figure_table(group, list(group.metrics)))
        for name, group in evaluation.by.items()
    )
    return paragraphs(summary, *details) if full else summary


def _value_text(evaluation: Evaluation, key: str) -> str:
    value = evaluation.metrics[key].value
    return "–" if value is None else figure_text(key, value)


def _estimate_text(key: str, estimate: Estimate | None) -> str:
    """`66.7% (20.8% to 93.9%)`, or `undefined`."""
    if estimate is None or estimate.value is None:
        return _("undefined")
    return f"{figure_text(key, estimate.value)} ({interval_text(key, estimate)})"


def _class_section(evaluation: Evaluation, full: bool) -> RenderableType:
    """Of many classes, those that are missed most."""
    labels, evidence = evaluation.labels, evaluation.evidence
    title, shown = _("Each class"), np.arange(len(labels))
    if not full and len(labels) > _MOST_CLASSES:
        shown = np.argsort(evidence.hits - evidence.actual, kind="stable")[:_MOST_CLASSES]
        title = _(
            "The {shown} classes that are missed most ({option} shows all)",
            shown=len(shown),
            option=option("full", True),
        )
    sizes = evaluation.confusion.sum(axis=1).tolist()
    classes = {at: evaluation.per_class[labels[at]] for at in shown.tolist()}
    rows = [
        [labels[at], number(sizes[at], ","), *(_estimate_text(k, own[k]) for k in _CLASS_FIGURES)]
        for at, own in classes.items()
    ]
    macro = [_estimate_text(key, evaluation.metrics[key]) for key in _CLASS_FIGURES]
    weighted = [figure_text(key, evaluation.weighted_average[key]) for key in _CLASS_FIGURES]
    rows += [[_("macro average"), "", *macro], [_("weighted average"), "", *weighted]]
    headings = [_("class"), _("rows"), *map(metric_name, _CLASS_FIGURES)]
    parts = [section(title, grid(headings, rows, "lrlll"))]
    if full and evaluation.class_curves:
        aucs = [[labels[at], _estimate_text("auc", own.get("auc"))] for at, own in classes.items()]
        table = grid([_("class"), metric_name("auc")], aucs, "ll")
        parts.append(section(_("Each class against the rest"), table))
    return paragraphs(*parts)


def figure_table(evaluation: Evaluation, keys: list[str]) -> RenderableType:
    rows = []
    for key in keys:
        figure = evaluation.metrics[key]
        style = "bold" if key == evaluation.recommended_metric else ""
        interval = figure.why or interval_text(key, figure)
        cells = glossed_name(key), figure_text(key, figure.value), interval
        rows.append([plain(cell, style) for cell in cells])
    return grid(["", _("value"), interval_heading()], rows, "lrl")


def _arithmetic(evaluation: Evaluation, keys: list[str]) -> Iterator[RenderableType]:
    return (plain(sums) for key in keys if (sums := evaluation.metrics[key].arithmetic))


def _rival_section(rivalry: Rivalry) -> RenderableType:
    key = rivalry.metric
    figures = [figure_text(key, value) for value in (rivalry.model, rivalry.rival)]
    row = [metric_name(key), *figures, _estimate_text(key, rivalry.difference)]
    table = grid(["", _("model"), _("rival"), _("difference")], [row])
    sentences = filter(None, (rival_test(rivalry), rivalry.conclusion))
    return section(_("Against the rival"), table, *map(plain, sentences))
