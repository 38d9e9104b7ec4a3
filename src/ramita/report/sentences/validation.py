"""Which held-out figures to show, and what to say beside them."""

from ramita.messages import Message, _
from ramita.metrics import Evaluation, figure_text, metric_name
from ramita.validation import Validation


def shown_metrics(evaluation: Evaluation, aim: str | None) -> list[str]:
    """Accuracy and AUC, with whatever else the problem calls for."""
    wanted = {"accuracy", "auc", "cost", "total_cost", aim or evaluation.recommended_metric}
    if "f1" in wanted:
        wanted |= {"recall", "precision"}
    if aim == "recall":
        wanted.add("specificity")
    order = "total_cost cost accuracy balanced_accuracy recall specificity precision f1 auc"
    return [metric for metric in order.split() if metric in wanted and metric in evaluation.metrics]


def glossed_name(metric: str) -> Message:
    """`exactitud (accuracy)`: books and other programs use the English names."""
    name = metric_name(metric)
    if name == name.english or metric in ("cost", "total_cost"):
        return name
    return _("{name} ({english})", name=name, english=name.english)


def metric_heading(evaluation: Evaluation, metric: str, *, gloss: bool = False) -> Message:
    name = glossed_name(metric) if gloss else metric_name(metric)
    if metric not in ("recall", "precision", "f1"):
        return name
    if evaluation.positive is None:
        return _("{metric}, mean of classes", metric=name)
    return _("{metric} of “{label}”", metric=name, label=str(evaluation.positive))


def catches(held_out: Evaluation) -> list[Message]:
    if (outcomes := held_out.outcomes) is None:
        return []
    tally = _(
        "“{label}” rows caught: {caught:,} of {sought:,}. "
        "False alarms: {alarms:,} of the other {others:,}.",
        label=str(held_out.positive),
        caught=outcomes["tp"],
        sought=outcomes["tp"] + outcomes["fn"],
        alarms=outcomes["fp"],
        others=outcomes["fp"] + outcomes["tn"],
    )
    if held_out.unweighted:
        return [tally, _("Those are numbers of rows, and the figures above are weighted.")]
    return [tally]


def what_to_trust(validation: Validation) -> Message | None:
    """Advice on the metric, for those who haven't chosen another."""
    held_out = validation.held_out
    return (
        held_out.recommendation if validation.main_metric == held_out.recommended_metric else None
    )


def training_text(metric: str, train: Evaluation, held_out: Evaluation) -> str:
    """A total on other rows than the held-out ones would not be comparable, so there is none."""
    comparable = metric != "total_cost" or train.rows == held_out.rows
    return _or_dash(metric, train.metrics[metric].value if comparable else None)


def guess_text(metric: str, held_out: Evaluation) -> str:
    return _or_dash(metric, held_out.baseline[metric].value)


def guess_heading(held_out: Evaluation) -> Message:
    return _("always “{label}”", label=str(held_out.majority.label))


def _or_dash(metric: str, value: float | None) -> str:
    return "–" if value is None else figure_text(metric, value)
