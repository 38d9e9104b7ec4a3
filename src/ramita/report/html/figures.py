"""The tables of figures: each with its interval, drawn to scale, and its meaning in a line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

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
_BY_GROUP = ("accuracy", "recall", "specificity", "precision", "npv", "auc", "brier", "cost")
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

    def without(self, other: Self) -> Self:
        shown = {row.metric for row in other.rows}
        rest = (replace(row, stressed=False) for row in self.rows if row.metric not in shown)
        return replace(self, rows=list(rest))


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
    ends = [
        end
        for model in models.values()
        for end in (model.metrics[lead].low, model.metrics[lead].high)
    ]
    rows = [
        FigureRow(
            name=model_name(comparison, name),
            metric=lead,
            estimate=model.metrics[lead],
            gauge=_gauge(lead, model.metrics[lead], None, ends),
            beside=cells[name],
            stressed=name == "tree",
        )
        for name, model in models.items()
    ]
    return FigureTable(metric_name(lead), headings, rows)


def group_metrics(evaluation: Evaluation) -> list[str]:
    """Those to give for each group of rows."""
    wanted = {*_BY_GROUP, evaluation.recommended_metric}
    return [metric for metric in evaluation.metrics if metric in wanted]


def _figure_row(
    evaluation: Evaluation, train: Evaluation | None, metric: str, main: bool
) -> FigureRow:
    estimate, guess = evaluation.metrics[metric], evaluation.baseline[metric].value
    seen = [] if train is None else [training_text(metric, train, evaluation)]
    name = metric_name(metric)
    positive = None if evaluation.evidence.positive is None else str(evaluation.positive)
    return FigureRow(
        name=metric_heading(evaluation, metric),
        metric=metric,
        estimate=estimate,
        gauge=_gauge(metric, estimate, guess, [estimate.low, estimate.high, guess]),
        beside=[*seen, guess_text(metric, evaluation)],
        stressed=main,
        meaning=METRICS[metric].meaning(positive),
        english=None if name == name.english else name.english,
    )


def _gauge(
    metric: str, estimate: Estimate, guess: float | None, shown: Iterable[float | None]
) -> Gauge | None:
    """A rate's line runs from 0 to 1, and a cost's spans all that is `shown`. A ratio has none."""
    if estimate.value is None or (metric not in _COSTS and estimate.limits[1] != 1):
        return None
    ends = [0, *(end for end in shown if end is not None)] if metric in _COSTS else [0, 1]
    start, length = min(ends), max(ends) - min(ends) or 1

    def place(value: float) -> float:
        return max((value - start) / length, 0)

    low, high = map(place, estimate.interval)
    return Gauge(low, place(estimate.value), high, None if guess is None else place(guess))
