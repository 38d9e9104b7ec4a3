"""From a growth and its chosen size to the Tree that the user gets. It needs counts, not rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ramita.grow.cutoffs import CutOff, GivenCutOff
from ramita.grow.growth import Growth
from ramita.grow.objectives import Decisions, Objective
from ramita.grow.pooling import with_others_as_pools
from ramita.grow.probabilities import shares, smoothed_shares
from ramita.grow.pruning import mixed_below
from ramita.grow.recipe import Recipe
from ramita.grow.rounding import roundest, with_round_thresholds
from ramita.grow.rules import Rules
from ramita.grow.sizing import Choice
from ramita.grow.steering import Steering
from ramita.grow.steering.finishing import (
    given_answers,
    monotonic_chances,
    with_answers,
    with_given_thresholds,
)
from ramita.grow.steering.grafting import fixed_questions
from ramita.grow.steering.monotonic import leaf_order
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
    """If thresholds are to be rounded, gives what `Task.gaps` does."""
    steering: Steering = field(default_factory=Steering)

    def tree(self, growth: Growth, choice: Choice) -> Tree:
        """`growth` is a pruning of the one that was chosen."""
        steering, totals = self.steering, growth.totals
        shape = with_given_thresholds(self._rounded(growth.shape), growth.shape, steering)
        shape = with_others_as_pools(shape, self.columns)
        answering = self.answering
        if len(shape) == 1 and not isinstance(answering, GivenCutOff):
            answering = self.objective  # One leaf has no ranking to cut.
        chances, decisions = self._answers(growth, shape, answering, choice)

        asks = ~shape.is_leaf
        if self.method.prune == "cv" and answering.answers_only:
            asks &= mixed_below(shape, decisions)
        if steering.directions:
            asks &= mixed_below(shape, chances[:, 1])
        if growth.fixed is not None:
            asks |= growth.fixed
        kept = shape.nodes_kept(asks)
        if steering.directions and not kept.all():
            return self.tree(growth.cut_at(~asks), choice)  # Its new leaves must keep the order.
        # A node that becomes a leaf gives what its leaves gave.
        leaves_before = np.append(0, np.cumsum(shape.is_leaf[:-1]))
        decisions = np.where(asks, decisions, decisions[shape.is_leaf][leaves_before])
        shape, chances, decisions = shape.pruned(asks), chances[kept], decisions[kept]
        threshold = _threshold(answering, chances[shape.is_leaf], decisions[shape.is_leaf])
        fixed = np.flatnonzero(fixed_questions(steering.outline, shape))
        return Tree(
            shape=shape,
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
            constraints=replace(steering.constraints, fixed=tuple(fixed.tolist())),
        )

    def _answers(
        self, growth: Growth, shape: Shape, answering: Objective, choice: Choice
    ) -> tuple[Floats, Decisions]:
        """Each node's probabilities, and its class."""
        steering, totals, is_empty = self.steering, growth.totals, growth.rows[:, None] == 0
        chances = shares(totals)
        if self.method.prune == "cv":
            chances = smoothed_shares(shape, totals, growth.rows, choice.borrowed_rows)
        if is_empty.any():  # An outline may have a leaf that no row reaches.
            chances = np.where(is_empty, growth.chances, chances)
        order = None
        if steering.directions:
            order = leaf_order(shape, self.columns, steering.directions)
            chances = monotonic_chances(shape, chances, totals, order)
        if not isinstance(answering, CutOff):
            # The answers of least loss go by the rows, unless those are none or were overruled.
            totals = np.where(is_empty | (order is not None), chances, totals)
        decisions = answering.decide(totals, chances, shape.is_leaf[None], choice.setting)[0]
        given = given_answers(shape, steering, self.target)
        return chances, with_answers(shape, decisions, given, order)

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
    if not isinstance(answering, CutOff):
        return None
    chance, says_yes = chances[:, answering.positive], decisions == answering.positive
    if isinstance(answering, GivenCutOff):
        # An outline's own answers may overrule it.
        holds = np.array_equal(says_yes, chance >= answering.threshold)
        return answering.threshold if holds else None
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
