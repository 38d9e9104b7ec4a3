"""Looks for a smaller tree that does the chosen one's work.

Greedy growth often asks a question in several branches that it could have asked once, above them.
A lookahead search mends that. It gets only the columns that the tree already asks about: among all
of them it would mostly find luck.
"""

from dataclasses import replace

import numpy as np

from ramita.grow.growth import Growth
from ramita.grow.search import lookahead
from ramita.grow.task import Task
from ramita.tree import Shape


def tidied(task: Task, guide: Task, growth: Growth, price: float) -> Growth:
    """`growth`, or a tree that does better at `price` per leaf on the rows of `guide`: those of
    `task` itself, or a teacher's."""
    if len(growth.shape) <= 3:
        return growth
    objective, price = task.objective, max(price, 0)
    leaf_cost = price * float(objective.answers_risk(growth.totals[:1], growth.guide[:1])[0])
    coding = task.steering.coding
    shape = coding.decoded(_rearranged(guide, coding.encoded(growth.shape), leaf_cost))
    rival = task.growth(shape, task.rows, guide=guide.totals(shape, guide.rows))
    # The search let a teacher's rows decide each leaf's class, which only real rows may.
    rival = replace(rival, doubts_tiny_leaves=growth.doubts_tiny_leaves).pruned(objective, price)

    def cost(tree: Growth) -> float:
        return round(float((tree.risk(objective) + price)[tree.shape.is_leaf].sum()), 9)

    return rival if len(rival.shape) > 1 and cost(rival) < cost(growth) else growth


def _rearranged(guide: Task, shape: Shape, leaf_cost: float) -> Shape:
    used = np.unique(shape.column[~shape.is_leaf])
    limits = replace(
        guide.rules,
        max_depth=int(shape.depths.max()),
        max_leaves=int(shape.is_leaf.sum()),
    )
    problem = replace(
        guide.search_task(limits, guide.rows, guide.threads),
        columns=[guide.coded_columns[at] for at in used],
        leaf_cost=leaf_cost,
    )
    among_used = np.where(shape.is_leaf, -1, np.searchsorted(used, shape.column))
    found = lookahead(problem, replace(shape, column=among_used.astype(np.int32))).shape
    return replace(found, column=np.where(found.is_leaf, -1, used[found.column]))
