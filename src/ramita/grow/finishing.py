"""From a pruned growth to the Tree that the user gets. It needs counts, not rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from ramita.grow.growth import Growth
from ramita.grow.objectives import Objective
from ramita.grow.probabilities import shares, smoothed_shares
from ramita.grow.pruning import mixed_below
from ramita.grow.recipe import Recipe
from ramita.grow.rules import Rules
from ramita.messages import Note
from ramita.problem import Problem, Target
from ramita.problem.weights import Floats
from ramita.table import ColumnSpec
from ramita.tree import Method, Shape, Tree


@dataclass(frozen=True, eq=False)
class Finisher:
    """All that the trees of one fit have in common."""

    columns: tuple[ColumnSpec, ...]
    named: bool
    target: Target
    objective: Objective
    method: Method
    setting: float
    """One of the objective's settings."""
    date_units: Mapping[int, float] = field(default_factory=dict)
    """By position, the date columns whose values are all whole days (86,400) or seconds (1)."""

    def tree(self, growth: Growth, counts: NDArray[np.int64], notes: tuple[Note, ...] = ()) -> Tree:
        """`counts` are the real rows of each class at each node of `growth`."""
        objective, shape, totals = self.objective, growth.shape, growth.totals
        by_folds = self.method.prune == "cv"
        probabilities = smoothed_shares(shape, totals, counts) if by_folds else shares(totals)
        if objective.gives_likeliest:
            decisions = probabilities.argmax(axis=1)
        else:
            decisions = objective.decide(totals, shape.is_leaf[None], self.setting)[0]
        kept: slice | NDArray[np.bool_] = slice(None)
        if by_folds and objective.decisions_only:
            asks = mixed_below(shape, decisions)
            if (
                not objective.gives_likeliest
            ):  # A node that becomes a leaf gives what its leaves gave.
                leaves_before = np.append(0, np.cumsum(shape.is_leaf[:-1]))
                decisions = np.where(asks, decisions, decisions[shape.is_leaf][leaves_before])
            kept, shape = shape.nodes_kept(asks), shape.pruned(asks)
        return Tree(
            shape=self._with_round_dates(shape),
            columns=self.columns,
            named=self.named,
            target=self.target.name,
            classes=self.target.classes,
            grouping=self.target.grouping,
            target_reading=self.target.reading,
            counts=counts[kept],
            weights=totals[kept],
            probabilities=probabilities[kept],
            decisions=decisions[kept].astype(np.int32),
            method=self.method,
            notes=notes,
        )

    def _with_round_dates(self, shape: Shape) -> Shape:
        """Midway between two days is often noon: round down to the column's own precision."""
        for at, unit in self.date_units.items():
            rounded = np.floor(shape.threshold / unit) * unit
            shape = replace(shape, threshold=np.where(shape.column == at, rounded, shape.threshold))
        return shape


def date_unit(seconds: Floats) -> float | None:
    known = seconds[~np.isnan(seconds)]
    return next((unit for unit in (86_400.0, 1.0) if not (known % unit).any()), None)


def method_for(
    problem: Problem, recipe: Recipe, rules: Rules, class_weight: Floats | None
) -> Method:
    """What the model keeps of how it was made."""
    aim = problem.aim
    return Method(
        criterion=recipe.criterion,
        search="auto" if recipe.search == "default" else recipe.search,
        branching=recipe.branching,
        prune=recipe.prune,
        metric=aim.metric,
        positive=problem.target.positive,
        costs=tuple((actual, said, cost) for (actual, said), cost in aim.costs.items()),
        min_recall=aim.min_recall,
        class_weight=None if class_weight is None else tuple(class_weight.tolist()),
        min_samples_leaf=rules.min_leaf_rows,
    )
