"""The tables of figures: each with its interval, drawn to scale, and its meaning in a line."""

import math
from dataclasses import dataclass

from ramita.messages import _
from ramita.metrics import METRICS, Estimate, Evaluation, metric_name
from ramita.report.sentences.comparison import figures_beside, model_name
from ramita.report.sentences.validation import (
    guess_heading,
    guess_text,
    metric_heading,
    shown_metrics,
    training_text,
)
from ramita.study import Comparison

_ALWAYS_SHOWN = ("precision", "recall", "f1")
_COSTS = ("cost", "total_cost")


@dataclass(frozen=True)
class Gauge:
    """Places on a line, from 0 to 1."""

    low: float
    value: float
    high: float
    guess: float | None


@dataclass(frozen=True)
class FigureRow:
    name: str
    metric: str
    estimate: Estimate
    gauge: Gauge | None
    beside: list[str]
    """A cell for each of the table's `beside`."""
    stressed: bool
    meaning: str | None = None
    english: str | None = None
    """The metric's English name, where the page calls it something else."""


@dataclass(frozen=True)
class FigureTable:
    heading: str
    beside: list[str]
    """The headings of the columns after the interval."""
    rows: list[FigureRow]
    marks_guess: bool = False
    """Whether the last of `beside` is marked on each gauge."""


def figure_rows(
    evaluation: Evaluation,
    train: Evaluation | None = None,
    aim: str | None = None,
    main: str | None = None,
    *,
    every: bool = False,
) -> FigureTable:
    """A row for each metric. `aim` is one to show even if it is not usual; `main` leads."""
    main = main or evaluation.recommended_metric
    wanted = {*shown_metrics(evaluation, aim), *_ALWAYS_SHOWN, main}
    metrics = [metric for metric in evaluation.metrics if every or metric in wanted]
    metrics.sort(key=lambda metric: metric != main)
    guess = guess_heading(evaluation)
    return FigureTable(
        heading=_("held out") if train else _("value"),
        beside=[_("training"), guess] if train else [guess],
        rows=[_figure_row(evaluation, train, metric, metric == main) for metric in metrics],
        marks_guess=True,
    )


def model_rows(comparison: Comparison) -> FigureTable:
    """A row for each model, in the metric that they are ranked by."""
    lead, models = comparison.metric, comparison.models
    headings, cells = figures_beside(comparison, metric_name)
    top = max(model.metrics[lead].high or 0 for model in models.values())
    rows = [
        FigureRow(
            name=model_name(comparison, name),
            metric=lead,
            estimate=model.metrics[lead],
            gauge=_gauge(model.metrics[lead], None, top if lead in _COSTS else 1),
            beside=cells[name],
            stressed=name == "tree",
        )
        for name, model in models.items()
    ]
    return FigureTable(metric_name(lead), headings, rows)


def _figure_row(
    evaluation: Evaluation, train: Evaluation | None, metric: str, main: bool
) -> FigureRow:
    estimate, guess = evaluation.metrics[metric], evaluation.baseline[metric].value
    seen = [] if train is None else [training_text(metric, train, evaluation)]
    name = metric_name(metric)
    positive = None if evaluation.evidence.positive is None else str(evaluation.positive)
    top = max(estimate.high or 0, guess or 0) if metric in _COSTS else 1
    return FigureRow(
        name=metric_heading(evaluation, metric),
        metric=metric,
        estimate=estimate,
        gauge=_gauge(estimate, guess, top) if math.isfinite(estimate.limits[1]) else None,
        beside=[*seen, guess_text(metric, evaluation)],
        stressed=main,
        meaning=METRICS[metric].meaning(positive),
        english=None if name == name.english else name.english,
    )


def _gauge(estimate: Estimate, guess: float | None, top: float) -> Gauge | None:
    if estimate.low is None or estimate.value is None or estimate.high is None or top <= 0:
        return None
    low, value, high = (max(end / top, 0) for end in (estimate.low, estimate.value, estimate.high))
    return Gauge(low, value, high, None if guess is None else max(guess / top, 0))
