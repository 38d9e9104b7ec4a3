"""Every metric, by key. To add one, write its record in its family's module, and list it at that
module's end. `evaluate`, the folds, the JSON, the terminal and the report then have it."""

from ramita.messages import Message, _
from ramita.metrics.figures import agreement, areas, costs, likelihood_ratios, probabilities, rates
from ramita.metrics.figures.counts import Counts
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.metric import Metric

_FAMILIES = rates, likelihood_ratios, agreement, costs, areas, probabilities
METRICS: dict[str, Metric] = {each.key: each for family in _FAMILIES for each in family.METRICS}
CLASS_METRICS = [metric for metric in METRICS.values() if metric.class_rows is not None]


def metrics_for(counts: Counts) -> list[Metric]:
    return [metric for metric in METRICS.values() if metric.applies_to(counts)]


def metric_name(key: str) -> Message:
    """What a person calls the metric that has this key in `Evaluation.metrics`."""
    return METRICS[key].name()


def figure_text(key: str, value: float | None) -> Message:
    return METRICS[key].text(value)


def interval_heading() -> Message:
    # Written out, `% i` would be a printf placeholder to the catalogue's compiler.
    return _("{level:.0%} interval", level=0.95)


def interval_text(key: str, estimate: Estimate) -> Message:
    if estimate.low is None:
        return _("undefined")
    low, high = (figure_text(key, end) for end in estimate.interval)
    return _("{low} to {high}", low=low, high=high)
