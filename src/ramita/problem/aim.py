"""What counts as doing well."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from ramita.table import Label
from ramita.tree import Method


@dataclass(frozen=True)
class Aim:
    metric: Literal["accuracy", "balanced_accuracy", "f1", "auc", "cost"] = "accuracy"
    """What the leaves' answers are chosen for."""
    probabilities: bool = False
    """Whether the tree is shaped and sized for its probabilities too: `metric="auto"`."""
    costs: Mapping[tuple[Label, Label], float] = field(default_factory=dict)
    """By (actual, predicted) class. Other errors cost 1."""
    min_recall: float | None = None
    threshold: float | None = None
    """The user's own cut: a leaf gives the positive class from this probability."""

    @classmethod
    def of_method(cls, method: Method) -> Self:
        """The aim that a tree was made for, as far as it bears on judging the tree."""
        costs = {(actual, said): cost for actual, said, cost in method.costs}
        return cls(method.metric, costs=costs, min_recall=method.min_recall)

    @property
    def headline(self) -> str | None:
        """The metric that the verdict is about, unless that is left to the classes' sizes."""
        if self.min_recall is not None:
            return "recall"
        return None if self.metric == "accuracy" else self.metric

    @property
    def ranking_metric(self) -> str:
        """What models are ranked by. With a recall target, misses and false alarms both count."""
        return self.metric if self.min_recall is None else "balanced_accuracy"
