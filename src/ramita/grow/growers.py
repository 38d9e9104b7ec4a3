"""The ways of growing a tree that the options allow. Where there are several, the folds choose."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ramita.grow.effort import Effort
from ramita.grow.fairness import with_charges
from ramita.grow.growth import Growth
from ramita.grow.objectives import Objective
from ramita.grow.pruning import leaves_at
from ramita.grow.recipe import Recipe
from ramita.grow.rules import Rules
from ramita.grow.search import lookahead, optimal, optimal_depth
from ramita.grow.task import Rows, Task
from ramita.grow.teacher import Classroom
from ramita.tree import Method, impurity

_LOOKAHEAD_DEPTH = 3


@dataclass(frozen=True, eq=False)
class Grower:
    task: Task
    method: Method
    grow: Callable[[Rows | None, int], Growth]
    classroom: Classroom | None = None

    @property
    def lesson(self) -> Task:
        """The rows that shape its tree of the whole table."""
        return self.classroom.whole_lesson if self.classroom else self.task

    def __call__(self, rows: Rows | None, threads: int) -> Growth:
        growth = self.grow(rows, threads)
        return within_limits(growth, self.task.recipe, self.task.objective)


def within_limits(growth: Growth, recipe: Recipe, objective: Objective) -> Growth:
    """Cut to the user's own limits on size, where growing did not already keep to them."""
    if recipe.search == "default" and recipe.max_leaf_nodes is not None:
        (growth,) = growth.within([int(recipe.max_leaf_nodes)], objective)
    if recipe.ccp_alpha:
        weight = growth.totals.sum(axis=1)
        risk = weight / weight[0] * impurity(growth.totals, recipe.criterion)
        growth = growth.cut_at(leaves_at(growth.shape, risk, np.array([recipe.ccp_alpha]))[0])
    return growth


def growers_for(task: Task, method: Method, effort: Effort, runs: int) -> list[Grower]:
    """`runs` is how many times each will be called: they share the time limit."""
    if task.recipe.search == "greedy":
        return [Grower(task, method, partial(task.grow_greedily, task.rules))]
    if task.recipe.search != "default":
        return [Grower(task, method, partial(_by_search, task, task.rules, runs))]
    totals = np.bincount(task.labels, task.tilted_weights).astype(float)
    rules = with_charges(replace(task.rules, max_leaves=None), totals, task.size)
    growers = [Grower(task, method, partial(task.grow_greedily, rules))]
    if effort.made_up_rows and _may_be_taught(task):
        classroom = Classroom(task, rules, effort)
        growers.append(Grower(task, replace(method, teacher=True), classroom.grow, classroom))
    if effort.may_look_ahead and not _has_clear_first_question(task, rules):
        shallow = replace(
            task.rules, max_depth=min(_LOOKAHEAD_DEPTH, rules.max_depth or _LOOKAHEAD_DEPTH)
        )
        growers.append(
            Grower(
                task, replace(method, search="lookahead"), partial(_by_search, task, shallow, runs)
            )
        )
    return growers


def _has_clear_first_question(task: Task, rules: Rules) -> bool:
    """If not, columns may still tell in pairs, as in XOR, which greedy growth can't see."""
    stump = task.grow_greedily(replace(rules, max_depth=1), task.rows, task.threads)
    mixed = stump.totals.sum(axis=1) * impurity(stump.totals, "entropy") * math.log(2)
    gain = (mixed[0] - mixed[stump.shape.is_leaf].sum()) * task.size / stump.totals[0].sum()
    # The best of this many questions on noise gains about their logarithm, in nats.
    return bool(gain > math.log(task.size * len(task.cells)))


def _may_be_taught(task: Task) -> bool:
    rules = task.rules
    # Limits that are about real rows would not hold among made-up ones.
    limited = (
        rules.min_split_rows > 2
        or rules.min_leaf_rows > 1
        or rules.min_leaf_weight > 0
        or rules.min_gain > 0
    )
    return task.objective.decisions_only and len(task.classes) > 1 and not limited


def _by_search(task: Task, rules: Rules, runs: int, rows: Rows | None, threads: int) -> Growth:
    recipe = task.recipe
    is_optimal = recipe.search == "optimal"
    depth = optimal_depth(rules.max_depth, rules.max_leaves) if is_optimal else rules.max_depth
    start = task.grow_greedily(replace(rules, max_depth=depth), rows, threads)
    time_limit = recipe.time_limit and recipe.time_limit / runs
    problem = replace(task.search_task(rules, rows, threads), time_limit=time_limit)
    found = (optimal if is_optimal else lookahead)(problem, start.shape)
    totals = task.totals(found.shape, rows, threads)
    return Growth(found.shape, totals, totals, notes=found.notes, lower_bound=found.lower_bound)
