"""The figures for each group of rows, and where the groups clearly differ."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations
from statistics import NormalDist

from ramita.errors import RamitaError
from ramita.messages import Message, _, option
from ramita.metrics.evaluation import Evaluation
from ramita.metrics.figures.catalogue import figure_text, metric_name
from ramita.metrics.figures.estimate import Estimate
from ramita.metrics.figures.intervals import Z

MOST_GROUPS = 100
_COMPARED = "accuracy", "recall", "specificity", "precision", "auc"


def check_group_count(count: int, column: str) -> None:
    if count > MOST_GROUPS:
        raise RamitaError(
            _(
                "“{name}” has {count:,} different values, and {option} takes at most {most}. "
                "Group the values first.",
                name=column,
                count=count,
                option=option("by"),
                most=MOST_GROUPS,
            )
        )


def with_groups(whole: Evaluation, by: Mapping[str, Evaluation], column: str | None) -> Evaluation:
    """`by` judges each group of the rows of `whole`, with the same labels and positive class."""
    differences = tuple(_differences(by))
    if len(by) > 1 and not differences:
        differences = (_("No difference between the groups is clear: each could be luck."),)
    return replace(whole, by=dict(by), by_column=column, differences=differences)


def _differences(by: Mapping[str, Evaluation]) -> Iterator[Message]:
    """For each metric, its clearest gap. Bonferroni's rule holds all false alarms to 5%."""
    figures = {
        key: {
            group: each.metrics[key]
            for group, each in by.items()
            if key in each.metrics and each.metrics[key].value is not None
        }
        for key in _COMPARED
    }
    tests = sum(math.comb(len(groups), 2) for groups in figures.values())
    for key, groups in figures.items():
        gaps = {(a, b): _z(groups[a], groups[b]) for a, b in permutations(groups, 2)}
        if not gaps or max(gaps.values()) < NormalDist().inv_cdf(1 - 0.025 / tests):
            continue
        higher, lower = max(gaps, key=gaps.__getitem__)
        yield _(
            "The groups clearly differ in {metric}: {high} for “{higher}”, {low} for “{lower}”.",
            metric=metric_name(key),
            high=figure_text(key, groups[higher].value),
            higher=higher,
            low=figure_text(key, groups[lower].value),
            lower=lower,
        )


def _z(higher: Estimate, lower: Estimate) -> float:
    """A difference in standard errors, from the halves of the intervals that face each other."""
    assert higher.value is not None
    assert lower.value is not None
    margin = math.hypot(higher.value - higher.interval[0], lower.interval[1] - lower.value)
    return Z * (higher.value - lower.value) / margin if margin else 0.0
