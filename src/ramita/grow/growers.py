"""The ways of growing a tree that the options allow. Where there are several, the folds choose."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ramita.grow import tuning
from ramita.grow.growth import Growth
from ramita.grow.objectives import Objective
from ramita.grow.penalties import with_penalties
from ramita.grow.pruning import leaves_at
from ramita.grow.recipe import Recipe
from ramita.grow.rules import Rules
from ramita.grow.search import lookahead, optimal, optimal_depth
from ramita.grow.steering.column_costs import gain_factors, with_costs
from ramita.grow.steering.grafting import fixed_questions
from ramita.grow.task import Rows, Task
from ramita.grow.teacher import Distillation, may_be_taught
from ramita.tree import Method, impurity


@dataclass(frozen=True, eq=False)
class Grower:
    task: Task
    method: Method
    grow: Callable[[Rows | None, int], Growth]
    distillation: Distillation | None = None

    @property
    def guide(self) -> Task:
        """The rows that shape its tree of the whole table."""
        return self.distillation.transfer_set if self.distillation else self.task

    def __call__(self, rows: Rows | None, threads: int) -> Growth:
        task, growth = self.task, self.grow(rows, threads)
        if task.steering.costs is not None:
            growth = with_costs(growth, task.steering.costs, task.objective)
        if task.steering.outline is not None:
            growth = replace(growth, fixed=fixed_questions(task.steering.outline, growth.shape))
        return within_limits(growth, task.recipe, task.objective)


def within_limits(growth: Growth, recipe: Recipe, objective: Objective) -> Growth:
    """Cut to the user's own limits on size, where growing did not already keep to them."""
    grew_past = recipe.search == "default" or growth.fixed is not None
    if grew_past and recipe.max_leaf_nodes is not None:
        (growth,) = growth.within([int(recipe.max_leaf_nodes)], objective)
    if recipe.ccp_alpha:
        weight = growth.totals.sum(axis=1)
        risk = weight / weight[0] * impurity(growth.totals, recipe.criterion)
        if growth.fixed is not None:
            risk[growth.fixed] += len(risk) * (recipe.ccp_alpha + risk.max())
        growth = growth.cut_at(leaves_at(growth.shape, risk, np.array([recipe.ccp_alpha]))[0])
    return growth


def growers_for(task: Task, method: Method, runs: int) -> list[Grower]:
    """`runs` is how many times each will be called: they share the time limit."""
    if task.recipe.search == "greedy":
        return [Grower(task, method, partial(task.grow_greedily, task.rules))]
    if task.recipe.search != "default":
        return [Grower(task, method, partial(_by_search, task, task.rules, runs))]
    rules = _default_rules(task)
    growers = [Grower(task, method, partial(task.grow_greedily, rules))]
    if may_be_taught(task) and task.steering.costs is not None:
        factors = gain_factors(task.steering.costs, tuning.STRICT_COST_EXPONENT)
        grow = partial(task.grow_greedily, replace(rules, gain_factors=factors))
        growers.append(Grower(task, method, grow))
    if may_be_taught(task) and task.steering.leaves_room:
        taught = Distillation(task, rules)
        growers.append(Grower(task, replace(method, teacher=True), taught.grow, taught))
    if may_look_ahead(task) and not _has_clear_first_question(task, rules):
        # Columns may still tell in pairs, as in XOR, which greedy growth can't see.
        depth = min(tuning.LOOKAHEAD_DEPTH, rules.max_depth or tuning.LOOKAHEAD_DEPTH)
        search = partial(_by_search, task, replace(task.rules, max_depth=depth), runs)
        growers.append(Grower(task, replace(method, search="lookahead"), search))
    return growers


def _default_rules(task: Task) -> Rules:
    totals = np.bincount(task.labels, task.tilted_weights).astype(float)
    return with_penalties(replace(task.rules, max_leaves=None), totals, task.size)


def _has_clear_first_question(task: Task, rules: Rules) -> bool:
    stump = task.grow_greedily(replace(rules, max_depth=1), task.rows, task.threads)
    mixed = stump.totals.sum(axis=1) * impurity(stump.totals, "entropy") * math.log(2)
    gain = (mixed[0] - mixed[stump.shape.is_leaf].sum()) * task.size / stump.totals[0].sum()
    # The best of this many questions on noise gains about their logarithm, in nats.
    return bool(gain > math.log(task.size * len(task.cells)))


def may_look_ahead(task: Task) -> bool:
    is_small = task.size * len(task.cells) <= tuning.LOOKAHEAD_CELLS
    is_free = not task.steering.binds_the_shape
    return is_small and is_free and len(task.classes) <= tuning.MANY_CLASSES


def _by_search(task: Task, rules: Rules, runs: int, rows: Rows | None, threads: int) -> Growth:
    recipe, coding = task.recipe, task.steering.coding
    is_optimal = recipe.search == "optimal"
    depth = optimal_depth(rules.max_depth, rules.max_leaves) if is_optimal else rules.max_depth
    start = task.grow_greedily(replace(rules, max_depth=depth), rows, threads)
    time_limit = recipe.time_limit and recipe.time_limit / runs
    problem = replace(task.search_task(rules, rows, threads), time_limit=time_limit)
    found = (optimal if is_optimal else lookahead)(problem, coding.encoded(start.shape))
    growth = task.growth(coding.decoded(found.shape), rows, threads=threads)
    return replace(growth, notes=found.notes, lower_bound=found.lower_bound)
