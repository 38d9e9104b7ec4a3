"""One figure in each group of rows."""

from ramita.metrics import Evaluation, figure_text, metric_name
from ramita.plot.charts.kinds import Bar, BarChart


def groups_chart(evaluation: Evaluation, metric: str) -> BarChart:
    bars = []
    for group, own in evaluation.by.items():
        figure = own.metrics[metric]
        interval = None if figure.value is None else figure.interval
        bars.append(Bar(group, figure.value or 0, figure_text(metric, figure.value), interval))
    return BarChart(metric_name(metric), tuple(bars))
