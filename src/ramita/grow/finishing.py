"""From a growth and its chosen size to the Tree that the user gets. It needs counts, not rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ramita.grow.cutoffs import CutOff, GivenCutOff
from ramita.grow.growth import Growth
from ramita.grow.objectives import Decisions, Objective
from ramita.grow.pooling import with_others_as_pools
from ramita.grow.probabilities import shares
from ramita.grow.pruning import mixed_below
from ramita.grow.recipe import Recipe
from ramita.grow.rounding import roundest, with_round_thresholds
from ramita.grow.rules import Rules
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
    """What the tree is shaped and sized for."""
    answering: Objective
    """What its answers are chosen for."""
    method: Method
    date_units: Mapping[int, float] = field(default_factory=dict)
    """By position, the date columns whose values are all whole days (86,400) or seconds (1)."""
    gaps: Callable[[Shape], Floats] | None = None
    """If thresholds are to be rounded, gives what `rounding.gaps_in` does."""

    def tree(self, growth: Growth, setting: float) -> Tree:
        """`setting` is one of the objective's."""
        shape, totals, answering = growth.shape, growth.totals, self.answering
        by_folds = self.method.prune == "cv"
        chances = growth.chances if by_folds else shares(totals)
        if len(shape) == 1 and not isinstance(answering, GivenCutOff):
            answering = self.objective  # One leaf has no ranking to cut.
        decisions = answering.decide(totals, chances, shape.is_leaf[None], setting)[0]
        kept = np.ones(len(shape), dtype=bool)
        if by_folds and answering.answers_only:
            asks = mixed_below(shape, decisions)
            # A node that becomes a leaf gives what its leaves gave.
            leaves_before = np.append(0, np.cumsum(shape.is_leaf[:-1]))
            decisions = np.where(asks, decisions, decisions[shape.is_leaf][leaves_before])
            kept, shape = shape.nodes_kept(asks), shape.pruned(asks)
        chances, decisions = chances[kept], decisions[kept]
        threshold = _threshold(answering, chances[shape.is_leaf], decisions[shape.is_leaf])
        return Tree(
            shape=with_others_as_pools(self._rounded(shape), self.columns),
            columns=self.columns,
            named=self.named,
            target=self.target.name,
            classes=self.target.classes,
            grouping=self.target.grouping,
            target_reading=self.target.reading,
            counts=growth.counts[kept].astype(np.int64),
            weights=totals[kept],
            probabilities=chances,
            decisions=decisions.astype(np.int32),
            method=replace(self.method, threshold=threshold),
        )

    def _rounded(self, shape: Shape) -> Shape:
        if self.gaps is not None:
            return with_round_thresholds(shape, self.gaps(shape), self.columns)
        # Midway between two days is often noon: round down to the column's own precision.
        for at, unit in self.date_units.items():
            rounded = np.floor(shape.threshold / unit) * unit
            shape = replace(shape, threshold=np.where(shape.column == at, rounded, shape.threshold))
        return shape


def _threshold(answering: Objective, chances: Floats, decisions: Decisions) -> float | None:
    """A round probability from which these leaves give the positive class, if there is one."""
    if isinstance(answering, GivenCutOff):
        return answering.threshold
    if not isinstance(answering, CutOff):
        return None
    chance, says_yes = chances[:, answering.positive], decisions == answering.positive
    if says_yes.all() or not says_yes.any():
        return None
    least_yes, most_no = float(chance[says_yes].min()), float(chance[~says_yes].max())
    if least_yes <= most_no:
        return None
    # A leaf at the threshold says yes, so the gap is closed at its upper end.
    return -roundest(-least_yes, -most_no, -(least_yes + most_no) / 2)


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
