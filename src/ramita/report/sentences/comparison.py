"""Sentences about a comparison: the models' names, their aim, and the conclusion."""

from collections.abc import Callable

from ramita.messages import Message, _, ngettext, number
from ramita.metrics import figure_text, metric_name
from ramita.report.sentences.aims import cost_sentences
from ramita.report.sentences.validation import shown_metrics
from ramita.study import Comparison


def legend(comparison: Comparison) -> list[Message]:
    method, positive = comparison.tree.method, comparison.models["tree"].positive
    about_it = {"recall", "f1"} & set(shown_metrics(comparison.models["tree"], comparison.aim))
    said = (
        []
        if positive is None or not about_it
        else [_("The positive class is “{label}”.", label=str(positive))]
    )
    if method.min_recall is not None:
        said.append(_("Each model aims to catch {share:.0%} of it.", share=method.min_recall))
    return [*said, *cost_sentences(comparison.tree), *_against_the_expert(comparison)]


def _against_the_expert(comparison: Comparison) -> list[Message]:
    sentences = {
        "expert": _("Your tree is clearly ahead of Ramita's own."),
        "tree": _("Ramita's own tree is clearly ahead of yours."),
        None: _("Neither your tree nor Ramita's own is clearly ahead of the other."),
    }
    return [] if comparison.expert is None else [sentences[comparison.ahead]]


def model_name(comparison: Comparison, model: str) -> Message:
    names = {
        "baseline": _("the commonest class"),
        "tree": ngettext(
            "the tree ({n:,} leaf)", "the tree ({n:,} leaves)", comparison.tree.n_leaves
        ),
        "knn": _("k-nearest neighbours"),
        "logistic": _("logistic regression"),
        "forest": _("a random forest"),
    }
    if comparison.expert is not None:
        leaves = comparison.expert.n_leaves
        names["expert"] = ngettext("your tree ({n:,} leaf)", "your tree ({n:,} leaves)", leaves)
    return names[model]


def figures_beside(
    comparison: Comparison, name_of: Callable[[str], str]
) -> tuple[list[str], dict[str, list[str]]]:
    """The figures to show after the one that ranks: their headings, and each model's cells."""
    tree, unwanted = comparison.models["tree"], (comparison.metric, "accuracy", "precision")
    metrics = [metric for metric in shown_metrics(tree, comparison.aim) if metric not in unwanted]
    counts_alarms = comparison.aim == "recall" and tree.outcomes is not None
    cells: dict[str, list[str]] = {}
    for name, model in comparison.models.items():
        cells[name] = [figure_text(metric, model.metrics[metric].value) for metric in metrics]
        if counts_alarms and model.outcomes:
            cells[name].append(number(model.outcomes["fp"], ","))
    return [*map(name_of, metrics), *[_("false alarms")] * counts_alarms], cells


def may_be_behind(comparison: Comparison) -> bool:
    """Whether the tree's figure is outside the best one's interval, however unsure it is itself."""
    ours = comparison.models["tree"].metrics[comparison.metric].value
    best = comparison.models[comparison.best].metrics[comparison.metric]
    if ours is None or best.low is None or best.high is None:
        return False
    return not best.low <= ours <= best.high


def conclusion(comparison: Comparison) -> tuple[Message, Message]:
    """A title and its reason."""
    metric, best = comparison.metric, comparison.best
    if best == "tree":
        return (_("No model does better than the tree."), _("Readability costs nothing here."))
    ours, theirs = (comparison.models[name].metrics[metric].value for name in ("tree", best))
    figures = _(
        "Its {metric} is {ours}, against {theirs} for {model}.",
        metric=metric_name(metric),
        ours=figure_text(metric, ours),
        theirs=figure_text(metric, theirs),
        model=model_name(comparison, best),
    )
    if comparison.clearly_behind:
        return (_("The tree is clearly behind the best."), figures)
    if may_be_behind(comparison):
        return (
            _("The tree may be behind the best, but these rows are not enough to be sure."),
            figures,
        )
    return (_("The tree is not clearly behind the best."), figures)
