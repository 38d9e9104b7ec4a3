"""From the labels and the user's options to the problem. It takes no rows, so that one machine,
a cluster and every fold get the same answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from ramita.errors import RamitaError
from ramita.messages import Note, _, listed, option
from ramita.metrics.classes import (
    choose_positive,
    pooled_classes,
    positive_labels,
    rare_class,
    recommended_metric,
)
from ramita.options import AimOptions
from ramita.options.values import costs_by_pair
from ramita.problem.aim import Aim
from ramita.problem.target import LabelCounts, Target, check_class_count
from ramita.table import Label, find_label, label_key

_PLAIN_YES = frozenset({"1", "true", "t", "yes", "y", "si", "s"})
"""Labels that are positive only by custom, as `Positive` and `HIV+` are by meaning."""


@dataclass(frozen=True)
class Problem:
    target: Target
    aim: Aim
    class_weight: Literal["balanced"] | Mapping[Label, float] | None = None
    """By class. "balanced" goes by the rows that each fit is given, as in scikit-learn."""
    notes: tuple[Note, ...] = ()


def problem_of(labels: LabelCounts, options: AimOptions, *, pool: bool = False) -> Problem:
    """With `pool`, the positive labels of a target of many classes are set against the rest."""
    target = _pooled(labels, options) if pool else _as_it_is(labels, options)
    check_class_count(len(target.classes))
    if target.positive is None and len(target.classes) <= 2:
        positive = target.classes[choose_positive(target.classes, list(labels.rows.values()))]
        target = replace(target, positive=positive)
    for name in ("min_recall", "threshold"):
        if getattr(options, name) is not None and target.positive is None:
            raise RamitaError(
                _(
                    "{name} needs a positive class: say which with {positive}.",
                    name=option(name),
                    positive=option("positive"),
                )
            )
    weights = options.class_weight
    if isinstance(weights, Mapping):
        weights = {target.find(label): weight for label, weight in weights.items()}
    return Problem(target, _aim(target, options), weights)


def advised(problem: Problem, labels: LabelCounts, *, may_turn: bool) -> Problem:
    """Where the aim was left open, aim at the metric that the output will say to trust.

    With `may_turn`, a rare `no` becomes the positive class: the F1 of a common class flatters.
    """
    target, aim = problem.target, problem.aim
    if aim != Aim(probabilities=True) or problem.class_weight is not None:
        return problem
    sizes = target.totals(labels.weights or labels.rows)
    rare = rare_class(target.totals(labels.rows))
    notes = []
    if may_turn and rare not in (None, target.positive_at) and _is_plain_yes(target.positive):
        assert rare is not None
        notes.append(_turned_note(target.positive, target.classes[rare]))
        target = replace(target, positive=target.classes[rare])
    metric = recommended_metric(sizes, target.positive_at)
    return Problem(target, replace(aim, metric=metric), notes=tuple(notes))  # type: ignore[arg-type]


def _as_it_is(labels: LabelCounts, options: AimOptions) -> Target:
    classes = tuple(labels.rows)
    positive = None if options.positive is None else find_label(classes, options.positive)
    return Target(labels.name, classes, positive, reading=labels.reading)


def _pooled(labels: LabelCounts, options: AimOptions) -> Target:
    known = tuple(labels.rows)
    positives = positive_labels(known, options.positive)
    if not positives or len(known) == 2:
        return Target(labels.name, known, positives[0] if positives else None, (), labels.reading)
    class_of = pooled_classes(known, positives)
    classes = tuple(sorted(set(class_of.values()), key=str))
    grouping = tuple(class_of.items())
    return Target(labels.name, classes, class_of[positives[0]], grouping, labels.reading)


def _aim(target: Target, options: AimOptions) -> Aim:
    given = costs_by_pair(options.costs) or {}
    costs = {(target.find(a), target.find(p)): float(cost) for (a, p), cost in given.items()}
    is_within_a_class = any(a != p and target.find(a) == target.find(p) for a, p in given)
    if len(costs) < len(given) or is_within_a_class:
        raise RamitaError(
            _(
                "Two costs are for the same error, or a cost is within one class. The classes "
                "are {classes}.",
                classes=listed(target.classes, most=10),
            )
        )
    return Aim(
        metric=("cost" if costs else "accuracy") if options.metric == "auto" else options.metric,
        probabilities=options.metric == "auto",
        costs=costs,
        min_recall=None if options.min_recall is None else float(options.min_recall),
        threshold=None if options.threshold is None else float(options.threshold),
    )


def _is_plain_yes(label: Label | None) -> bool:
    return label is not None and label_key(label) in _PLAIN_YES


def _turned_note(common: Label | None, rare: Label) -> Note:
    message = _(
        "“{rare}” is the rare class, so it is the one to find, and the figures are about it. To "
        "have them about “{common}”, add {positive}.",
        rare=str(rare),
        common=str(common),
        positive=option("positive", common),
    )
    return Note("rare_class_is_positive", message)
